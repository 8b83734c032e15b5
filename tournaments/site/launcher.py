"""The processes behind `serve`: one web server, and a Celery worker for each queue."""

import fcntl
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn
from django.conf import settings

from tournaments.errors import Refused
from tournaments.site import data
from tournaments.site.celery import BATCH, LIVE

logger = logging.getLogger(__name__)


@contextmanager
def sole_use_of_data() -> Iterator[None]:
    with (settings.DATA_FOLDER / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"Trickbook is already serving {settings.DATA_FOLDER}. Stop that one first.") from None
        yield


def listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except (OSError, OverflowError) as error:
        raise Refused(f"Cannot listen on port {port}: {error}. Choose another with --port or PORT=.") from None


@contextmanager
def workers() -> Iterator[None]:
    # The sweep asks again for whatever is still owed.
    for message in (settings.DATA_FOLDER / data.QUEUE).iterdir():
        message.unlink(missing_ok=True)
    stopping = threading.Event()
    keepers = [threading.Thread(target=_keep_running, args=(queue, stopping)) for queue in (LIVE, BATCH)]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def run_site(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "tournaments.site.asgi:application",
        log_config=None,
        # Paths hold personal links.
        access_log=False,
        server_header=False,
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    # Uvicorn raises the signal again after shutting down; this lets the workers be stopped in order.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])


def _keep_running(queue: str, stopping: threading.Event) -> None:
    while not stopping.is_set():
        with subprocess.Popen(
            [sys.executable, "-m", "tournaments.site.worker", queue],
            stdin=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            env={**os.environ, "TRICKBOOK_DATA": str(settings.DATA_FOLDER)},
            start_new_session=True,
        ) as worker:
            while not stopping.wait(1) and worker.poll() is None:
                pass
        if not stopping.is_set():
            logger.warning("The %s worker stopped with code %s; starting another", queue, worker.returncode)
