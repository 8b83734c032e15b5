"""A web process. `serve` is one itself, and starts any others on its socket."""

import signal
import socket
import sys
from contextlib import suppress

import django
import uvicorn
from django.conf import settings

from tournaments.ops import children
from tournaments.ops.connections import limits


def run(listener: socket.socket) -> None:
    """Serve the site with uvicorn on this socket, until stopped."""
    if listener.getsockname()[0] == "0.0.0.0":
        # A laptop has many names, and no link is ever built from a request's host.
        settings.ALLOWED_HOSTS = ["*"]
    config = uvicorn.Config(
        "tournaments.ops.asgi:application",
        http=limits.Connection,
        log_config=None,
        access_log=settings.LOG_LEVEL in ("INFO", "DEBUG"),
        server_header=False,
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    # Uvicorn raises the signal again after shutting down; this lets the other processes be stopped in order.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])


if __name__ == "__main__":
    children.exit_with_parent()
    django.setup()
    run(socket.socket(fileno=int(sys.argv[1])))
