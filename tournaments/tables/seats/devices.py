"""Signs players in on devices, and moves a seat to another of them when its player asks and the table agrees."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.translation import gettext as _
from games.services import lock_game
from tournaments.clubs import access
from tournaments.clubs.devices.services import add_devices
from tournaments.clubs.members.signing_out import running_seats, sign_out
from tournaments.common import history, limits, live, throttle
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.common.locking import lock_club
from tournaments.common.visitors import Visitor
from tournaments.models import Handover, Player, Seat, SignIn, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import refresh
from tournaments.tables.seats import redeals
from tournaments.tables.seats.handovers import hand_over, is_entitled, open_seat, own_devices

State = Handover.State


@transaction.atomic
def claim(*, player: Player, device: str, carry_on: bool = False) -> None:
    """Sign a player in on this device, and sign out any other player of the club who was on it.

    Their other devices stay signed in, and keep their seats. With no other, this one asks for the seats at once.
    So does a program with `carry_on`, unless the player uses a browser: it is taken to have been restarted.
    """
    lock_club(player.club_id)
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    alone = not player.devices
    if device not in player.devices:
        _sign_in(player, device)
    if alone or (carry_on and not player.sign_ins.active().filter(browser=True).exclude(device=device).exists()):
        for each in running_seats(player):
            table = each.table
            game, seat = lock_game(table.started_game_id), seats_at(table)[each.number]
            # A seat that is there for the taking waits until some device opens the table.
            if game.has_hands and seat.device != device and (seat.device or not is_entitled(table, game, seat, device)):
                _move(table, seat, device, tentative=not alone)


def _sign_in(player: Player, device: str) -> None:
    # Revoking a stolen link starts the count again.
    oldest_link = player.links.order_by("pk").values_list("pk", flat=True).first()
    throttle.attempt("change a player’s device", {f"{player.pk} {oldest_link}": limits.CLAIMS})
    as_guest = Seat.objects.filter(guest=device, guest__gt="", table__game__finished_at=None)
    if as_guest.filter(table__seats__player=player).exists():
        raise Conflict(
            _(
                "This device has a guest’s seat at a table where {name} also sits. Leave or finish that game first."
            ).format(name=player.name)
        )
    # It has its seats again by signing in, and may have seen another hand meanwhile.
    for seat in running_seats(player).filter(holder=device):
        hand_over(seat.table, seat.number, device)
    for other in access.players_on(Visitor(device=device)).filter(club=player.club_id):
        sign_out(player=other, devices=[device], reason=SignIn.Reason.REPLACED)
    add_devices({device: player})


def claim_together(players: Mapping[str, Player]) -> set[str]:
    """Sign in, in a few queries, those of these devices that move no seat and sign nobody out by it. Return them.

    The others are left for `claim`. Call it with the club locked, and with no player twice.
    """
    running = Seat.objects.filter(table__game__isnull=False, table__game__finished_at=None)
    seats = list(running.filter(player__in=players.values()).select_related("table__game"))
    with_hands = {seat.player_id for seat in seats if seat.table.started_game.has_hands}
    clubs = {player.club_id for player in players.values()}
    in_use = {
        *(seat.holder for seat in seats),
        *running.filter(guest__in=players, guest__gt="").values_list("guest", flat=True),
        *SignIn.objects.active().filter(device__in=players, player__club__in=clubs).values_list("device", flat=True),
    }
    plain = {
        device: player
        for device, player in players.items()
        if device not in in_use and len(player.devices) < limits.DEVICES
        if player.devices or player.pk not in with_hands
    }
    if plain:
        add_devices(plain)
    return set(plain)


@transaction.atomic
def play_here(*, table: Table, visitor: Visitor) -> None:
    """Move the visitor's seat to this device. If another has had the hand in progress, the table is asked."""
    if table.kind in (Table.Kind.PRACTICE, Table.Kind.DAILY):
        open_seat(table=table, visitor=visitor)
    _lock_club_of(table)
    game = lock_game(table.started_game_id)
    seat = visitor.seat_among(seats_at(table))
    if seat is None:
        raise PermissionDenied(_("This device does not hold a seat at this table."))
    if visitor.holds(seat.device):
        seat.handovers.filter(tentative=True).update(tentative=False)
    elif game.has_hands:
        _move(table, seat, visitor.device)


def _move(table: Table, seat: Seat, device: str, tentative: bool = False) -> None:
    # Counted by device, so that a borrower cannot use up the player's own allowance.
    throttle.attempt("move a seat", {f"{seat.pk} {device}": limits.CLAIMS})
    hand_over(table, seat.number, device, tentative=tentative)
    play_services.call_next(table, lock_game(table.started_game_id), seats_at(table))


def _lock_club_of(table: Table) -> None:
    if club_id := (table.tournament or table).club_id:
        lock_club(club_id)


@transaction.atomic
def answer_handover(*, table: Table, handover_id: int, visitor: Visitor, agree: bool) -> None:
    """Record the visitor's answer to whether a player's new device may have the hand in progress.

    Everyone asked must agree. Any of them can refuse, and so can the new device, rather than wait.
    """
    _lock_club_of(table)
    open_seat(table=table, visitor=visitor)
    game, seats = lock_game(table.started_game_id), seats_at(table)
    mine = visitor.seat_among(seats)
    if mine is None:
        raise PermissionDenied(_("Only the people at this table can answer."))
    asking = next((seat for seat in seats if seat.handover_id == handover_id), None)
    handover = asking.handover_in(game.deal) if asking and not game.finished_at else None
    if asking is None or handover is None or handover.state != State.ASKED:
        raise Conflict(_("That question is no longer open."))
    if not visitor.holds(mine.device):
        raise PermissionDenied(_("Only the device that holds your seat can answer."))
    if mine == asking and agree:
        raise PermissionDenied(_("The others at the table must agree, not you."))
    if mine != asking and not handover.can_be_answered_by(mine, seats):
        raise PermissionDenied(_("You changed device in this deal too, so you cannot vouch for anyone."))
    kept_waiting = [seat for seat in seats if (own := seat.handover_in(game.deal)) and _kept_waiting(own)]
    if not agree:
        handover.state = State.REFUSED
    else:
        handover.waiting_for = [number for number in handover.waiting_for if number != mine.number]
        handover.state = State.ASKED if handover.waiting_for else State.AGREED
    handover.tentative = handover.tentative and handover.state != State.AGREED
    handover.save()
    live.notify(table)
    if handover.strangers and handover.state == State.AGREED:
        _shut_out(handover.strangers, seats)
        return redeals.void_by_agreement(table=table, asking=asking, kept_waiting=kept_waiting)
    if handover.state != State.ASKED:
        action = Action.HAND_GIVEN if agree else Action.HAND_WITHHELD
        history.record(table.tournament, action, None, asking.player, table=table, number=game.deal)
    refresh(table)
    play_services.call_next(table, game, seats)


def _kept_waiting(handover: Handover) -> bool:
    return handover.state != State.AGREED and (handover.newcomer or bool(handover.strangers))


def _shut_out(strangers: Sequence[str], seats: Sequence[Seat]) -> None:
    """Sign these devices out of every link that they borrowed at this table, or they could be dealt its new hand."""
    for seat in seats:
        borrowers = set(strangers) - own_devices(seat)
        if (player := seat.player) is None:
            if seat.guest in borrowers:
                Seat.objects.filter(pk=seat.pk).update(guest=seat.first_guest, guest_changes=seat.guest_changes + 1)
            continue
        sign_out(player=player, devices=borrowers, reason=SignIn.Reason.BORROWED)
        if seat.holder in borrowers:
            # As if the link had not been opened, so that the member's own device asks nobody.
            earlier = seat.handover.holder if seat.handover and seat.handover.holder not in strangers else ""
            Seat.objects.filter(pk=seat.pk).update(holder=earlier)
        if not player.sign_ins.exclude(device__in=borrowers).exists():
            Player.objects.filter(pk=player.pk).update(first_signed_in_at=None)
