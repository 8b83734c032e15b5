"""A player is on one device at a time, and nobody can borrow a link to look at a hand."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from games.services import lock
from tournaments.errors import Conflict
from tournaments.models import Handover, Player, Seat, Table
from tournaments.services import history, play
from tournaments.services.history import Action
from tournaments.sights.table import seats_at
from tournaments.site import live
from tournaments.visitors import Visitor

State = Handover.State


def running_seats(player: Player) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player, table__game__turn__isnull=False)
    return seats.select_related("table__tournament").order_by("table")


@transaction.atomic
def claim(*, player: Player, device: str) -> None:
    """Makes this device the player, signing out the old one, and whoever in the club this one was."""
    player = Player.objects.select_for_update().get(pk=player.pk)
    if player.device == device:
        return
    for seat in running_seats(player):
        _hand_over(seat.table, seat.number, player, device)
    for other in Player.objects.filter(club=player.club_id, device=device):
        sign_out(player=other)
    player.previous_device, player.device = player.last_device, device
    player.save(update_fields=["device", "previous_device"])
    live.notify(live.topic(player))


@transaction.atomic
def sign_out(*, player: Player) -> None:
    player = Player.objects.select_for_update().get(pk=player.pk)
    player.previous_device, player.device = player.last_device, ""
    player.save(update_fields=["device", "previous_device"])
    live.notify(live.topic(player))
    for seat in running_seats(player):
        live.notify(live.topic(seat.table))


@transaction.atomic
def answer_handover(*, table: Table, handover_id: int, visitor: Visitor, agree: bool) -> None:
    """Everyone asked must agree. Any of them can refuse, and so can the new device, rather than wait."""
    game, seats = lock(table.started_game_id), seats_at(table)
    mine = next((seat for seat in seats if visitor.holds(seat.device)), None)
    if mine is None:
        raise PermissionDenied("Only the people at this table can answer.")
    asking = next((seat for seat in seats if seat.handover_id == handover_id), None)
    handover = asking.handover_in(game.deal) if asking and game.turn is not None else None
    if asking is None or handover is None or handover.state != State.ASKED:
        raise Conflict("That question is no longer open.")
    if mine == asking and agree:
        raise PermissionDenied("The others at the table must agree, not you.")
    if mine != asking and mine.withheld_in(game.deal):
        raise PermissionDenied("You changed device in this deal too, so you cannot vouch for anyone.")
    if not agree:
        handover.state = State.REFUSED
    else:
        handover.waiting_for = [number for number in handover.waiting_for if number != mine.number]
        handover.state = State.ASKED if handover.waiting_for else State.AGREED
    handover.save()
    if handover.state != State.ASKED:
        action = Action.HAND_GIVEN if agree else Action.HAND_WITHHELD
        history.record(table.tournament, action, player=asking.player, table=table, number=game.deal)
    live.notify(live.topic(table))
    play.wake_bot(table, game, seats)


def _hand_over(table: Table, number: int, player: Player, device: str) -> None:
    game, seats = lock(table.started_game_id), seats_at(table)
    seat = seats.pop(number)
    earlier = seat.handover_in(game.deal)
    holder = earlier.holder if earlier and earlier.state != State.AGREED else player.last_device
    has_seen_another_hand = any(
        device in (other.player.device, other.player.previous_device) for other in seats if other.player
    ) or any(device == other.guest for other in seats)
    live.notify(live.topic(table))
    if game.turn is None or not (player.last_device or has_seen_another_hand):
        return
    people = [other for other in seats if other.player or other.guest]
    free = not people or (device == holder and not has_seen_another_hand)
    seat.handover = Handover.objects.create(
        seat=seat,
        deal=game.deal,
        state=State.AGREED if free else State.ASKED,
        holder=holder,
        waiting_for=[] if free else _voters(people, game.deal),
    )
    seat.save(update_fields=["handover"])
    history.record(table.tournament, Action.DEVICE_CHANGED, player=player, table=table, number=game.deal)


def _voters(people: Sequence[Seat], deal: int) -> list[int]:
    """Someone who has left the seat to the bot is not asked, unless that could be a way to silence them."""
    present = [
        seat
        for seat in people
        if seat.bot_since is None or (seat.bot_since == deal and (seat.player is None or seat.player.last_device))
    ]
    return [seat.number for seat in present or people]
