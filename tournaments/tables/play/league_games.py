"""What play needs to know of leagues and fixtures, where people start their own games with no organizer present."""

from collections.abc import Iterable, Sequence

from django.db.models import Q

from engine.translation import gettext as _
from tournaments.common.errors import Conflict
from tournaments.models import Seat, Table


def everyone_has_moved(seats: Sequence[Seat]) -> bool:
    """Return whether each player has made a move online, which shows that they all agreed to the game."""
    return all(seat.movers for seat in seats)


def require_not_playing(tournament_id: int, entrants: Iterable[int | None], players: Iterable[int | None]) -> None:
    """Raise `Conflict` if any of these entrants or players has a seat in a running game of the tournament."""
    theirs = Seat.objects.filter(Q(entrant__in=entrants) | Q(player__in=players), table__game__finished_at=None)
    for seat in theirs.filter(table__game__isnull=False).select_related("table", "player"):
        if seat.table.tournament_id == tournament_id:
            cause = (
                _("{name} is playing league game {number}. It must be finished or cancelled first.")
                if seat.table.league
                else _("{name} is playing another match. Finish that first.")
            )
            raise Conflict(cause.format(name=seat.name, number=seat.table.number), code="already_playing")


def require_free_to_resume(table: Table, seats: Sequence[Seat]) -> None:
    """Refuse to take up a finished league game or fixture again while one of its players is in another."""
    if table.tournament_id and (table.league or hasattr(table, "fixture")):
        require_not_playing(table.tournament_id, [s.entrant_id for s in seats], [s.player_id for s in seats])
