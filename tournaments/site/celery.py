"""The task queue. A task may be lost, so the database records what is owed and a sweep asks again."""

from celery import Celery
from django.conf import settings
from django.db import transaction

from tournaments.site import data

# Quick bots and clocks have a worker to themselves, so that a long job never delays a move.
LIVE = "live"
BATCH = "batch"

_folder = str(settings.DATA_FOLDER / data.QUEUE)
app = Celery("trickbook", include=["tournaments.tasks"])
app.conf.update(
    broker_url="filesystem://localhost//",
    broker_transport="tournaments.site.broker:Transport",
    broker_transport_options={
        "data_folder_in": _folder,
        "data_folder_out": _folder,
        "control_folder": _folder,
        "polling_interval": 0.1,
    },
    task_default_queue=BATCH,
    task_routes={
        task: {"queue": LIVE} for task in ("bot_move", "finish_duplicate_deal", "sweep_tables", "tick", "time_out")
    },
    task_ignore_result=True,
    # Unlimited, or a bot waiting out its pause would hold up the other tables.
    worker_prefetch_multiplier=0,
    worker_timer_precision=0.05,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
)


def enqueue(task: str, *args: int | str, delay: float = 0) -> None:
    """Sent once the transaction commits. If sending fails, the sweep makes up for it."""
    transaction.on_commit(lambda: app.send_task(task, args, countdown=delay or None), robust=True)
