"""Adjusts deadlines for the site's downtime and for changes to the server's clock.

Time in which the site was not running is charged to nobody, and setting the server's clock back gives no extra time.
"""

from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.common import live
from tournaments.models import Heartbeat, MoveClock, Round, Table

_GAP: Final = timedelta(seconds=2.5)


def start_counting() -> None:
    """Record a new site's first heartbeat.

    Without it, downtime just after the site's first move clock starts would go unseen.
    """
    Heartbeat.objects.get_or_create(pk=1, defaults={"at": timezone.now()})


def uncounted_gap() -> timedelta:
    """Return the downtime that the next heartbeat will give back.

    It takes no lock, since a move calls it and must not wait for the heartbeat's.
    """
    now = timezone.now()
    gap = now - (Heartbeat.objects.values_list("at", flat=True).first() or now)
    return gap if gap > _GAP else timedelta()


@transaction.atomic
def beat() -> Heartbeat:
    """Record a heartbeat, and move deadlines later by any downtime since the last one.

    If the server's clock has been set back, move them back by as much.
    """
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now()})
    # Read once the lock is held, or waiting behind a later beat would look like the clock going back.
    now = timezone.now()
    if now - last.at > _GAP:
        last.gaps = [*last.gaps[-50:], (last.at.timestamp(), now.timestamp())]
        _give_back(last.at, now)
    elif last.at - now > _GAP:
        # Earlier gaps may now lie in the future, where they would be given back a second time.
        last.gaps = [(last.at.timestamp(), now.timestamp())]
        _set_back(last.at, now)
    last.at = now
    last.save()
    return last


def _give_back(then: datetime, now: datetime) -> None:
    for clock in MoveClock.objects.exclude(deadline=None):
        _move_deadline(clock, now - then, now)
    _move_ends(_automatic_rounds().filter(started_at__lte=then, ends_at__gt=then), now - then)


def _set_back(then: datetime, now: datetime) -> None:
    """Move deadlines back after the server's clock was set back from `then` to `now`.

    Whatever began after the change is left alone: it has only just begun, or would have been over by `then`.
    """
    for clock in MoveClock.objects.exclude(deadline=None):
        assert clock.deadline
        began = clock.deadline - timedelta(seconds=clock.allowed)
        if began > now or (began < now - _GAP and clock.deadline > then):
            _move_deadline(clock, now - then, now)
    _move_ends(_automatic_rounds().filter(ends_at__gt=then).exclude(started_at__range=(now - _GAP, now)), now - then)
    Table.objects.playing().filter(stop_at__gt=now).update(stop_at=now)


def _move_deadline(clock: MoveClock, by: timedelta, now: datetime) -> None:
    assert clock.deadline
    # A turn that began within a gap gets no more than it had at first.
    deadline = min(clock.deadline + by, now + timedelta(seconds=clock.allowed))
    MoveClock.objects.filter(pk=clock.pk, deadline=clock.deadline).update(deadline=deadline)
    live.notify(Table(pk=clock.pk))


def _automatic_rounds() -> QuerySet[Round]:
    return Round.objects.filter(tournament__break_seconds__isnull=False, tournament__real_cards=False)


def _move_ends(rounds: QuerySet[Round], by: timedelta) -> None:
    timed = list(rounds.values_list("pk", flat=True))
    for rows in (Table.objects.filter(round__in=timed), Round.objects.filter(pk__in=timed)):
        rows.update(ends_at=F("ends_at") + by)
