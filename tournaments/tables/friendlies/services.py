"""Opens friendly tables and fills their seats. These are online games outside any tournament."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from engine.translation import gettext as _
from games.services import FAIR_SHUFFLE, start_game
from tournaments.clubs import access
from tournaments.clubs.hosting import trials
from tournaments.common import limits, live, throttle
from tournaments.common.errors import Conflict, Refused
from tournaments.common.names import clean_person_name, name_key, near_key
from tournaments.common.visitors import Visitor
from tournaments.models import Club, Player, Seat, Table
from tournaments.tables.friendlies.selectors import kept_for, will_be_rated
from tournaments.tables.namesakes import namesakes
from tournaments.tables.play import services as play_services
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import set_fields
from tournaments.tables.rules.checks import checked_rules


@transaction.atomic
def open_table(
    *,
    club: Club,
    visitor: Visitor,
    game: str,
    options: Mapping[str, object],
    table_size: int = 4,
    name: str = "",
    rated: bool = False,
) -> Table:
    """Create a friendly table with the visitor as host in seat 0. The other seats are for whoever gets the link."""
    checked_rules(game, options, table_size)
    if rated and not club.rated_games:
        raise Conflict(_("This club rates only its tournaments’ games."), code="unrated_club")
    setup = {"game": game, "options": dict(options)}
    table = Table.objects.create(club=club, setup=setup, rated=rated, opened_at=timezone.now())
    trials.require_room(club.pk, "games")
    Seat.objects.bulk_create(Seat(table=table, number=number) for number in range(table_size))
    sit_down(table=table, number=0, visitor=visitor, name=name)
    return table


@transaction.atomic
def sit_down(*, table: Table, number: int, visitor: Visitor, name: str = "") -> None:
    """Seat the visitor at a friendly table, and deal the cards if that fills the last seat.

    A member sits as themselves; anyone else gives a name, and cannot sit at a rated table.
    """
    seats = lock_seats(table)
    seat = play_services.get_seat(seats, number)
    if visitor.sits_in(seat):
        return
    _require_empty(seat)
    if visitor.seat_among(seats):
        raise Conflict(_("You already have a seat at this table."))
    kept = kept_for(table, seats)
    own = visitor.seat_among(kept.values())
    if number in kept and kept[number] != own:
        raise Conflict(_("That seat is kept for {name}.").format(name=kept[number].name), code="seat_taken")
    seat.player = access.players_on(visitor).filter(club=table.club_id).first()
    if table.rated and not (seat.player and access.is_member(seat.player)):
        raise Refused(_("Only the club’s members can play a rated game."), code="members_only", field="rated")
    if seat.player is None:
        label = clean_person_name(name)
        _require_free_name(table, label, visitor, [other for other in (*seats, *kept.values()) if other != own])
        seat.guest, seat.label = visitor.device, label
    if own:
        _vacate(seats[own.number])
    seat.reserved = False
    seat.save()
    _start_if_full(table, seats)


def _require_free_name(table: Table, name: str, visitor: Visitor, others: Sequence[Seat]) -> None:
    """Refuse a guest's name that could be taken for a member's, or for that of someone in these other seats.

    The list of members is private. So the refusal repeats only what was typed, and the names that turn out to be free
    are counted, which keeps anyone from trying a long list.
    """
    cause = _("Too many guests have sat down at this table.")
    throttle.attempt("sit as a guest", {f"table {table.pk}": limits.GUEST_SITTINGS}, cause=cause)
    before = visitor.seat_among(seats_at(Table(pk=table.rematch_of_id))) if table.rematch_of_id else None
    if before and before.label == name:
        # They keep their name in a rematch, even if the club has gained a member of that name meanwhile.
        taken = name_key(name) in {name_key(other.name) for other in others}
    else:
        taken = near_key(name) in {near_key(other.name) for other in others} or bool(namesakes(table.club_id, [name]))
    if taken:
        cause = _("The name {name} is taken. Add an initial or, if you are a member, open your own link first.")
        raise Refused(cause.format(name=name), field="name")


@transaction.atomic
def seat_bot(*, table: Table, number: int, visitor: Visitor) -> None:
    seats = lock_seats(table)
    access.require_table_manager(visitor, table)
    seat = play_services.get_seat(seats, number)
    _require_empty(seat)
    if table.rated:
        raise Conflict(_("A bot cannot play in a rated game. Make the game unrated first."), code="members_only")
    seat.bot, seat.reserved = True, False
    seat.save()
    _start_if_full(table, seats)


@transaction.atomic
def make_unrated(*, table: Table, visitor: Visitor) -> None:
    """Make a table unrated before the deal, as its host. There is no way back, as people may sit down because of it."""
    lock_lobby(table)
    access.require_table_manager(visitor, table)
    set_fields(table, rated=False)
    _tell_club(table)


@transaction.atomic
def clear_seat(*, table: Table, number: int, visitor: Visitor) -> None:
    """Free a seat before the cards are dealt. Freeing the host's seat closes the table.

    People can free their own seat, and the host can free any, including one that is kept for someone.
    """
    seat = play_services.get_seat(lock_seats(table), number)
    if not (visitor.sits_in(seat) or access.manages_table(visitor, table)):
        raise PermissionDenied(_("Only the table’s host can free someone else’s seat."))
    _require_waiting(table)
    if number == table.host:
        close(table)
    else:
        _vacate(seat)
        _tell_club(table)


@transaction.atomic
def stand_up(*, table: Table, visitor: Visitor) -> None:
    """Leave a table before the deal, or decline a rematch."""
    seats = lock_lobby(table)
    mine = visitor.seat_among(seats) or visitor.seat_among(kept_for(table, seats).values())
    if mine is None:
        raise PermissionDenied(_("This device does not hold a seat at this table."))
    _give_up(table, seats, mine.number)


def leave_lobbies(player: Player) -> None:
    """Free a member's seats at every table that has not been dealt. Call it in a transaction."""
    for seat in Seat.objects.filter(player=player, table__in=Table.objects.friendly().filter(game=None)):
        _give_up(seat.table, lock_lobby(seat.table), seat.number)


def _give_up(table: Table, seats: Sequence[Seat], number: int) -> None:
    """Free a seat. A host is followed by the next person, and a table with nobody left is closed."""
    heir = next((seat for seat in seats if (seat.player or seat.guest) and seat.number != number), None)
    if heir is None:
        return close(table)
    if number == table.host:
        set_fields(table, host=heir.number, host_asked_at=None)
    _vacate(seats[number])
    _tell_club(table)


def close(table: Table) -> None:
    """Delete a table that has not been dealt."""
    _tell_club(table)
    table.delete()


def lock_seats(table: Table) -> list[Seat]:
    """Lock and reload a friendly table, and return its seats. If it can no longer be rated, it stops being so."""
    if not Table.objects.select_for_update().filter(pk=table.pk):
        raise Conflict(_("The host has closed this table."))
    table.refresh_from_db(fields=["game", "club", "rated", "host", "host_asked_at", "rematch_of"])
    if table.rated and not will_be_rated(table):
        set_fields(table, rated=False)
    return seats_at(table)


def lock_lobby(table: Table) -> list[Seat]:
    """Do as `lock_seats` does, but raise `Conflict` if the cards have been dealt."""
    seats = lock_seats(table)
    _require_waiting(table)
    return seats


def _require_waiting(table: Table) -> None:
    if table.game_id:
        raise Conflict(_("The game has started."))


def _require_empty(seat: Seat) -> None:
    if not seat.empty:
        raise Conflict(_("That seat has been taken."), code="seat_taken")


def _vacate(seat: Seat) -> None:
    # Counted as a change of device, so that no link made for whoever sat here works again.
    Seat(pk=seat.pk, table_id=seat.table_id, number=seat.number, guest_changes=seat.guest_changes + 1).save()


def _tell_club(table: Table) -> None:
    """Refresh the table's page, the home pages that list it, and the page of the game whose rematch it is."""
    live.notify(table)
    live.notify(Club(pk=table.club_id))
    if table.rematch_of_id:
        live.notify(Table(pk=table.rematch_of_id))


def _start_if_full(table: Table, seats: Sequence[Seat]) -> None:
    _tell_club(table)
    if not any(seat.empty for seat in seats):
        rules = checked_rules(table.setup["game"], table.setup["options"], len(seats))
        table.game = start_game(rules=rules, seats=len(seats), dealer=FAIR_SHUFFLE.randrange(len(seats)))
        table.save(update_fields=["game"])
        play_services.call_next(table, table.game, seats)
