"""The health check, which tells a monitor or a load balancer whether the site can do its work."""

from collections.abc import Callable
from functools import partial
from typing import Final

from django.core.cache import caches
from django.http import HttpRequest, JsonResponse

from games.models import Game
from tournaments.config import disk
from tournaments.config.celery import BATCH, LIVE

# A batch worker may be busy with one job for a long time.
_SILENT_SECONDS: Final = {LIVE: 10, BATCH: 120}


def pulse(queue: str) -> None:
    """Record that a queue's worker is alive. It is called from a task, so it shows that the whole queue works."""
    caches["pulses"].set(queue, True, _SILENT_SECONDS[queue])


def show(request: HttpRequest) -> JsonResponse:
    """Report as JSON whether the database and both workers are working, with a 503 if any is not."""
    readable = _works(lambda: Game.objects.exists() in (True, False))
    full = readable and not _works(disk.database_can_grow)
    parts = {
        "database": readable and not full,
        **{f"{queue}_worker": _works(partial(caches["pulses"].get, queue)) for queue in _SILENT_SECONDS},
    }
    ok, cause = all(parts.values()), {"detail": "The disk is full, or cannot be written to."} if full else {}
    return JsonResponse({"ok": ok, **parts, **cause}, status=200 if ok else 503)


def _works(check: Callable[[], object]) -> bool:
    try:
        return bool(check())
    except Exception:
        return False
