"""Time in which the site was not running is charged to nobody."""

from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tournaments.models import Heartbeat, MoveClock, Round, Table
from tournaments.site import live

_GAP: Final = timedelta(seconds=2.5)


def uncounted_gap() -> timedelta:
    """Downtime that the next beat will give back. A move asks this, and must not wait for the heartbeat's lock."""
    now = timezone.now()
    gap = now - (Heartbeat.objects.values_list("at", flat=True).first() or now)
    return gap if gap > _GAP else timedelta()


@transaction.atomic
def beat() -> Heartbeat:
    """Moves deadlines on by any gap since the last beat."""
    now = timezone.now()
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    if (gap := now - last.at) > _GAP:
        last.gaps = [*last.gaps[-50:], (last.at.timestamp(), now.timestamp())]
        for clock in MoveClock.objects.exclude(deadline=None):
            assert clock.deadline
            # A turn that began within the gap gets no more than it had at first.
            deadline = min(clock.deadline + gap, now + timedelta(seconds=clock.allowed))
            MoveClock.objects.filter(pk=clock.pk, deadline=clock.deadline).update(deadline=deadline)
            live.notify(Table(pk=clock.pk))
        rounds = Round.objects.filter(tournament__break_seconds__isnull=False, tournament__real_cards=False)
        timed = list(rounds.filter(started_at__lte=last.at, ends_at__gt=last.at).values_list("pk", flat=True))
        for rows in (Table.objects.filter(round__in=timed), Round.objects.filter(pk__in=timed)):
            rows.update(ends_at=F("ends_at") + gap)
    last.at = now
    last.save()
    return last
