"""A Celery worker for one queue, started by `serve` and unable to outlive it."""

import os
import sys
import threading
import warnings
from typing import Any

import django
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready

SWEEP_SECONDS = 10


def main(queue: str) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Django's checks would load every view into the worker.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # The worker has no more rights than the `serve` that started it.
    warnings.simplefilter("ignore", SecurityWarning)
    django.setup()
    from tournaments.site.celery import app
    from tournaments.tasks import SWEEPS

    def start_sweeping(sender: Any, **_: Any) -> None:
        SWEEPS[queue].delay()
        sender.timer.call_repeatedly(SWEEP_SECONDS, SWEEPS[queue].delay)

    worker_ready.connect(start_sweeping, weak=False)
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", "--pool=solo", f"--queues={queue}", f"--hostname={queue}@%h", *alone])


def _exit_with_parent() -> None:
    # The pipe closes however the parent ends, even by kill -9.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
