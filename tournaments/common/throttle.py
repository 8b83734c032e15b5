"""Limits on how often something is tried. They are counted in the database, so that every process shares them."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta
from math import ceil

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.common import limits
from tournaments.common.advisory_locks import advisory_lock
from tournaments.common.errors import Busy
from tournaments.models import Attempt
from tournaments.tokens import digest

logger = logging.getLogger(__name__)

_WINDOW = timedelta(minutes=limits.ATTEMPT_MINUTES)
_DAY = timedelta(days=1)


def attempt(
    what: str, allowed: Mapping[str, int], daily: bool = False, cause: str = "", times: int = 1
) -> list[Attempt]:
    """Count an attempt, so many `times`, against each key in `allowed`, or raise `Busy` if any has reached its limit.

    The refusal's message begins with `cause`. The attempts are returned, so that they can be passed to `forgive`.
    """
    now = timezone.now()
    since = now - (_DAY if daily else _WINDOW)
    keys = {digest(f"{what} {key}"): most for key, most in allowed.items()}
    _check(keys, since, cause)
    with transaction.atomic():
        for key in sorted(keys):
            advisory_lock(key)
        # Again, for those that arrived together.
        if _check(keys, since, cause):
            logger.warning("Too many attempts to %s: further ones are refused for a while", what)
        return Attempt.objects.bulk_create(Attempt(key=key, at=now, daily=daily) for key in [*keys] * times)


def forgive(attempts: list[Attempt]) -> None:
    """Delete these attempts, so that they no longer count against a limit."""
    Attempt.objects.filter(pk__in=[each.pk for each in attempts]).delete()


def forget_old_attempts() -> None:
    now = timezone.now()
    if (old := Attempt.objects.filter(Q(at__lt=now - _WINDOW, daily=False) | Q(at__lt=now - _DAY))).exists():
        old.delete()


def _check(keys: Mapping[str, int], since: datetime, cause: str) -> bool:
    """Raise `Busy` if any key has reached its limit. Otherwise return whether this attempt is the last for any."""
    last = False
    for key, most in keys.items():
        times = Attempt.objects.filter(key=key, at__gte=since).order_by("-at").values_list("at", flat=True)
        count = times.count()
        if count >= most and (oldest := times[most - 1 :].first()):
            wait = ceil((oldest - since).total_seconds())
            cause = cause or _("Too many attempts.")
            raise Busy(f"{cause} {_when_to_try_again(wait)}", wait=wait)
        last |= count == most - 1
    return last


def _when_to_try_again(seconds: int) -> str:
    if seconds > 3600:
        return ngettext("Try again in {count} hour.", "Try again in {count} hours.", ceil(seconds / 3600)).format(
            count=ceil(seconds / 3600)
        )
    return ngettext("Try again in {count} minute.", "Try again in {count} minutes.", ceil(seconds / 60)).format(
        count=ceil(seconds / 60)
    )
