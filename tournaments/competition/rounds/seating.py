"""The alphabetical list of where each player sits in a round."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.common.alphabet import alphabetical
from tournaments.competition.selectors import sitting_out_of
from tournaments.models import Round, Seat, Table


class Whereabouts(NamedTuple):
    """A player's name, table and seat in a round."""

    name: str
    # Both None for someone who sits out. Seats count from 1, as people do.
    table: int | None
    seat: int | None
    # For one of a pair: their team name if any, their partner, and the other two.
    team: str = ""
    partner: str = ""
    rivals: Sequence[str] = ()


def tables_in_use(round: Round) -> QuerySet[Table]:
    """Return the tables that people need to find: all of a round's, or a league's running games."""
    return round.tables.playing() if round.stage.plan.league else round.tables.all()


def seating_by_name(round: Round) -> list[Whereabouts]:
    """Return each player's table and seat in alphabetical order, including those who sit out."""
    seats = Seat.objects.filter(table__in=tables_in_use(round), player__isnull=False)
    rows = seats.values_list("player__name", "table__number", "number", "entrant__team")
    names, pairs, found = {(table, seat): name for name, table, seat, _ in rows}, round.tournament.partners, []
    for name, table, seat, team in rows:
        here = Whereabouts(name, table, seat + 1)
        if pairs:
            left, partner, right = (names.get((table, (seat + step) % 4), "") for step in (1, 2, 3))
            here = here._replace(team=team or "", partner=partner, rivals=[*filter(None, (left, right))])
        found.append(here)
    resting = (player for entrant in sitting_out_of(round) for player in entrant.players)
    found += [Whereabouts(player.name, None, None) for player in resting]
    return alphabetical(found, lambda each: each.name)
