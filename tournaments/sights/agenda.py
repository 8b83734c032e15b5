"""Where a player stands in each of their current tournaments."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from tournaments.models import Entrant, Player, Tournament
from tournaments.sights.results import standings_of
from tournaments.standings.ranking import Standing


class AgendaItem(NamedTuple):
    tournament: Tournament
    rounds_started: int
    sitting_out: bool
    playing: bool
    standing: Standing
    entrants: int


def agenda_of(players: Sequence[Player]) -> list[AgendaItem]:
    """Tournaments under way, and those that finished within a day."""
    yesterday = timezone.now() - timedelta(days=1)
    entries = Entrant.objects.filter(
        Q(player__in=players) | Q(partner__in=players),
        Q(tournament__published_at=None) | Q(tournament__published_at__gt=yesterday),
        tournament__discarded_at=None,
    )
    return [_item(entrant) for entrant in entries.select_related("tournament").order_by("-tournament")[:3]]


def _item(entrant: Entrant) -> AgendaItem:
    standings = standings_of(entrant.tournament)
    latest = standings.rounds[-1:]
    return AgendaItem(
        tournament=entrant.tournament,
        rounds_started=len(standings.rounds),
        sitting_out=any(entrant.pk in round.sitting_out for round in latest),
        playing=any(entrant.pk in table.entrants and not table.finished for round in latest for table in round.tables),
        standing=next(row for row in standings.rows if row.entrant == entrant.pk),
        entrants=len(standings.rows),
    )
