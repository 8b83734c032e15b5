"""Notes when each device was last used, and what it is."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.http import HttpRequest
from django.utils import timezone

from tournaments.common import limits
from tournaments.models import SignIn

_PRECISION = timedelta(minutes=limits.DEVICE_USE_MINUTES)


def note_use(request: HttpRequest, sign_ins: Iterable[SignIn], browser: bool) -> None:
    """Record that the device with these sign-ins made this request. It writes at most once in `DEVICE_USE_MINUTES`."""
    now = timezone.now()
    stale = [
        each.pk
        for each in sign_ins
        if not each.ended_at and (not each.used_at or abs(now - each.used_at) > _PRECISION or browser > each.browser)
    ]
    if stale:
        agent = "".join(filter(str.isprintable, request.headers.get("User-Agent", "")[: limits.USER_AGENT_LENGTH]))
        # Pages must still open when the disk is full.
        with suppress(DatabaseError), transaction.atomic():
            SignIn.objects.filter(pk__in=stale).update(
                used_at=now, user_agent=agent, **({"browser": True} if browser else {})
            )
