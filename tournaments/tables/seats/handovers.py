"""Decides which of a player's devices holds their seat in an online game, and who must agree before it moves.

Only the device that holds a seat is shown its hand, so nobody can borrow a link to look at one unnoticed.
Call these with the game locked, apart from `open_seat`.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games import log
from games.models import Game
from games.services import lock_game
from tournaments.clubs import access
from tournaments.clubs.members.signing_out import note_shown, shown_to
from tournaments.common import history, limits, live
from tournaments.common.history import Action
from tournaments.common.visitors import Visitor
from tournaments.models import Handover, HistoryEntry, Player, Seat, SignIn, Table
from tournaments.tables.play.selectors import TableDetail, get_table, seats_at

State = Handover.State


def open_table(*, table: Table, visitor: Visitor, unattended: bool = False) -> TableDetail:
    """Return what the visitor may see of a table, first giving their device the seat if it is there for the taking.

    A page that fetches itself is `unattended`: it may have been left open on a laptop at home.
    """
    detail = get_table(visitor, table)
    if detail.elsewhere and open_seat(table=table, visitor=visitor, unattended=unattended):
        return get_table(visitor, table)
    if detail.unopened and (seat := visitor.seat_among(seats := seats_at(table))) and _people(seats, but=seat):
        return replace(detail, needs_consent=not is_entitled(table, detail.game, seat, visitor.device))
    return detail


def open_seat(*, table: Table, visitor: Visitor, unattended: bool = False) -> bool:
    """Give the visitor's device their seat if that needs no consent and disturbs no other device. Say if it has it."""
    if table.kind == Table.Kind.PRACTICE:
        return not unattended and _resume_practice(table, visitor)
    if table.kind == Table.Kind.DAILY:
        return not unattended and _resume_daily(table, visitor)
    # First with no lock, since a device that only watches asks again after every move.
    if not _seat_to_open(table, table.started_game, visitor, unattended):
        return False
    with transaction.atomic():
        game = lock_game(table.started_game_id)
        seat = _seat_to_open(table, game, visitor, unattended)
        # Another request from this device may have got here first.
        if seat and visitor.holds(seat.device):
            return True
        if seat is None or not is_entitled(table, game, seat, visitor.device):
            return False
        hand_over(table, seat.number, visitor.device)
    return True


def _resume_practice(table: Table, visitor: Visitor) -> bool:
    if not table.owners.filter(pk__in=access.players_on(visitor)).exists():
        return False
    table.seats.exclude(guest="").update(guest=visitor.device)
    live.notify(table)
    return True


def _resume_daily(table: Table, visitor: Visitor) -> bool:
    if not table.seats.filter(player__in=access.players_on(visitor)).update(holder=visitor.device):
        return False
    live.notify(table)
    return True


def _seat_to_open(table: Table, game: Game, visitor: Visitor, unattended: bool) -> Seat | None:
    """Return the visitor's seat, if opening the table would take it from no other device that is playing it."""
    seat = visitor.seat_among(seats_at(table))
    if seat is None or seat.player is None:
        return None
    if visitor.holds(seat.device):
        return seat
    handover = seat.handover_in(game.deal)
    if handover and handover.tentative and handover.device not in seat.movers and visitor.holds(handover.holder):
        return seat
    if seat.device and seat.last_entitled_in(game.deal):
        return None
    return None if unattended and len(seat.player.devices) > 1 and not _has_just_played(seat, visitor) else seat


def _has_just_played(seat: Seat, visitor: Visitor) -> bool:
    """Return whether the player made moves on this device in their last game, and that has only just ended."""
    since = timezone.now() - timedelta(minutes=limits.BETWEEN_GAMES_MINUTES)
    recent = Seat.objects.filter(player=seat.player_id, table__game__finished_at__gte=since)
    last = recent.order_by("table__game__finished_at").last()
    return last is not None and visitor.holds(last.holder) and last.holder in last.movers


def is_entitled(table: Table, game: Game, seat: Seat, device: str) -> bool:
    """Return whether a device may have a seat's hand in progress with nobody's consent.

    It may if it is the last that was entitled to the hand, or the first to come for it. It never may if it has seen
    another hand of the same deal.
    """
    if not game.has_hands:
        return False
    if device != seat.last_entitled_in(game.deal) and not _comes_first(game, seat, device):
        return False
    rivals = [*_people(seats_at(table), but=seat), *_held_elsewhere(table, device)]
    return device not in _devices_shown(rivals, game.deal)


def _comes_first(game: Game, seat: Seat, device: str) -> bool:
    """Return whether no device has seen a member's hand, and there is no cause to think this one a borrower's."""
    earlier = seat.last_entitled_in(game.deal)
    if seat.player is None or shown_to(seat, game) or (earlier and seat.withheld_in(game.deal)):
        return False
    dealt_at = _dealt_at(game)
    substitutions = HistoryEntry.objects.filter(table=seat.table_id, action=Action.SEAT_TAKEN, at__gte=dealt_at)
    if seat.left_id and substitutions.exists():
        return False
    if _signed_in_by(seat.player, device, dealt_at):
        return True
    # While the table is still waiting for someone's first move, their first sign-in asks nobody.
    if not (seat.player.first_signed_in_at and _signed_in_by(seat.player, device, seat.player.first_signed_in_at)):
        return False
    moved = game.events.filter(seat=seat.number).exclude(type="contract", by_bot=True)
    return not (earlier or seat.bot or seat.left_id or moved.exists())


def _dealt_at(game: Game) -> datetime:
    return game.events.values_list("at", flat=True).get(seq=game.deal_seq)


def _signed_in_by(player: Player, device: str, moment: datetime) -> bool:
    return player.sign_ins.active().filter(device=device, started_at__lte=moment).exists()


def hand_over(table: Table, number: int, device: str, blind: bool = False, tentative: bool = False) -> None:
    """Move a seat to a device, and keep the hand in progress from it unless it is entitled to that.

    The others are asked to agree. With `blind` nobody is asked, and the bot finishes the deal.
    For a guest, the caller then stores the new device.
    """
    game, seats = lock_game(table.started_game_id), seats_at(table)
    seat = seats[number]
    # With real cards there is no hand to guard.
    if not game.has_hands:
        return
    holder, people, known = seat.last_entitled_in(game.deal), _people(seats, but=seat), own_devices(seat)
    entitled = is_entitled(table, game, seat, device)
    on_time = seat.player and not seat.holder and _signed_in_by(seat.player, device, _dealt_at(game))
    if not (entitled and on_time):
        strangers = note_shown(seat, game) - known - {device}
        if strangers and (entitled or not people or _is_void(game)):
            strangers = set()
        # Someone who signed in before the deal is no newcomer, even if they have yet to open the table.
        newcomer = (
            holder not in known and seat.handovers.filter(device=holder).exists() if holder else _is_new(seat, game)
        )
        asked = Handover(
            device=device, holder=holder, strangers=sorted(strangers), newcomer=newcomer, tentative=tentative
        )
        _ask(seat, people, game.deal, asked, entitled)
        if blind and not entitled:
            seat.handovers.filter(deal=game.deal, device=device).update(state=State.REFUSED, waiting_for=[])
        action = Action.DEVICE_CHANGED if seat.last_device or not newcomer else Action.ARRIVED
        history.record(table.tournament, action, None, seat.player, table=table, number=game.deal)
    if seat.player:
        seat.holder = device
        seat.save(update_fields=["holder"])
    if seat.handover_id or (seat.player and len(seat.player.devices) > 1):
        live.notify(table)


def _is_new(seat: Seat, game: Game) -> bool:
    """Return whether the seat's player had never signed in when the cards were dealt."""
    return not (seat.player and (first := seat.player.first_signed_in_at) and first <= _dealt_at(game))


def own_devices(seat: Seat) -> set[str]:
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
    had = Q(holder=device) | Q(handovers__device=device) | Q(handovers__holder=device)
    return [*Seat.objects.filter(had, table__round=table.round_id).exclude(table=table)] if table.duplicate else []


def hand_to_substitute(table: Table, seat: Seat, player: Player) -> None:
    """Ask the others at the table to agree before a substitute is given the hand in progress.

    Otherwise an organizer could seat a friend just to look at the hand. The question is about the device that the
    substitute used last; any other must ask for itself.
    """
    game = lock_game(table.started_game_id)
    latest = player.sign_ins.active().latest_used_first().values_list("device", flat=True).first()
    seat.handover, seat.holder = None, latest if latest and game.has_hands else ""
    seat.save(update_fields=["handover", "holder"])
    # Someone who is not signed in is asked about when they are.
    if seat.holder:
        asked = Handover(device=seat.holder, newcomer=True)
        _ask(seat, _people(seats_at(table), but=seat), game.deal, asked, entitled=False)
    live.notify(table)


def _people(seats: Sequence[Seat], but: Seat) -> list[Seat]:
    return [seat for seat in seats if (seat.player or seat.guest) and seat != but]


def _ask(seat: Seat, people: Sequence[Seat], deal: int, handover: Handover, entitled: bool) -> None:
    """Save a new handover of the seat, with those who must agree to it."""
    free = entitled or not people
    # Everyone who has ever signed in is asked, so that neither the bot nor revoking a link silences them.
    voters = [other for other in people if _devices_at(other, deal) - {*handover.strangers}] or people
    handover.seat, handover.deal, handover.state = seat, deal, State.AGREED if free else State.ASKED
    handover.waiting_for = [] if free else [voter.number for voter in voters]
    handover.save()
    seat.handover = handover
    seat.save(update_fields=["handover"])


def _devices_at(seat: Seat, deal: int) -> set[str]:
    """Return the devices that a seat's player is known to have used."""
    handover = seat.handover_in(deal)
    sign_ins = SignIn.objects.filter(player=seat.player_id).exclude(reason=SignIn.Reason.BORROWED)
    return {seat.last_device, handover.holder if handover else "", *sign_ins.values_list("device", flat=True)} - {""}


def _devices_shown(seats: Sequence[Seat], deal: int) -> set[str]:
    """Return every device that may have seen one of these seats' hands in this deal."""
    handovers = Handover.objects.filter(seat__in=seats, deal=deal)
    return {
        *(seat.last_device for seat in seats if not seat.withheld_in(deal)),
        *(handover.holder for handover in handovers),
        *(handover.device for handover in handovers if handover.state == State.AGREED),
    }
