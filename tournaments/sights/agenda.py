"""Where a player stands in each of their current tournaments."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from tournaments.models import Entrant, HistoryEntry, Player, Tournament
from tournaments.sights.results import standings_of


class Place(NamedTuple):
    rank: int
    points: float


class AgendaItem(NamedTuple):
    tournament: Tournament
    rounds_started: int
    sitting_out: bool
    playing: bool
    # None until the entrant has a result.
    place: Place | None
    entrants: int


def agenda_of(players: Sequence[Player]) -> list[AgendaItem]:
    """Tournaments under way, and those that finished within a day."""
    yesterday = timezone.now() - timedelta(days=1)
    entries = Entrant.objects.filter(
        Q(player__in=players) | Q(partner__in=players),
        Q(tournament__published_at=None) | Q(tournament__published_at__gt=yesterday),
        tournament__discarded_at=None,
    )
    latest_change = HistoryEntry.objects.filter(tournament=OuterRef("tournament")).values("pk")
    return [
        _item(entrant) for entrant in entries.select_related("tournament").order_by(-Subquery(latest_change[:1]))[:3]
    ]


def _item(entrant: Entrant) -> AgendaItem:
    tournament = entrant.tournament
    started = tournament.rounds.started().count()
    places = _places(tournament)
    return AgendaItem(
        tournament=tournament,
        rounds_started=started,
        sitting_out=entrant.sit_outs.filter(number=started).exists(),
        playing=tournament.tables.playing().filter(seats__entrant=entrant).exists(),
        place=places.get(entrant.pk),
        entrants=len(places),
    )


def _places(tournament: Tournament) -> dict[int, Place | None]:
    """Shared, or each result would have every waiting player's page rank the whole field again."""
    finished = tournament.tables.exclude(game__finished_at=None).count()
    key = f"places-{tournament.key}-{tournament.latest_change()}-{finished}"
    places: dict[int, Place | None] | None = cache.get(key)
    if places is None:
        rows = standings_of(tournament).rows
        places = {row.entrant: Place(row.rank, float(row.points)) if row.outcomes else None for row in rows}
        cache.set(key, places, timeout=60)
    return places
