"""HTTP goes to synchronous Django in a thread pool, whose threads keep their database connections."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from tournaments.site.sockets import Hub, Message, Receive, Send

_wsgi: Any = get_wsgi_application()
_http: Any = WSGIMiddleware(_wsgi, workers=8)
_hub = Hub()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await _hub.websocket(scope, receive, send)
    elif scope["type"] == "lifespan":
        await _hub.lifespan(receive, send)
    else:
        await _http(scope, receive, send)
