"""A Celery worker for one queue."""

import os
import sys
import threading
import time
import warnings
from contextlib import suppress
from typing import Any

import django
from celery.exceptions import OperationalError, SecurityWarning
from celery.signals import task_prerun, worker_ready
from django.db import close_old_connections

from tournaments.ops import children


def main(queue: str) -> None:
    """Run a Celery worker for this queue, and the threads that send its periodic tasks."""
    children.exit_with_parent()
    # The worker has no more rights than the `serve` that started it.
    warnings.simplefilter("ignore", SecurityWarning)
    django.setup()
    from tournaments.config.celery import app
    from tournaments.ops.tasks import ROUTINES

    def start_routines(**_: Any) -> None:
        # Not on the worker's own timer, which is cleared when it loses Redis.
        for routine in ROUTINES[queue]:
            threading.Thread(target=_repeat, args=routine, daemon=True).start()

    worker_ready.connect(start_routines, weak=False)
    # As before a request: the connection is kept, unless it has broken.
    task_prerun.connect(close_old_connections)
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    name = f"--hostname={queue}.{os.getpid()}@%h"
    app.worker_main(["--quiet", "worker", "--pool=solo", f"--queues={queue}", name, *alone])


def _repeat(task: Any, seconds: float) -> None:
    while True:
        with suppress(OperationalError, OSError):
            task.delay()
        time.sleep(seconds)


if __name__ == "__main__":
    main(sys.argv[1])
