"""Personal links: printing them, and signing in with one."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.members import services, signing_out
from tournaments.clubs.views import club_page
from tournaments.common.address import only_this_computer
from tournaments.common.errors import Refused
from tournaments.common.visitors import address_of
from tournaments.common.web.cookies import needs_device, visitor_of
from tournaments.common.web.qr import qr_code
from tournaments.common.web.responses import action, page, paged, refusal_page
from tournaments.competition.group_links.panel import Panel
from tournaments.competition.group_links.selectors import link_of
from tournaments.competition.pages import tournament_page
from tournaments.competition.registration.selectors import registration_link, too_late
from tournaments.competition.selectors import players_in
from tournaments.models import Player, SignIn
from tournaments.tables.seats import devices


@needs_device
def claim(request: HttpRequest, token: str) -> HttpResponse:
    """Show a personal link's page, and on POST sign this device in as its player.

    Only the button signs in, so a chat app's preview of the link does nothing.
    """
    try:
        player = services.player_for_link(token, address_of(request))
    except Refused as error:
        return refusal_page(request, _("This link is not valid"), error)
    visitor = visitor_of(request)
    if request.method == "POST":
        try:
            devices.claim(player=player, device=visitor.device)
        except Refused as error:
            return refusal_page(request, _("Not on this device"), error)
    elif not visitor.signed_in_as(player):
        current = access.players_on(visitor).filter(club=player.club).first()
        return page(request, "accounts/claim", player=player, current=current)
    return redirect(landing_page(player))


def landing_page(player: Player) -> str:
    """Return where a player goes on signing in: their table if they are playing, or else the home page."""
    seat = signing_out.running_seats(player).filter(table__tournament__discarded_at=None).last()
    return seat.table.get_absolute_url() if seat else "/"


@action
def sign_out(request: HttpRequest, player_id: int) -> None:
    visitor = visitor_of(request)
    player = get_object_or_404(access.players_on(visitor), pk=player_id)
    signing_out.sign_out(player=player, devices=[visitor.device], reason=SignIn.Reason.ASKED)


def for_tournament(request: HttpRequest, key: str) -> HttpResponse:
    """Show a tournament's links, and on POST make printable personal links for a page of its players."""
    tournament = access.organized_tournament(visitor_of(request), key)
    players = paged(request, players_in(tournament), 120)
    joining = registration_link(tournament)
    return tournament_page(
        request,
        "links",
        tournament,
        players=players,
        panel=Panel(link_of(tournament)),
        joining=joining,
        too_late=too_late(tournament),
        joining_qr=joining and qr_code(joining),
        **_cards(request, list(players)),
    )


def for_member(request: HttpRequest, player_id: int) -> HttpResponse:
    """Show the page for a member's personal link, and on POST make a new link."""
    player = access.organized_player(visitor_of(request), player_id)
    return club_page(request, "link", player.club, player=player, **_cards(request, [player]))


def _cards(request: HttpRequest, players: Sequence[Player]) -> dict[str, Any]:
    """Return the template context for printable cards, each with a player's new link and its QR code.

    Links are stored hashed, so showing one means making one, which only a POST does.
    """
    links = services.issue_links(players=players, by=visitor_of(request).account) if request.method == "POST" else []
    cards = [(player, link, qr_code(link)) for player, link in zip(players, links, strict=False)]
    return {"cards": cards, "loopback": only_this_computer()}
