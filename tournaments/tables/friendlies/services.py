"""Opens friendly tables and fills their seats. These are unrated games outside any tournament."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.translation import gettext as _
from games.services import FAIR_SHUFFLE, start_game
from tournaments.clubs import access
from tournaments.common import live
from tournaments.common.errors import Conflict, Refused
from tournaments.common.names import clean_person_name, name_key
from tournaments.common.visitors import Visitor
from tournaments.models import Club, Seat, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.rules.checks import checked_rules


@transaction.atomic
def open_table(
    *, club: Club, visitor: Visitor, game: str, options: Mapping[str, object], table_size: int = 4, name: str = ""
) -> Table:
    """Create a friendly table with the visitor as host in seat 0. The other seats are for whoever gets the link."""
    checked_rules(game, options, table_size)
    table = Table.objects.create(club=club, setup={"game": game, "options": dict(options)})
    Seat.objects.bulk_create(Seat(table=table, number=number) for number in range(table_size))
    sit_down(table=table, number=0, visitor=visitor, name=name)
    return table


@transaction.atomic
def sit_down(*, table: Table, number: int, visitor: Visitor, name: str = "") -> None:
    """Seat the visitor at a friendly table, and deal the cards if that fills the last seat.

    A member sits as themselves; anyone else gives a name.
    """
    seats, seat = _lock_seat(table, number)
    if visitor.holds(seat.device):
        return
    _require_empty(seat)
    if visitor.seat_among(seats):
        raise Conflict(_("You already have a seat at this table."))
    seat.player = access.players_on(visitor).filter(club=table.club_id).first()
    if seat.player is None:
        label = clean_person_name(name)
        if name_key(label) in {name_key(other.name) for other in seats}:
            raise Refused(_("The name {name} is taken at this table. Add an initial.").format(name=label), field="name")
        seat.guest, seat.label = visitor.device, label
    seat.save()
    _start_if_full(table, seats)


@transaction.atomic
def seat_bot(*, table: Table, number: int, visitor: Visitor) -> None:
    access.require_table_manager(visitor, table)
    seats, seat = _lock_seat(table, number)
    _require_empty(seat)
    seat.bot = True
    seat.save()
    _start_if_full(table, seats)


@transaction.atomic
def clear_seat(*, table: Table, number: int, visitor: Visitor) -> None:
    """Free a seat before the cards are dealt. Freeing the host's seat closes the table.

    People can free their own seat, and the host can free any.
    """
    __, seat = _lock_seat(table, number)
    if not (visitor.holds(seat.device) or access.manages_table(visitor, table)):
        raise PermissionDenied(_("Only the table’s host can free someone else’s seat."))
    if table.game_id:
        raise Conflict(_("The game has started."))
    live.notify(table)
    if number == 0:
        table.delete()
    else:
        Seat(pk=seat.pk, table=table, number=number).save()


def _lock_seat(table: Table, number: int) -> tuple[list[Seat], Seat]:
    if not Table.objects.select_for_update().filter(pk=table.pk):
        raise Conflict(_("The host has closed this table."))
    table.refresh_from_db(fields=["game"])
    seats = seats_at(table)
    return seats, play_services.get_seat(seats, number)


def _require_empty(seat: Seat) -> None:
    if not seat.empty:
        raise Conflict(_("That seat has been taken."), code="seat_taken")


def _start_if_full(table: Table, seats: Sequence[Seat]) -> None:
    live.notify(table)
    if not any(seat.empty for seat in seats):
        rules = checked_rules(table.setup["game"], table.setup["options"], len(seats))
        table.game = start_game(rules=rules, seats=len(seats), dealer=FAIR_SHUFFLE.randrange(len(seats)))
        table.save(update_fields=["game"])
        play_services.call_next(table, table.game, seats)
