"""HTTP goes to synchronous Django in thread pools, whose threads keep their database connections.

A slow client holds its thread, so files have a pool of their own, and other requests are read whole first."""

import asyncio
from typing import Any, Final

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from tournaments.site import sharing
from tournaments.site.sockets import Hub, Message, Receive, Send

_FILES: Final = (".csv", ".xlsx", ".json", ".jsonl", ".zip", "-bundle.js")
_SMALL_BODY: Final = 1 << 18
STALL_SECONDS: Final = 60

_wsgi: Any = get_wsgi_application()
_pages: Any = WSGIMiddleware(_wsgi, workers=8)
_transfers: Any = WSGIMiddleware(_wsgi, workers=8)
_shared_pages = sharing.Sharing(_pages)
_hub = Hub()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await _hub.websocket(scope, receive, send)
    elif scope["type"] == "lifespan":
        await _hub.lifespan(receive, send)
    elif scope["method"] == "GET" and sharing.HEADER in dict(scope["headers"]) and not scope["path"].endswith(_FILES):
        await _shared_pages(scope, receive, send)
    elif scope["path"].endswith(_FILES) or int(dict(scope["headers"]).get(b"content-length", 0)) > _SMALL_BODY:
        await _transfer(scope, receive, send)
    else:
        await _page(scope, receive, send)


async def _page(scope: Message, receive: Receive, send: Send) -> None:
    body, more = bytearray(), True
    # A body of no stated length has no bound, and Django ignores it.
    while more and len(body) <= _SMALL_BODY:
        if (message := await receive())["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        more = message.get("more_body", False)

    async def whole() -> Message:
        return {"type": "http.request", "body": body}

    await _pages(scope, whole, send)


async def _transfer(scope: Message, receive: Receive, send: Send) -> None:
    """Gives up on a client that stalls."""
    stalled = False

    async def receive_in_time() -> Message:
        message = await asyncio.wait_for(receive(), STALL_SECONDS)
        # Django would take what has arrived for the whole file.
        if message["type"] == "http.disconnect":
            raise ConnectionResetError("the upload was cut short")
        return message

    async def send_in_time(message: Message) -> None:
        nonlocal stalled
        try:
            if not stalled:
                await asyncio.wait_for(send(message), STALL_SECONDS)
        except TimeoutError:
            stalled = True

    await _transfers(scope, receive_in_time, send_in_time)
