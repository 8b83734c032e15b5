"""Signs players in on devices, and hands a deal in progress over to a new device.

A player is on one device at a time, and nobody can borrow a link to look at a hand.
"""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from engine.translation import gettext as _
from games import log
from games.models import Game
from games.services import lock_game
from tournaments.clubs.members.signing_out import note_shown, running_seats, sign_out
from tournaments.common import history, limits, live, throttle
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.common.locking import lock_club
from tournaments.common.visitors import Visitor
from tournaments.models import Handover, Player, Seat, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import refresh
from tournaments.tables.seats import redeals

State = Handover.State


@transaction.atomic
def claim(*, player: Player, device: str) -> None:
    """Sign a player in on this device.

    This signs out the player's old device, and any other player of the club who was on this one.
    """
    lock_club(player.club_id)
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player.device == device:
        return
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
    for seat in running_seats(player):
        hand_over(seat.table, seat.number, device)
    for other in Player.objects.filter(club=player.club_id, device=device):
        sign_out(player=other)
    player.previous_device, player.device = player.last_device, device
    player.save(update_fields=["device", "previous_device"])
    live.notify(player)


@transaction.atomic
def answer_handover(*, table: Table, handover_id: int, visitor: Visitor, agree: bool) -> None:
    """Record the visitor's answer to whether a player's new device may have the hand in progress.

    Everyone asked must agree. Any of them can refuse, and so can the new device, rather than wait.
    """
    if club_id := (table.tournament or table).club_id:
        lock_club(club_id)
    game, seats = lock_game(table.started_game_id), seats_at(table)
    mine = visitor.seat_among(seats)
    if mine is None:
        raise PermissionDenied(_("Only the people at this table can answer."))
    asking = next((seat for seat in seats if seat.handover_id == handover_id), None)
    handover = asking.handover_in(game.deal) if asking and not game.finished_at else None
    if asking is None or handover is None or handover.state != State.ASKED:
        raise Conflict(_("That question is no longer open."))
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
    """Take back any other seat that these devices borrowed, or they would be dealt its new hand."""
    for seat in seats:
        if seat.last_device not in set(strangers) - _own_devices(seat):
            continue
        if (player := seat.player) is None:
            Seat.objects.filter(pk=seat.pk).update(guest=seat.first_guest, guest_changes=seat.guest_changes + 1)
        else:
            # As if the link had not been opened, so that the member's own sign-in asks nobody.
            handover = seat.handover
            earlier = handover.holder if handover and handover.holder not in strangers else ""
            Player.objects.filter(pk=player.pk).update(device="", previous_device=earlier)
            live.notify(player)


def hand_over(table: Table, number: int, device: str, blind: bool = False) -> None:
    """Keep the hand in progress from the device that is about to get a seat, unless it is entitled to it.

    The others are asked to agree. With `blind` nobody is asked, and the bot finishes the deal.
    """
    game, others = lock_game(table.started_game_id), seats_at(table)
    seat = others.pop(number)
    # With real cards there is no hand to guard.
    if not game.has_hands:
        return
    earlier = seat.handover_in(game.deal)
    holder = earlier.holder if earlier and earlier.state != State.AGREED else seat.last_device
    people = _people(others)
    # While the table is still waiting for someone's first move, their first sign-in asks nobody.
    moved = game.events.filter(seat=number).exclude(type="contract", by_bot=True)
    awaited = not (seat.last_device or seat.bot or seat.left_id or moved.exists())
    rivals = [*people, *_held_elsewhere(table, device)]
    entitled = awaited or device == holder
    entitled = entitled and device not in _devices_shown(rivals, game.deal)
    known = _own_devices(seat)
    strangers = note_shown(seat, game, seat.device) - known - {device}
    if strangers and (entitled or not people or _is_void(game)):
        strangers = set()
    newcomer = not holder or (holder not in known and seat.handovers.filter(device=holder).exists())
    _ask(seat, people, game.deal, device, holder, entitled, sorted(strangers), newcomer)
    if blind and not entitled:
        seat.handovers.filter(deal=game.deal, device=device).update(state=State.REFUSED, waiting_for=[])
    action = Action.DEVICE_CHANGED if seat.last_device else Action.ARRIVED
    history.record(table.tournament, action, None, seat.player, table=table, number=game.deal)
    live.notify(table)


def _own_devices(seat: Seat) -> set[str]:
    """Return the devices that have made a move for a seat's player, and the one on which a guest sat down."""
    if seat.player is None:
        return {seat.first_guest or seat.guest, *seat.movers}
    seats = Seat.objects.filter(Q(player=seat.player) | Q(left=seat.player))
    return {device for movers in seats.values_list("movers", flat=True) for device in movers}


def _is_void(game: Game) -> bool:
    deal_record = log.load_recent(game).open
    return bool(deal_record and deal_record.voided)


def _held_elsewhere(table: Table, device: str) -> Sequence[Seat]:
    """Return the seats that this device has had at other tables of a duplicate round, which hold the same cards."""
    had = (
        Q(player__device=device)
        | Q(player__previous_device=device)
        | Q(handovers__device=device)
        | Q(handovers__holder=device)
    )
    return [*Seat.objects.filter(had, table__round=table.round_id).exclude(table=table)] if table.duplicate else []


def hand_to_substitute(table: Table, seat: Seat, player: Player) -> None:
    """Ask the others at the table to agree before a substitute is given the hand in progress.

    Otherwise an organizer could seat a friend just to look at the hand. Call it with the game locked.
    """
    others = [other for other in seats_at(table) if other != seat]
    seat.handover = None
    seat.save(update_fields=["handover"])
    # Someone who has never signed in is asked about when they do.
    if player.last_device and (game := lock_game(table.started_game_id)).has_hands:
        _ask(seat, _people(others), game.deal, player.device, "", entitled=False)
    live.notify(table)


def _people(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.player or seat.guest]


def _ask(
    seat: Seat,
    people: Sequence[Seat],
    deal: int,
    device: str,
    holder: str,
    entitled: bool,
    strangers: Sequence[str] = (),
    newcomer: bool = False,
) -> None:
    free = entitled or not people
    # Everyone who has ever signed in is asked, so that neither the bot nor revoking a link silences them.
    voters = [other for other in people if _devices_at(other, deal) - {*strangers}] or people
    seat.handover = Handover.objects.create(
        seat=seat,
        deal=deal,
        state=State.AGREED if free else State.ASKED,
        device=device,
        holder=holder,
        waiting_for=[] if free else [voter.number for voter in voters],
        strangers=[*strangers],
        newcomer=newcomer,
    )
    seat.save(update_fields=["handover"])


def _devices_at(seat: Seat, deal: int) -> set[str]:
    """Return the seat's latest device, and the one from which that took the seat in this deal."""
    handover = seat.handover_in(deal)
    return {seat.last_device, handover.holder if handover else ""} - {""}


def _devices_shown(seats: Sequence[Seat], deal: int) -> set[str]:
    """Return every device that may have seen one of these seats' hands in this deal."""
    handovers = Handover.objects.filter(seat__in=seats, deal=deal)
    return {
        *(seat.last_device for seat in seats if not seat.withheld_in(deal)),
        *(handover.holder for handover in handovers),
        *(handover.device for handover in handovers if handover.state == State.AGREED),
    }
