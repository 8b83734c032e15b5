"""The processes that `serve` starts. Each is restarted if it dies, and none can outlive `serve`."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

logger = logging.getLogger(__name__)


@contextmanager
def running(commands: Sequence[Sequence[str]], shared: Sequence[int] = ()) -> Iterator[None]:
    """Run each command as a child process, restarting any that dies, until the block ends.

    A command is a module of this package, and its arguments. `shared` are file descriptors to pass on.
    """
    stopping = threading.Event()
    keepers = [threading.Thread(target=_keep_running, args=(each, shared, stopping)) for each in commands]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def exit_with_parent() -> None:
    """Start a thread that ends this process as soon as its parent ends."""

    def wait() -> None:
        # The pipe closes however the parent ends, even by kill -9.
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def _keep_running(command: Sequence[str], shared: Sequence[int], stopping: threading.Event) -> None:
    while not stopping.is_set():
        with subprocess.Popen(
            [sys.executable, "-m", f"{__package__}.{command[0]}", *command[1:]],
            stdin=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            env={**os.environ, "TRICKBOOK_DATA": str(settings.DATA_FOLDER)},
            pass_fds=shared,
            start_new_session=True,
        ) as child:
            while not stopping.wait(1) and child.poll() is None:
                pass
        if not stopping.is_set():
            logger.warning(
                "The process “%s” stopped with code %s; starting another", " ".join(command), child.returncode
            )
