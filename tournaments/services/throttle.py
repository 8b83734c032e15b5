"""Limits on how often something is tried. They are counted in the database, so that every process shares them."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta
from math import ceil

from django.db import transaction
from django.utils import timezone

from engine.words import say_count
from tournaments import limits
from tournaments.errors import Busy
from tournaments.models import Attempt
from tournaments.site.locks import one_at_a_time
from tournaments.tokens import digest

logger = logging.getLogger(__name__)

_WINDOW = timedelta(minutes=limits.ATTEMPT_MINUTES)


def attempt(what: str, allowed: Mapping[str, int]) -> list[Attempt]:
    """Counts one against each key, unless any has had as many as it is allowed."""
    now = timezone.now()
    since = now - _WINDOW
    keys = {digest(f"{what} {key}"): most for key, most in allowed.items()}
    _check(keys, since)
    with transaction.atomic():
        for key in sorted(keys):
            one_at_a_time(key)
        # Again, for those that arrived together.
        if _check(keys, since):
            logger.warning("Too many attempts to %s: further ones are refused for a while", what)
        return Attempt.objects.bulk_create(Attempt(key=key, at=now) for key in keys)


def forgive(attempts: list[Attempt]) -> None:
    Attempt.objects.filter(pk__in=[each.pk for each in attempts]).delete()


def forget_old_attempts() -> None:
    if (old := Attempt.objects.filter(at__lt=timezone.now() - _WINDOW)).exists():
        old.delete()


def _check(keys: Mapping[str, int], since: datetime) -> bool:
    """Whether this is the last that a key is allowed."""
    last = False
    for key, most in keys.items():
        times = list(Attempt.objects.filter(key=key, at__gte=since).order_by("-at").values_list("at", flat=True)[:most])
        if len(times) == most:
            wait = ceil((times[-1] - since).total_seconds())
            message = say_count(
                "Too many attempts. Try again in {count} minute.",
                "Too many attempts. Try again in {count} minutes.",
                ceil(wait / 60),
            )
            raise Busy(message, wait=wait)
        last |= len(times) == most - 1
    return last
