"""Keeps a web process from running out of open files, at which point it would drop everyone in silence."""

import asyncio
import logging
import resource
import time
from collections import Counter
from contextlib import suppress
from typing import Any, Final

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

logger = logging.getLogger(__name__)

# A whole hall shares one address: this is 500 phones with four pages each, and a page may have two.
SOCKETS_PER_ADDRESS: Final = 4000
CONNECTIONS_PER_ADDRESS: Final = 2 * SOCKETS_PER_ADDRESS
SOCKETS_BEFORE_EMBEDS_WAIT: Final = 5000
STALL_SECONDS: Final = 60
# For the database, static files, uploads and the other processes' pipes.
_OTHER_FILES: Final = 100


def raise_open_files_limit() -> None:
    """Raise the limit on open files as far as the system allows, up to 65,536. Later child processes inherit it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls its hard limit infinite, and then refuses anything over a limit that varies by model.
    for wanted in (65_536, 24_576, 10_240):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= allowed:
            return
        with suppress(ValueError, OSError):
            return resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _room() -> int:
    """Return how many connections this process can hold."""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return 1 << 20 if files == resource.RLIM_INFINITY else max(files - _OTHER_FILES, files // 4)


def _log_refusal(what: str, most: int, address: str | None = None) -> None:
    if address is None:
        logger.warning("Refusing %s: %d are open, all that the limit on open files (ulimit -Hn) allows", what, most)
    else:
        logger.warning("Refusing %s from %s: it has %d open, the limit for one address", what, address, most)


class LiveSockets:
    """Counts WebSockets. They never take all the room, so that pages still load and moves are still made."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()
        self._total = 0

    def admit(self, address: str, embedded: bool = False) -> bool:
        """Count a new socket from this address and return True, or return False if a limit has been reached.

        A newspaper may have more readers than the site has room, so `embedded` standings leave half for the players.
        """
        if embedded and self._total >= min(SOCKETS_BEFORE_EMBEDS_WAIT, _room() // 2):
            return False
        if self._open[address] >= (most := min(SOCKETS_PER_ADDRESS, _room() * 3 // 4)):
            _log_refusal("sockets for live pages", most, address)
            return False
        if self._total >= (most := _room() * 7 // 8):
            _log_refusal("sockets for live pages", most)
            return False
        self._open[address] += 1
        self._total += 1
        return True

    def release(self, address: str) -> None:
        self._open[address] -= 1
        self._total -= 1
        if not self._open[address]:
            del self._open[address]


class Connection(HttpToolsProtocol):
    """Uvicorn's HTTP connection, with limits on how many there are and on how long one may stall.

    Uvicorn itself waits for ever for a request to begin, and for a reply to be read."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._opened = self._progressed = time.monotonic()
        self._progress: object = (None, 0)
        self._watching = self.loop.call_later(STALL_SECONDS / 10, self._watch)
        if len(self.connections) > (most := min(CONNECTIONS_PER_ADDRESS, _room() * 7 // 8)):
            self._keep_within(most)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watching.cancel()
        super().connection_lost(exc)

    def _keep_within(self, most_per_address: int) -> None:
        everyone: list[Any] = [each for each in self.connections if not each.transport.is_closing()]
        address = self.client[0] if self.client else ""
        theirs = [each for each in everyone if each.client and each.client[0] == address]
        if len(theirs) > most_per_address and not self._is_proxy(address):
            _log_refusal("connections", most_per_address, address)
            self._drop_one(theirs)
        elif len(everyone) > _room():
            _log_refusal("connections", _room())
            self._drop_one(everyone)

    def _is_proxy(self, address: str) -> bool:
        return isinstance(self.app, ProxyHeadersMiddleware) and address in self.app.trusted_hosts

    def _drop_one(self, among: list[Any]) -> None:
        """Close the oldest idle connection among these, which may be this one, or this one if none is idle.

        That way, silent connections keep nobody out.
        """
        idle = (each for each in among if isinstance(each, Connection) and each._is_idle())
        min(idle, key=lambda each: each._opened, default=self).transport.abort()

    def _is_idle(self) -> bool:
        return (self.cycle is None or self.cycle.response_complete) and not self.transport.get_write_buffer_size()

    def _watch(self) -> None:
        if self not in self.connections:
            # It has become a WebSocket, which has pings.
            return
        unsent = self.transport.get_write_buffer_size()
        progress = (self.cycle, unsent)
        if progress != self._progress or not (unsent or self._is_idle()):
            self._progress, self._progressed = progress, time.monotonic()
        if time.monotonic() - self._progressed >= STALL_SECONDS:
            self.transport.abort()
        else:
            self._watching = self.loop.call_later(STALL_SECONDS / 10, self._watch)
