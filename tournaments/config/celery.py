"""The Celery app and its two queues.

A task may be lost, so the database records the work still to do, and a periodic sweep queues it again.
"""

import logging
import ssl

from celery import Celery
from django.conf import settings
from django.db import transaction

from tournaments.config import broadcast, data

logger = logging.getLogger(__name__)

# Quick bots and clocks have a worker to themselves, so that a long job never delays a move.
LIVE = "live"
BATCH = "batch"

# Celery's own support for Django would reconnect to the database for every task.
app = Celery("trickbook", include=["tournaments.ops.tasks"], fixups=[])
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        # A sender gives up at once, and a worker tries for ever.
        broker_transport_options={
            **settings.REDIS_TIMEOUTS,
            "global_keyprefix": settings.REDIS_PREFIX,
            "max_retries": 0,
            # The sweeps make up for lost tasks, so Redis need not keep a copy of those being worked on.
            "ack_emulation": False,
        },
        task_publish_retry=False,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    if settings.REDIS_URL.startswith("rediss:"):
        # Left to itself, kombu accepts any certificate.
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    _folders = ("data_folder_in", "data_folder_out", "control_folder")
    app.conf.update(
        broker_url="filesystem://localhost//",
        broker_transport="tournaments.config.broker:Transport",
        broker_transport_options={
            **dict.fromkeys(_folders, str(settings.DATA_FOLDER / data.QUEUE)),
            "polling_interval": 0.1,
        },
    )
app.conf.update(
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
    """Queue a task by name once the transaction commits. If sending fails, a periodic sweep makes up for it."""

    def send() -> None:
        try:
            if not broadcast.redis_is_down.is_set():
                app.send_task(task, args, countdown=delay or None, ignore_result=True)
        except Exception as error:
            logger.info("The task %s was not sent: %s", task, error)
            if settings.REDIS_URL:
                broadcast.lose_redis()

    transaction.on_commit(send)
