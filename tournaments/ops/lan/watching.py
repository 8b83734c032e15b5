"""Follows this computer's address while `serve --lan` runs.

The server listens on every adapter and accepts any host, so only the address in links has to follow.
"""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from ipaddress import IPv4Address
from typing import Final
from urllib.parse import urlsplit

from django.conf import settings

from tournaments.common import address
from tournaments.common.address import AddressChange
from tournaments.ops.lan.adapters import Adapter, find_adapters

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS: Final = 3


def remember(ip: str, port: int, adapters: Sequence[Adapter]) -> AddressChange | None:
    """Make this the address in links. It is no change if the earlier one is still a real adapter's."""
    answering = frozenset(f"http://{each.ip}:{port}" for each in adapters if not each.virtual)
    return address.remember(f"http://{ip}:{port}", answering)


def is_setting_outdated(adapters: Sequence[Adapter]) -> bool:
    """Return whether TRICKBOOK_URL is a LAN address that this computer does not have."""
    try:
        named = IPv4Address(urlsplit(settings.SITE_URL).hostname)
    except ValueError:
        return False
    return named.is_private and not named.is_loopback and all(each.ip != str(named) for each in adapters)


def choose(ip: str, adapters: Sequence[Adapter]) -> str | None:
    """Return the address to use after `ip`, or None if this computer is off the network.

    One that still works is kept, so that plugging in a cable or starting a VPN changes no link.
    """
    now, best = next((each for each in adapters if each.ip == ip), None), next(iter(adapters), None)
    if best is None or best.virtual:
        return ip if now else None
    return ip if now and not now.virtual and now.has_default_route >= best.has_default_route else best.ip


class Watcher:
    """Keeps the address in links current. It calls `moved` with each change, and `report` with other news."""

    def __init__(
        self, ip: str, port: int, moved: Callable[[AddressChange | None], None], report: Callable[[str], None]
    ) -> None:
        self.ip, self.port, self.moved, self.report = ip, port, moved, report
        self.lost = False

    def look(self) -> None:
        """Check the adapters once."""
        adapters = find_adapters()
        if settings.SITE_URL:
            self._set_lost(
                is_setting_outdated(adapters),
                f"TRICKBOOK_URL is {settings.SITE_URL}, which is not an address of this computer. Unless another one "
                "passes requests on, links and QR codes lead nowhere: start again without TRICKBOOK_URL.",
            )
            return
        chosen = choose(self.ip, adapters)
        if chosen and chosen != self.ip:
            change = remember(chosen, self.port, adapters)
            self.ip, self.lost = chosen, False
            self.moved(change)
        self._set_lost(chosen is None, "This computer has left the network, so phones cannot reach it. Join the wifi.")

    def _set_lost(self, lost: bool, text: str) -> None:
        if lost != self.lost:
            self.report(text if lost else f"Trickbook is back at {address.site_url()}/")
        self.lost = lost

    @contextmanager
    def running(self) -> Iterator[None]:
        """Look every few seconds, in a thread, until the block ends."""
        stopping = threading.Event()

        def keep_looking() -> None:
            while not stopping.wait(_SECONDS_BETWEEN_LOOKS):
                try:
                    self.look()
                except OSError as error:
                    logger.warning("Could not follow this computer's address: %s", error)

        (thread := threading.Thread(target=keep_looking)).start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()
