"""The ASGI application, which routes HTTP requests and WebSockets.

HTTP goes to synchronous Django in thread pools, whose threads keep their database connections. A slow reader holds its
thread, and an import takes long, so files have a pool of their own.
"""

from contextlib import suppress
from typing import Any, Final

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from tournaments.ops.connections import bodies, shared_pages
from tournaments.ops.connections.sockets import Hub, Message, Receive, Send

_FILES: Final = (".csv", ".xlsx", ".json", ".jsonl", ".zip", ".png", "-bundle.js")

_wsgi: Any = get_wsgi_application()
_pages: Any = WSGIMiddleware(_wsgi, workers=8)
_transfers: Any = WSGIMiddleware(_wsgi, workers=8)
_shared_pages = shared_pages.Sharing(_pages)
_hub = Hub()


async def _http(scope: Message, receive: Receive, send: Send) -> None:
    async def send_if_connected(message: Message) -> None:
        # Writing to a closed connection can raise this, and the thread would then wait for ever to send the rest.
        with suppress(RuntimeError):
            await send(message)

    if scope["path"].endswith(_FILES) or bodies.stated_length(scope) > bodies.SMALL_BYTES:
        await _transfers(scope, receive, send_if_connected)
    elif scope["method"] == "GET" and shared_pages.HEADER in dict(scope["headers"]):
        await _shared_pages(scope, receive, send_if_connected)
    else:
        await _pages(scope, receive, send_if_connected)


_requests = bodies.WholeBodies(_http)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await _hub.websocket(scope, receive, send)
    elif scope["type"] == "lifespan":
        await _hub.lifespan(receive, send)
    else:
        await _requests(scope, receive, send)
