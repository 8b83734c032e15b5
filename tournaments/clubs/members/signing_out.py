"""Signs players out of their devices, and notes which devices have had a hand that is still in play."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.services import lock_game
from tournaments.common import limits, live
from tournaments.common.locking import lock_club
from tournaments.models import Player, Seat, SignIn
from tournaments.tokens import digest, new_token


@transaction.atomic
def sign_out(*, player: Player, reason: SignIn.Reason, devices: Collection[str] | None = None) -> None:
    """Sign a player out of these devices, or out of all."""
    lock_club(player.club_id)
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    leaving = [each for each in player.devices if devices is None or each in devices]
    if not leaving:
        return
    for seat in running_seats(player):
        game = lock_game(seat.table.started_game_id)
        seat.refresh_from_db(fields=["holder", "handover", "shown_to"])
        if seat.holder in leaving:
            note_shown(seat, game)
        live.notify(seat.table)
    player.sign_ins.filter(device__in=leaving).update(ended_at=timezone.now(), reason=reason)
    SignIn.objects.filter(pk__in=[each.pk for each in player.sign_ins.ended()[limits.DEVICES :]]).delete()
    player.devices = [each for each in player.devices if each not in leaving]
    player.save(update_fields=["devices"])
    # Their practice games wait for another of their devices.
    Seat.objects.filter(table__owners=player, guest__in=leaving).update(guest=digest(new_token()))
    live.notify(player)


@transaction.atomic
def forget(*, device: str) -> None:
    """Sign a device out of every club, and out of its seats as a guest."""
    for sign_in in SignIn.objects.active().filter(device=device).order_by("player__club_id"):
        sign_out(player=sign_in.player, devices=[device], reason=SignIn.Reason.ASKED)
    Seat.objects.filter(guest=device, guest__gt="").update(guest=digest(new_token()))
    Seat.objects.filter(first_guest=device, first_guest__gt="").update(first_guest=digest(new_token()))


def running_seats(player: Player) -> QuerySet[Seat]:
    """Return a player's seats in games that have started and not finished, but for deals of the day, which can wait."""
    seats = Seat.objects.filter(player=player, table__game__isnull=False, table__game__finished_at=None)
    return seats.filter(table__daily=None).select_related("table__tournament").order_by("table")


def shown_to(seat: Seat, game: Game) -> set[str]:
    """Return the devices that have had a seat's hand in progress."""
    has_it = seat.device and game.has_hands and not seat.withheld_in(game.deal)
    return {*seat.shown_to.get(str(game.deal_seq), ()), *([seat.device] if has_it else [])}


def note_shown(seat: Seat, game: Game) -> set[str]:
    """Remember the device that is about to leave a seat, if it has the hand. Return all that have had this hand."""
    if shown := shown_to(seat, game):
        seat.shown_to = {str(game.deal_seq): sorted(shown)}
        seat.save(update_fields=["shown_to"])
    return shown
