"""Reads a friendly table's lobby, and the tables that a visitor could join."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from engine.rules import Rules, resolve
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.visitors import Visitor
from tournaments.models import Seat, Table
from tournaments.tables.play.outcome import may_be_rated, open_since
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.selectors import with_seats

_LISTED: Final = 5


class LobbyDetail(NamedTuple):
    table: Table
    rules: Rules
    seats: Sequence[Seat]
    me: int | None
    host: bool
    # The member as whom the visitor would sit. Anyone else must give a name.
    member: str | None
    rated: bool
    # In a rematch, by number: the seats of the last game whose players have yet to answer, and the visitor's.
    kept: Mapping[int, Seat]
    invited: Seat | None

    @property
    def started(self) -> bool:
        return self.table.game_id is not None

    @property
    def host_due(self) -> datetime | None:
        return host_due(self.table)

    @property
    def host_absent(self) -> bool:
        return bool(self.host_due and self.host_due <= timezone.now())


class OpenTable(NamedTuple):
    """A table that the visitor could join, for their home page."""

    table: Table
    rated: bool
    # It is a rematch, with a seat kept for the visitor.
    invited: bool


def get_lobby(visitor: Visitor, table: Table) -> LobbyDetail:
    seats = seats_at(table)
    mine, kept = visitor.seat_among(seats), kept_for(table, seats)
    return LobbyDetail(
        table=table,
        rules=resolve(table.setup["game"], table.setup["options"], len(seats)),
        seats=seats,
        me=mine.number if mine else None,
        host=access.manages_table(visitor, table),
        member=access.players_on(visitor).filter(club=table.club_id).values_list("name", flat=True).first(),
        rated=will_be_rated(table),
        kept=kept,
        invited=visitor.seat_among(kept.values()),
    )


def kept_for(table: Table, seats: Sequence[Seat]) -> dict[int, Seat]:
    """Return, for each seat of a rematch that is still reserved, the same seat of the game before."""
    before = seats_at(Table(pk=table.rematch_of_id)) if table.rematch_of_id else []
    return {seat.number: seat for seat in before if seats[seat.number].reserved}


def will_be_rated(table: Table) -> bool:
    """Return whether a table is rated, or would be if it were dealt now.

    It must fill while it is on offer, as someone who sat down long ago may have gone.
    """
    if table.game_id or not table.rated:
        return table.rated
    return may_be_rated(table) and bool(table.opened_at and table.opened_at >= open_since())


def host_due(table: Table) -> datetime | None:
    """Return when the host's time to answer runs out, or None if nobody has asked to take over."""
    return table.host_asked_at + timedelta(minutes=limits.ABSENT_MINUTES) if table.host_asked_at else None


def open_tables(visitor: Visitor) -> list[OpenTable]:
    """Return the rematches that the visitor is asked to, and then their clubs' latest tables that have a free seat."""
    if not visitor.device:
        return []
    players = access.players_on(visitor)
    mine = Q(player__in=players) | Q(guest=visitor.device)
    seats = Seat.objects.filter(table=OuterRef("pk"))
    before = Seat.objects.filter(mine, table=OuterRef("table__rematch_of"), number=OuterRef("number"))
    free = Exists(seats.filter(player=None, guest="", bot=False, reserved=False))
    tables = (
        Table.objects.filter(game=None, opened_at__gte=open_since())
        .annotate(invited=Exists(seats.filter(Exists(before), reserved=True)))
        .filter(Q(invited=True) | Q(free, club__in=access.with_membership(players).values("club")))
        .filter(~Exists(seats.filter(mine)))
        .order_by("-invited", "-pk")
    )
    return [OpenTable(table, will_be_rated(table), vars(table)["invited"]) for table in with_seats(tables)[:_LISTED]]
