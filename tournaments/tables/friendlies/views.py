"""Pages for games outside tournaments: practice, and a friendly table while its seats fill."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from engine.translation import gettext as _
from games.variants import DEFAULT_GAME
from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.address import only_this_computer
from tournaments.common.web.cookies import needs_device, requester_of, visitor_of
from tournaments.common.web.responses import action, go_to, page, paged, posted, refusals_on
from tournaments.competition.rules.selectors import get_rules
from tournaments.tables.friendlies import hosts, leaving, rematches, services
from tournaments.tables.friendlies.forms import FriendlyForm, PracticeForm, RatableForm, SittingForm
from tournaments.tables.friendlies.practice import start_practice
from tournaments.tables.friendlies.selectors import get_lobby
from tournaments.tables.rules.forms import GameForm
from tournaments.tables.selectors import games_of


@needs_device
def practice(request: HttpRequest) -> HttpResponse:
    """Show the form for a practice game, and start the game when it is submitted."""
    form = PracticeForm(posted(request), initial={"game": request.GET.get("game", DEFAULT_GAME)})
    if form.is_valid():
        with refusals_on(form):
            device = visitor_of(request).device
            return redirect(start_practice(device=device, by=requester_of(request), **form.cleaned_data))
    return page(request, "home/practice", form=form)


def index(request: HttpRequest, slug: str) -> HttpResponse:
    """List a club's friendly and imported games."""
    club = access.own_club(visitor_of(request), slug)
    return club_page(request, "games", club, tables=paged(request, games_of(club), 50))


@needs_device
def create(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the form for a friendly table, and open the table when it is submitted."""
    visitor = visitor_of(request)
    club = access.own_club(visitor, slug)
    is_member = access.players_on(visitor).filter(club=club).exists()
    form = (FriendlyForm if not is_member else RatableForm if club.rated_games else GameForm)(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(services.open_table(club=club, visitor=visitor, **form.cleaned_data))
    return club_page(request, "new_friendly", club, form=form)


@needs_device
def lobby(request: HttpRequest, key: str) -> HttpResponse:
    """Show a friendly table's seats and let the visitor take one. Once the game starts, redirect to it."""
    visitor = visitor_of(request)
    table = access.friendly_table(visitor, key)
    detail = get_lobby(visitor, table)
    form = SittingForm(posted(request), initial={"name": detail.invited.label if detail.invited else ""})
    if form.is_valid():
        with refusals_on(form):
            services.sit_down(table=table, visitor=visitor, **form.cleaned_data)
            return redirect(table)
    if table.game_id is None:
        rules = get_rules(detail.rules, [len(detail.seats)])
        return page(request, "table/lobby", detail=detail, rules=rules, form=form, loopback=only_this_computer())
    if form.errors:
        messages.error(request, _("The last seat has just been taken, so you are watching."))
    return go_to(request, table.get_absolute_url())


@action
def seat_bot(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.friendly_table(visitor, key)
    services.seat_bot(table=table, number=number, visitor=visitor)
    return redirect(table)


@action
def clear_seat(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.friendly_table(visitor, key)
    services.clear_seat(table=table, number=number, visitor=visitor)
    return redirect(table if table.pk else "home")


@action
def make_unrated(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    services.make_unrated(table=access.friendly_table(visitor, key), visitor=visitor)


@action
def ask_to_host(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    hosts.ask_to_host(table=access.friendly_table(visitor, key), visitor=visitor)


@action
def rematch(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    again = rematches.rematch(table=access.table(visitor, key), visitor=visitor, by=requester_of(request))
    return go_to(request, again.get_absolute_url())


@action
def leave(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    leaving.leave(table=access.friendly_table(visitor, key), visitor=visitor)
    return go_to(request, reverse("home"))


@action
def vote_to_end(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    leaving.vote_to_end(table=access.table(visitor, key), visitor=visitor, agree="agree" in request.POST)
