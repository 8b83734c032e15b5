"""Reads a friendly table's lobby: its seats, before and after they fill."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.rules import Rules, resolve
from tournaments.clubs import access
from tournaments.common.visitors import Visitor
from tournaments.models import Seat, Table
from tournaments.tables.play.selectors import seats_at


class LobbyDetail(NamedTuple):
    table: Table
    rules: Rules
    seats: Sequence[Seat]
    me: int | None
    host: bool
    # The member as whom the visitor would sit. Anyone else must give a name.
    member: str | None

    @property
    def started(self) -> bool:
        return self.table.game_id is not None


def get_lobby(visitor: Visitor, table: Table) -> LobbyDetail:
    seats = seats_at(table)
    mine = visitor.seat_among(seats)
    return LobbyDetail(
        table=table,
        rules=resolve(table.setup["game"], table.setup["options"], len(seats)),
        seats=seats,
        me=mine.number if mine else None,
        host=access.manages_table(visitor, table),
        member=access.players_on(visitor).filter(club=table.club_id).values_list("name", flat=True).first(),
    )
