"""A web process. `serve` is one itself, and starts any others on its socket."""

import faulthandler
import signal
import socket
import sys
from contextlib import suppress
from types import FrameType
from typing import Final

import django
import uvicorn
from django.conf import settings

from tournaments.ops import children
from tournaments.ops.connections import limits

_SECONDS_TO_FINISH_REQUESTS: Final = 3
# Within the ten seconds after which Docker kills a process.
_SECONDS_TO_STOP: Final = 8


class _Server(uvicorn.Server):
    """Uvicorn's server, with a deadline for the whole process to end once it has been told to stop."""

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:
            # Python waits for ever for a stuck thread. This prints where each one is, and ends the process.
            faulthandler.dump_traceback_later(_SECONDS_TO_STOP, exit=True)
        super().handle_exit(sig, frame)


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
        timeout_graceful_shutdown=_SECONDS_TO_FINISH_REQUESTS,
    )
    # Uvicorn raises the signal again after shutting down; this lets the other processes be stopped in order.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _Server(config).run(sockets=[listener])


if __name__ == "__main__":
    children.exit_with_parent()
    django.setup()
    run(socket.socket(fileno=int(sys.argv[1])))
