"""Works out who held each seat in each deal of a game, where a substitute took over."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Max, Q

from games.event_types import TALLY
from tournaments.models import HistoryEntry, Player, Seat, Table


class SeatHolders:
    """A lookup of who held each of a table's seats in each deal.

    A deal belongs to whoever finished it. Queries are made only for a table at which a seat changed hands.
    """

    def __init__(self, table: Table, seats: Iterable[Seat]) -> None:
        self._seats = list(seats)
        # Newest first: when, who left, and who came.
        self._changes: list[tuple[datetime, Player, Player]] = []
        self._finished: dict[int, datetime] = {}
        if any(seat.left_id for seat in self._seats):
            self._load(table)

    def _load(self, table: Table) -> None:
        found = HistoryEntry.objects.filter(table=table, action=HistoryEntry.Action.SEAT_TAKEN)
        changes = [(at, left, came) for at, ((left,), (came,)) in found.values_list("at", "people")]
        players = Player.objects.select_related("merged_into").in_bulk([each for _, *two in changes for each in two])
        member = {pk: player.merged_into or player for pk, player in players.items()}
        self._changes = [(at, member[left], member[came]) for at, left, came in changes if {left, came} <= {*member}]
        played = table.started_game.events.filter(Q(move__gt="") | Q(type=TALLY))
        self._finished = dict(played.values_list("deal").annotate(Max("at")))

    def names_in(self, deal: int) -> list[str]:
        return [(self._holder_in(seat, deal) or seat).name for seat in self._seats]

    def player_ids_in(self, deal: int) -> list[int | None]:
        return [holder.pk if (holder := self._holder_in(seat, deal)) else None for seat in self._seats]

    def _holder_in(self, seat: Seat, deal: int) -> Player | None:
        return self.holder_at(seat, self._finished[deal]) if seat.left_id and self._changes else seat.player

    def holder_at(self, seat: Seat, moment: datetime) -> Player | None:
        """Return the member who held a seat at this moment, or None for a guest's or a bot's seat."""
        holder = seat.player
        for at, left, came in self._changes if seat.left_id else ():
            if came == holder and at > moment:
                holder = left
        return holder
