"""The page of a club's deals of the day, and the button that begins one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.dates import today_in
from tournaments.common.web.cookies import requester_of, visitor_of
from tournaments.common.web.responses import action, paged
from tournaments.tables.daily import services
from tournaments.tables.daily.selectors import get_days, get_today, plays_of


def index(request: HttpRequest, slug: str) -> HttpResponse:
    """Show today's deals, and those of earlier days that the visitor began."""
    visitor = visitor_of(request)
    club = access.own_club(visitor, slug)
    plays = paged(request, plays_of(visitor).filter(deal__club=club).exclude(deal__day=today_in(club.time_zone)), 20)
    return club_page(
        request,
        "daily",
        club,
        today=get_today(visitor, club),
        may_play=access.member_on(visitor, club.pk) is not None,
        plays=plays,
        earlier=get_days(plays),
    )


@action
def play(request: HttpRequest, slug: str, game: str) -> HttpResponse:
    visitor = visitor_of(request)
    table, __ = services.play(club=access.own_club(visitor, slug), game=game, visitor=visitor, by=requester_of(request))
    return redirect(table)
