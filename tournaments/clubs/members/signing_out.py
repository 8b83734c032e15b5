"""Signs players out of their devices, and notes which devices have had a hand that is still in play."""

from django.db import transaction
from django.db.models import QuerySet

from games.models import Game
from tournaments.common import live
from tournaments.models import Player, Seat
from tournaments.tokens import digest, new_token


@transaction.atomic
def sign_out(*, player: Player) -> None:
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    for seat in running_seats(player):
        note_shown(seat, seat.table.started_game, player.device)
        live.notify(seat.table)
    player.previous_device, player.device = player.last_device, ""
    player.save(update_fields=["device", "previous_device"])
    live.notify(player)


@transaction.atomic
def forget(*, device: str) -> None:
    """Sign a device out of every club, and out of its seats as a guest."""
    for player in Player.objects.filter(device=device):
        sign_out(player=player)
    Seat.objects.filter(guest=device, guest__gt="").update(guest=digest(new_token()))
    Seat.objects.filter(first_guest=device, first_guest__gt="").update(first_guest=digest(new_token()))


def running_seats(player: Player) -> QuerySet[Seat]:
    """Return a player's seats in games that have started and not finished."""
    seats = Seat.objects.filter(player=player, table__game__isnull=False, table__game__finished_at=None)
    return seats.select_related("table__tournament").order_by("table")


def note_shown(seat: Seat, game: Game, leaving: str) -> set[str]:
    """Remember the device that is leaving a seat, if it has the hand. Return all that have had this hand."""
    shown = set(seat.shown_to.get(str(game.deal_seq), ()))
    if leaving and game.has_hands and not seat.withheld_in(game.deal):
        shown.add(leaving)
        seat.shown_to = {str(game.deal_seq): sorted(shown)}
        seat.save(update_fields=["shown_to"])
    return shown
