"""Moves a guest's seat at an online friendly to another device.

A seat link does for a guest what a personal link does for a member. The table's own link is never enough.
"""

from typing import NamedTuple

from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from engine.translation import gettext as _
from games.services import lock_game
from tournaments.clubs import access
from tournaments.common import limits, live, throttle
from tournaments.common.address import absolute
from tournaments.common.errors import Conflict, Refused
from tournaments.common.locking import lock_club
from tournaments.common.visitors import Visitor
from tournaments.models import Handover, Seat, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.seats import handovers


class SeatLink(NamedTuple):
    seat: Seat
    code: str
    url: str
    # The guest asked for it. Whoever else did might use it themselves, so it never shows the deal in progress.
    own: bool


def seat_link(*, table: Table, number: int, visitor: Visitor) -> SeatLink:
    """Return a link that moves a guest's seat to the device that uses it. It works once.

    The guest can ask for it, and so can the host or an organizer, for a guest who has lost their phone.
    """
    seat = play_services.get_seat(seats_at(table), number)
    own = visitor.holds(seat.guest)
    if not own:
        access.require_table_manager(visitor, table)
    if not seat.guest:
        raise Refused(_("Only a guest’s seat has a link. A member uses their personal link."))
    code = _code(seat, own)
    return SeatLink(seat, code, absolute(reverse("reclaim_seat", args=[table.key, number])) + f"?code={code}", own)


def claimable_seat(table: Table, number: int, visitor: Visitor, code: str) -> Seat:
    """Return the seat, if the code is its link's, or the visitor has it or first sat in it. Otherwise refuse."""
    seat = play_services.get_seat(seats_at(table), number)
    linked = _is_link(code, seat, own=True) or _is_link(code, seat, own=False)
    if not (seat.guest and (linked or visitor.holds(seat.guest) or visitor.holds(seat.first_guest))):
        raise Refused(
            _("This is not the seat’s link, or it has been used. Ask the host for a new one."), code="dead_link"
        )
    return seat


@transaction.atomic
def reclaim(*, table: Table, number: int, visitor: Visitor, code: str = "") -> None:
    """Move a guest's seat to the visitor's device. The hand in progress is withheld, as from a member's new device."""
    assert table.club_id
    lock_club(table.club_id)
    game_id = Table.objects.select_for_update(no_key=True).filter(pk=table.pk).values_list("game", flat=True).first()
    table.game_id, game = game_id, lock_game(game_id) if game_id else None
    seat = claimable_seat(table, number, visitor, code)
    if visitor.holds(seat.guest):
        return
    if visitor.seat_among(seats_at(table)):
        raise Conflict(_("You already have a seat at this table."))
    first = visitor.holds(seat.first_guest)
    if not first:
        throttle.attempt("change a guest’s device", {f"{seat.pk}": limits.CLAIMS})
    if game:
        earlier = seat.handover_in(game.deal)
        # Or a link from the host could be swapped for the guest's own kind, and the hand asked for with that.
        refused = bool(earlier and earlier.state == Handover.State.REFUSED)
        blind = refused or not (first or _is_link(code, seat, True))
        handovers.hand_over(table, number, visitor.device, blind=blind)
    seat.first_guest, seat.guest = seat.first_guest or seat.guest, visitor.device
    seat.guest_changes += 1
    seat.save(update_fields=["first_guest", "guest", "guest_changes"])
    live.notify(table)
    if game:
        play_services.call_next(table, game, seats_at(table))


def _code(seat: Seat, own: bool) -> str:
    """Sign the seat as it is now, so that any change of device spends the link."""
    return signing.Signer(salt="seat links").signature(f"{seat.pk} {seat.guest} {seat.guest_changes} {own}")


def _is_link(code: str, seat: Seat, own: bool) -> bool:
    return constant_time_compare(code, _code(seat, own))
