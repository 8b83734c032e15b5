"""A Celery worker for one queue, started by `serve` and unable to outlive it."""

import os
import sys
import threading
import warnings
from typing import Any

import django
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready


def main(queue: str) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Django's checks would load every view into the worker.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # The worker has no more rights than the `serve` that started it.
    warnings.simplefilter("ignore", SecurityWarning)
    django.setup()
    from tournaments.site.celery import app
    from tournaments.tasks import ROUTINES

    def start_routines(sender: Any, **_: Any) -> None:
        for task, seconds in ROUTINES[queue]:
            task.delay()
            sender.timer.call_repeatedly(seconds, task.delay)

    worker_ready.connect(start_routines, weak=False)
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", "--pool=solo", f"--queues={queue}", f"--hostname={queue}@%h", *alone])


def _exit_with_parent() -> None:
    # The pipe closes however the parent ends, even by kill -9.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
