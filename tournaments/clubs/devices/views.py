"""The page that lists a member's devices, and its buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.devices import services
from tournaments.clubs.devices.selectors import devices_of
from tournaments.common import limits
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, page
from tournaments.models import Player


def index(request: HttpRequest, player_id: int) -> HttpResponse:
    """List a member's devices, for them or an organizer."""
    visitor = visitor_of(request)
    player = access.own_or_organized_player(visitor, player_id)
    return page(request, "clubs/devices", player=player, devices=devices_of(player, visitor), most=limits.DEVICES)


@action
def sign_out(request: HttpRequest, player_id: int, device_id: int) -> HttpResponse:
    visitor = visitor_of(request)
    player = access.own_or_organized_player(visitor, player_id)
    services.sign_out_device(player=player, device_id=device_id, visitor=visitor)
    return _back(request, player)


@action
def sign_out_others(request: HttpRequest, player_id: int) -> HttpResponse:
    visitor = visitor_of(request)
    player = access.own_or_organized_player(visitor, player_id)
    services.sign_out_others(player=player, visitor=visitor)
    return _back(request, player)


def _back(request: HttpRequest, player: Player) -> HttpResponse:
    """Return to the list, unless the visitor has just signed out of it."""
    messages.success(request, _("Signed out."))
    visitor = visitor_of(request)
    if access.organizes(visitor, player.club_id) or access.players_on(visitor).filter(pk=player.pk).exists():
        return redirect("devices", player.pk)
    return redirect("home")
