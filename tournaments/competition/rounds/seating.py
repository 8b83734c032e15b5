"""The alphabetical list of where each player sits in a round."""

from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.common.names import plain_letters
from tournaments.competition.selectors import sitting_out_of
from tournaments.models import Round, Seat, Table


class Whereabouts(NamedTuple):
    """A player's name, table and seat in a round."""

    name: str
    # Both None for someone who sits out. Seats count from 1, as people do.
    table: int | None
    seat: int | None


def tables_in_use(round: Round) -> QuerySet[Table]:
    """Return the tables that people need to find: all of a round's, or a league's running games."""
    return round.tables.playing() if round.stage.plan.league else round.tables.all()


def seating_by_name(round: Round) -> list[Whereabouts]:
    """Return each player's table and seat in alphabetical order, including those who sit out."""
    seats = Seat.objects.filter(table__in=tables_in_use(round), player__isnull=False)
    found = [
        (key, Whereabouts(name, table, seat + 1))
        for key, name, table, seat in seats.values_list("player__name_key", "player__name", "table__number", "number")
    ]
    resting = (player for entrant in sitting_out_of(round) for player in entrant.players)
    found += [(player.name_key, Whereabouts(player.name, None, None)) for player in resting]
    # Łucja is looked for under L, and not after Z.
    return [each for _, each in sorted(found, key=lambda each: plain_letters(each[0]))]
