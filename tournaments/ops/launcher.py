"""What `serve` holds while it runs: the data folder, a socket, and its other processes."""

import fcntl
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from tournaments.common.errors import Refused
from tournaments.config import data
from tournaments.config.celery import BATCH, LIVE
from tournaments.ops import children


@contextmanager
def sole_use_of_data() -> Iterator[None]:
    """Hold the lock that lets only one `serve` or `restore` use the data folder. Refuse if it is taken."""
    with (settings.DATA_FOLDER / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"Trickbook is already serving {settings.DATA_FOLDER}. Stop that one first.") from None
        yield


def listen(port: int, lan: bool) -> socket.socket:
    """Open the server's socket: on loopback, or with `lan` on every interface."""
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except (OSError, OverflowError) as error:
        raise Refused(f"Cannot listen on port {port}: {error}. Choose another with --port or PORT=.") from None


@contextmanager
def other_processes(listener: socket.socket, web: int, workers: int) -> Iterator[None]:
    """Run `web` more web processes, and `workers` Celery workers for each queue, until the block ends."""
    # The sweep asks again for whatever is still owed, and the new workers give their own signs of life.
    for stale in (*settings.DATA_FOLDER.glob(f"{data.QUEUE}/*"), *settings.DATA_FOLDER.glob(f"{data.PULSES}/*")):
        stale.unlink(missing_ok=True)
    with (
        children.running([("worker", queue) for queue in (LIVE, BATCH)] * workers),
        children.running([("web", str(listener.fileno()))] * web, [listener.fileno()]),
    ):
        yield
