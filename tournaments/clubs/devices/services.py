"""Adding a device to a member's, and signing theirs out at their own or an organizer's request."""

from django.shortcuts import get_object_or_404
from django.utils import timezone

from tournaments.clubs.members import signing_out
from tournaments.common import limits, live
from tournaments.common.visitors import Visitor
from tournaments.models import Player, SignIn, Table


def add_device(player: Player, device: str, **details: object) -> None:
    """Record that a player is signed in on a device. Call it with the club locked.

    At the limit, the device unused for longest makes room, but not one that is in a game.
    """
    active = player.sign_ins.active().latest_used_first().values_list("device", flat=True)
    if len(active) >= limits.DEVICES:
        playing = {seat.holder for seat in signing_out.running_seats(player)}
        spare = sorted(active, key=lambda each: each not in playing)[limits.DEVICES - 1 :]
        signing_out.sign_out(player=player, devices=spare, reason=SignIn.Reason.TOO_MANY)
    now = timezone.now()
    fresh = {"started_at": now, "used_at": now, "ended_at": None, "reason": "", **details}
    player.sign_ins.update_or_create(device=device, defaults=fresh)
    player.devices = list(player.sign_ins.active().values_list("device", flat=True))
    player.first_signed_in_at = player.first_signed_in_at or now
    player.save(update_fields=["devices", "first_signed_in_at"])
    # What was practised here before signing in is theirs too.
    practised = Table.objects.practice().filter(seats__guest=device, seats__guest__gt="")
    player.practice_tables.add(*practised.exclude(owners__club=player.club_id).values_list("pk", flat=True))
    live.notify(player)


def move_devices(player: Player, into: Player) -> None:
    """Give a merged record's devices and practice games to the record that is kept. Call it with the club locked."""
    into.practice_tables.add(*player.practice_tables.all())
    for each in player.sign_ins.active():
        add_device(into, each.device, used_at=each.used_at, user_agent=each.user_agent, browser=each.browser)
    forget_devices(player)


def forget_devices(player: Player) -> None:
    """Delete all that is known of a player's devices."""
    player.sign_ins.all().delete()
    player.practice_tables.clear()
    player.devices, player.first_signed_in_at = [], None
    player.save(update_fields=["devices", "first_signed_in_at"])


def sign_out_device(*, player: Player, device_id: int, visitor: Visitor) -> None:
    """Sign out one of a player's devices, or raise 404. One that is signed out already stays so."""
    device = get_object_or_404(player.sign_ins, pk=device_id).device
    reason = SignIn.Reason.ASKED if visitor.holds(device) else _reason(player, visitor)
    signing_out.sign_out(player=player, devices=[device], reason=reason)


def sign_out_others(*, player: Player, visitor: Visitor) -> None:
    """Sign a player out of every device but the visitor's own. Their links go on working."""
    others = player.sign_ins.active().exclude(device=visitor.device).values_list("device", flat=True)
    signing_out.sign_out(player=player, devices=list(others), reason=_reason(player, visitor))


def _reason(player: Player, visitor: Visitor) -> SignIn.Reason:
    return SignIn.Reason.OTHER_DEVICE if visitor.signed_in_as(player) else SignIn.Reason.ORGANIZER
