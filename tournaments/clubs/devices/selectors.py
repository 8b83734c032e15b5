"""Reads a member's devices, with names that their owner will recognize."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from ua_parser import parse

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.members.signing_out import running_seats
from tournaments.common import limits
from tournaments.common.visitors import Visitor
from tournaments.models import Player, SignIn

# Where the parser's name is not the one that people know.
_NAMES = {
    "Mac OS X": "Mac",
    "Chrome OS": "Chromebook",
    "Mobile Safari": "Safari",
    "Chrome Mobile": "Chrome",
    "Chrome Mobile iOS": "Chrome",
    "HeadlessChrome": "Chrome",
    "Edge Mobile": "Edge",
    "Firefox Mobile": "Firefox",
    "Firefox iOS": "Firefox",
    "Opera Mobile": "Opera",
}
_LABEL_PART = 40


class DeviceDetail(NamedTuple):
    """One of a member's devices, as one visitor sees it."""

    id: int
    label: str
    used_at: datetime | None
    # It is the visitor's own.
    current: bool
    # It holds the member's seat in an online game that is being played.
    playing: bool


def devices_of(player: Player, visitor: Visitor) -> list[DeviceDetail]:
    """Return the devices on which a player is signed in: the visitor's own, then the rest, latest used first."""
    playing = {seat.holder for seat in running_seats(player) if seat.table.started_game.has_hands}
    found = [
        DeviceDetail(each.pk, label_of(each), each.used_at, visitor.holds(each.device), each.device in playing)
        for each in player.sign_ins.active().latest_used_first()
    ]
    return sorted(found, key=lambda each: not each.current)


def label_of(sign_in: SignIn) -> str:
    """Name a device, such as "iPhone, Safari"."""
    found = parse(sign_in.user_agent)
    system, program = found.os.family if found.os else "", found.user_agent.family if found.user_agent else ""
    if found.device and found.device.family in ("iPhone", "iPad"):
        system = found.device.family
    if "WebView" in program:
        program = _("an app’s browser")
    parts = [_NAMES.get(each, each)[:_LABEL_PART] for each in (system, program) if each]
    if sign_in.user_agent and not sign_in.browser:
        parts.insert(0, _("A program"))
    return _(", ").join(parts) or _("Unknown device")


def unexpected_sign_outs(visitor: Visitor) -> list[SignIn]:
    """Return this device's recent sign-outs that were not made on it, in clubs where it is now nobody."""
    if not visitor.device:
        return []
    since = timezone.now() - timedelta(days=limits.SIGNED_OUT_NOTICE_DAYS)
    found = SignIn.objects.ended().filter(device=visitor.device, ended_at__gt=since)
    found = found.exclude(reason__in=(SignIn.Reason.ASKED, SignIn.Reason.REPLACED, SignIn.Reason.MOVED))
    return list(found.exclude(player__club__in=access.players_on(visitor).values("club")))
