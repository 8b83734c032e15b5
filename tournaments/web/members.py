"""An organizer's pages for the club's members."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournaments import access
from tournaments.names import name_key
from tournaments.services import devices, members
from tournaments.web.clubs import club_page
from tournaments.web.forms import MemberForm
from tournaments.web.replies import action, paged, posted, refusals_on
from tournaments.web.visiting import needs_device, visitor_of


def index(request: HttpRequest, slug: str) -> HttpResponse:
    club = access.organized_club(visitor_of(request), slug)
    search = request.GET.get("q", "").replace("\0", "")[:100]
    players = club.players.filter(name_key__contains=name_key(search))
    return club_page(request, "members", club, players=paged(request, players), search=search)


@needs_device
def edit(request: HttpRequest, player_id: int) -> HttpResponse:
    player = access.organized_player(visitor_of(request), player_id)
    form = MemberForm(posted(request), initial={"name": player.name})
    if form.is_valid():
        with refusals_on(form):
            members.rename(player=player, name=form.cleaned_data["name"])
            messages.success(request, "Renamed, in past results too.")
            return redirect("member", player.pk)
    return club_page(request, "member", player.club, player=player, form=form, links=player.links.count())


@action
def revoke(request: HttpRequest, player_id: int) -> None:
    members.revoke_links(player=access.organized_player(visitor_of(request), player_id))
    messages.success(request, "Their links no longer work, and their device is signed out.")


@action
def delete(request: HttpRequest, player_id: int) -> HttpResponse:
    player = access.organized_player(visitor_of(request), player_id)
    members.delete_member(player=player)
    return redirect("members", player.club.slug)


@needs_device
@action
def play_as(request: HttpRequest, player_id: int) -> None:
    """The same as opening their personal link, with the same safeguards."""
    visitor = visitor_of(request)
    devices.claim(player=access.organized_player(visitor, player_id), device=visitor.device)
    messages.success(request, "You play on this device. Your table will appear on the desk and the home page.")
