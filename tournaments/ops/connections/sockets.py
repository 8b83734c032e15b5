"""The WebSocket end of live updates: hears messages, and passes each to the pages on its topic."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from tournaments.common import live
from tournaments.common.visitors import network_of
from tournaments.config import broadcast
from tournaments.ops.connections import limits

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

# Browsers cannot see protocol pings, so a page learns of a dead connection by missing these.
HEARTBEAT_SECONDS = 10


class _Page:
    """An open page's unsent messages. Only the latest of each topic is kept, so a slow reader costs no memory."""

    def __init__(self) -> None:
        self.unsent: dict[str, str] = {}
        self.wake = asyncio.Event()

    def tell(self, topic: str, message: str) -> None:
        # Two messages merge into one without a sequence number, which no page will skip.
        self.unsent[topic] = topic if topic in self.unsent else message
        self.wake.set()

    async def feed(self, send: Send) -> None:
        with suppress(OSError, RuntimeError):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await self.wake.wait()
                self.wake.clear()
                unsent, self.unsent = self.unsent, {}
                for message in unsent.values() or ["alive"]:
                    await send({"type": "websocket.send", "text": message})


class Hub:
    """The ASGI handlers that accept pages' WebSockets and pass each message to the pages on its topic."""

    def __init__(self) -> None:
        self._pages: defaultdict[str, set[_Page]] = defaultdict(set)
        self._places = limits.LiveSockets()

    def _hear(self, message: str) -> None:
        topic = message.partition(" ")[0]
        for page in self._pages.get(topic, ()):
            page.tell(topic, message)

    def _tell_everyone(self) -> None:
        for topic in self._pages:
            self._hear(topic)

    async def lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        listening = asyncio.create_task(broadcast.listen(self._hear, missed=self._tell_everyone))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        listening.cancel()
        await asyncio.wait([listening], timeout=1)
        await send({"type": "lifespan.shutdown.complete"})

    async def websocket(self, scope: Message, receive: Receive, send: Send) -> None:
        await receive()
        topics = live.topics_in(scope["path"])
        # Behind a proxy, uvicorn has put the visitor's own address here.
        address = network_of(scope["client"][0]) if scope.get("client") else ""
        embedded = scope.get("query_string") == b"embedded"
        if not (topics and _same_origin(dict(scope["headers"])) and self._places.admit(address, embedded)):
            return await send({"type": "websocket.close"})
        page = _Page()
        for topic in topics:
            self._pages[topic].add(page)
        try:
            await send({"type": "websocket.accept"})
            feeding = asyncio.create_task(page.feed(send))
            while (await receive())["type"] != "websocket.disconnect":
                pass
            feeding.cancel()
        finally:
            self._places.release(address)
            for topic in topics:
                self._pages[topic].discard(page)
                if not self._pages[topic]:
                    del self._pages[topic]


def _same_origin(headers: Mapping[bytes, bytes]) -> bool:
    """Return whether the Origin header is this site, as a browser's must be, or is absent, as a program's is."""
    origin = headers.get(b"origin", b"").decode("latin-1")
    return origin in ("", settings.SITE_URL) or urlsplit(origin).netloc.encode() == headers.get(b"host")
