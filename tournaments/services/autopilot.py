"""Tournaments that start, go from round to round, and finish with no organizer."""

from datetime import datetime, timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.errors import Refused
from tournaments.models import Entrant, Round, Tournament
from tournaments.services import clock, previews, publishing, rounds
from tournaments.sights.schedule import Schedule
from tournaments.site import live


def piloted() -> QuerySet[Tournament]:
    """Those that are about to start by themselves, or are running by themselves."""
    begun = Exists(Round.objects.started().filter(tournament=OuterRef("pk")))
    soon = Q(starts_at__lte=timezone.now() + timedelta(seconds=10))
    return Tournament.objects.filter(
        (soon & ~begun) | (Q(break_seconds__isnull=False) & begun), published_at=None, discarded_at=None
    )


def is_due(tournament: Tournament, running_since: datetime) -> bool:
    """Waits are counted from when the site came back, if it was down."""
    now, latest = timezone.now(), tournament.rounds.started().last()
    if tournament.holdup and tournament.holdup["version"] == tournament.latest_change():
        return False
    if latest is None:
        if tournament.starts_at is None or now < tournament.starts_at:
            return False
        late = tournament.entrants.filter(status=Entrant.Status.EXPECTED).exists()
        return not late or now >= max(tournament.starts_at, running_since) + timedelta(minutes=tournament.grace_minutes)
    if latest.tables.playing().exists():
        return latest.tables.playing().filter(stop_at=None, ends_at__lte=now).exists()
    if tournament.break_seconds is None or latest.tables.unconfirmed().exists():
        return False
    over = latest.tables.aggregate(at=Max("game__finished_at"))["at"] or running_since
    return now >= max(over, running_since) + timedelta(seconds=tournament.break_seconds)


def take_step(*, tournament: Tournament) -> None:
    """If that is refused, the desk says why, and it is tried again once anything has changed."""
    holdup = None
    try:
        if tournament.tables.playing().exists():
            clock.stop_round(tournament=tournament, by=None)
        elif Schedule(tournament).next_stage is None:
            publishing.publish(tournament=tournament, by=None)
        else:
            round = tournament.rounds.preview().first() or previews.draw_round(tournament=tournament)
            rounds.start_round(tournament=tournament, number=round.number, by=None)
    except Refused as error:
        # Someone else got there first, and the next look will see what is left to do.
        if error.code == "changed":
            return
        holdup = {"cause": str(error), "version": tournament.latest_change()}
    if holdup != tournament.holdup:
        Tournament.objects.filter(pk=tournament.pk).update(holdup=holdup)
        live.notify(tournament)
