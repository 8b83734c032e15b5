"""Views for the home page, the list of a player's games, and the strip that calls them to their table."""

from django.http import HttpRequest, HttpResponse

from tournaments.clubs import access
from tournaments.clubs.devices.selectors import unexpected_sign_outs
from tournaments.clubs.hosting import selectors as hosting
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import page, paged
from tournaments.competition.group_links.selectors import links_with_requests, waiting_request
from tournaments.competition.home.selectors import agenda_of
from tournaments.models import Account, Club, Table, Tournament
from tournaments.tables.daily.selectors import get_today
from tournaments.tables.friendlies.selectors import open_tables
from tournaments.tables.kitchen import selectors as kitchen
from tournaments.tables.retries.selectors import mistakes_of, unsolved
from tournaments.tables.seats.calls import calls_for
from tournaments.tables.selectors import tables_held_by


def show(request: HttpRequest) -> HttpResponse:
    """Render the home page: what to do now for a player, their clubs for an organizer, the demo for a stranger."""
    visitor = visitor_of(request)
    players = list(access.mark_members(access.players_on(visitor)).select_related("club").prefetch_related("ratings"))
    agenda = agenda_of(players)
    tables = tables_held_by(visitor)
    tournaments = access.listed_tournaments(visitor).prefetch_related("stages")
    clubs, being_scored = access.organized_clubs(visitor), list(kitchen.being_scored(visitor)[:2])
    organized = Tournament.objects.filter(club__in=clubs, club__demo=False, discarded_at=None)
    # The sample club is for those who have nothing of their own to look at yet.
    settled_in = any(not player.club.demo for player in players) or organized.exists()
    demo = None if settled_in else Club.objects.filter(demo=True, published=True).first()
    running = organized.filter(published_at=None).order_by("-pk").first()
    # Those that have a panel need no line in the list, unless it is an organizer's way to their desk.
    shown = [item.tournament.pk for item in agenda if not visitor.account] + ([running.pk] if running else [])
    topics = [*players, *(player.club for player in players), *(item.tournament for item in agenda), *being_scored]
    if asked := waiting_request(visitor):
        topics += [asked, asked.link]
    return page(
        request,
        "home/home",
        players=players,
        signed_out=unexpected_sign_outs(visitor),
        agenda=agenda,
        playing=tables.filter(tournament__isnull=False, game__finished_at=None),
        casual=tables.filter(tournament=None, game__finished_at=None).exclude(
            pk__in=[each.pk for each in being_scored]
        )[:5],
        unconfirmed=tables.filter(tournament__isnull=False, verdict=Table.Confirmation.UNCONFIRMED)[:3],
        being_scored=being_scored,
        to_confirm=kitchen.to_confirm(visitor)[:3] if players else [],
        to_settle=kitchen.calling(clubs)[:5],
        open_tables=open_tables(visitor),
        daily_deals=[get_today(visitor, player.club) for player in players if vars(player)["member"]],
        to_retry=unsolved(mistakes_of(visitor)).count() if visitor.device else 0,
        past=tables.exclude(game__finished_at=None)[:5],
        topics=[*topics, visitor.account] if visitor.account else topics,
        clubs=clubs,
        asked=asked,
        links_with_requests=links_with_requests(clubs) if visitor.account else [],
        running=running,
        tournaments=tournaments.filter(club__demo=False).exclude(pk__in=shown)[:10],
        demo=demo,
        samples=[(each, each.tables.last()) for each in tournaments.filter(club=demo)] if demo else [],
        may_create_club=hosting.may_create_club(visitor.account),
        clubs_on_trial=hosting.awaiting_approval(visitor.account),
        unclaimed=not Account.objects.exists(),
    )


def games(request: HttpRequest) -> HttpResponse:
    """List the games in which the visitor has a seat."""
    return page(request, "home/games", tables=paged(request, tables_held_by(visitor_of(request)), 50))


def calls(request: HttpRequest) -> HttpResponse:
    """Render the strip that calls a player to their table, for the page that keeps it current."""
    at, replaying = whole_number(request.GET.get("at")), whole_number(request.GET.get("replaying"))
    return page(request, "parts/calls", at=at, replaying=replaying, calls=calls_for(visitor_of(request), at, replaying))
