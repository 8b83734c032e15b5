"""Adding a device to a member's, and signing theirs out at their own or an organizer's request."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from tournaments.clubs.members import signing_out
from tournaments.common import limits, live
from tournaments.common.visitors import Visitor
from tournaments.models import Player, SignIn, Table


def add_devices(players: Mapping[str, Player], **details: object) -> None:
    """Record that each of these devices is signed in as a different player of one club. Call it with the club locked.

    At the limit, the device unused for longest makes room, but not one that is in a game.
    """
    now, active = timezone.now(), SignIn.objects.active().filter(player__in=players.values())
    for player in Player.objects.filter(pk__in=_at_the_limit(active)):
        playing = {seat.holder for seat in signing_out.running_seats(player)}
        own = active.filter(player=player).latest_used_first().values_list("device", flat=True)
        spare = sorted(own, key=lambda each: each not in playing)[limits.DEVICES - 1 :]
        signing_out.sign_out(player=player, devices=spare, reason=SignIn.Reason.TOO_MANY)
    fresh = {"started_at": now, "used_at": now, "ended_at": None, "reason": "", **details}
    rows = [SignIn(player=player, device=device, **fresh) for device, player in players.items()]
    SignIn.objects.bulk_create(rows, update_conflicts=True, unique_fields=["device", "player"], update_fields=fresh)
    devices = defaultdict(list)
    for player_id, device in active.order_by("pk").values_list("player", "device"):
        devices[player_id].append(device)
    for player in players.values():
        player.devices, player.first_signed_in_at = devices[player.pk], player.first_signed_in_at or now
        live.notify(player)
    Player.objects.bulk_update(players.values(), ["devices", "first_signed_in_at"])
    # What was practised here before signing in is theirs too.
    practised = Table.objects.practice().filter(seats__guest__in=players, seats__guest__gt="")
    for table, device in practised.exclude(owners__club=rows[0].player.club_id).values_list("pk", "seats__guest"):
        players[device].practice_tables.add(table)


def _at_the_limit(active: QuerySet[SignIn]) -> QuerySet[SignIn, Any]:
    return active.values("player").alias(count=Count("pk")).filter(count__gte=limits.DEVICES).values("player")


def move_devices(player: Player, into: Player) -> None:
    """Give a merged record's devices and practice games to the record that is kept. Call it with the club locked."""
    into.practice_tables.add(*player.practice_tables.all())
    for each in player.sign_ins.active():
        add_devices({each.device: into}, used_at=each.used_at, user_agent=each.user_agent, browser=each.browser)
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
