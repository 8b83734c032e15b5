"""Finds the tables at which a device's players are due, so that every page can call them there."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final, NamedTuple

from django.db.models import Model, Prefetch, Q, prefetch_related_objects
from django.utils import timezone

from tournaments.clubs.access import players_on
from tournaments.common.visitors import Visitor
from tournaments.models import Club, Seat

# A friendly game with no move for this long is not worth a line on every replay.
_ABANDONED_AFTER: Final = timedelta(hours=1)


class Calls(NamedTuple):
    """The seats at which a visitor is due, and what a page must listen to for changes."""

    seats: Sequence[Seat]
    # The page is itself a tournament game that they are playing.
    busy: bool
    # What to listen to for a change. Empty if the device is not signed in as anyone.
    topics: Sequence[Model]


def calls_for(visitor: Visitor, at: int | None = None, replaying: int | None = None) -> Calls:
    """List the visitor's seats in running tournament games and rated friendlies, except at the table with id `at`.

    Someone who is `replaying` the table with that id, reviewing it or retrying a move from it, is also told of the
    casual games that they have stepped away from.
    """
    players = list(players_on(visitor).only("club").order_by("pk"))
    wanted = Q(player__in=players) & (
        Q(table__tournament__isnull=False) | Q(table__rated=True, table__real_cards=False)
    )
    if replaying:
        own = Q(player__in=players) | Q(guest=visitor.device, guest__gt="")
        lively = Q(table__club__isnull=False, table__game__moved_at__gt=timezone.now() - _ABANDONED_AFTER)
        wanted |= own & Q(bot=False, table__real_cards=False) & (lively | Q(table=replaying))
    found = Seat.objects.filter(
        wanted,
        table__tournament__discarded_at=None,
        table__game__isnull=False,
        table__game__finished_at=None,
    ).select_related("table__tournament", "table__round", "table__game")
    due = [seat for seat in found.order_by("table") if not _given_up(seat)]
    seats = [seat for seat in due if seat.table_id != at]
    prefetch_related_objects(seats, Prefetch("table__seats", Seat.objects.select_related("player")))
    clubs = [Club(pk=player.club_id) for player in players]
    busy = any(seat.table_id == at and seat.table.tournament_id for seat in due)
    topics = [*players, *clubs, *(seat.table.tournament or seat.table for seat in seats)]
    if replaying:
        # Only a table's own topic tells of each move.
        topics += [seat.table for seat in seats if seat.table.tournament]
    return Calls(seats, busy, topics)


def _given_up(seat: Seat) -> bool:
    """Whether the seat is forfeited, with no substitute playing it."""
    return seat.number in seat.table.started_game.forfeited and (seat.bot or not seat.left_id)
