"""Games outside tournaments: practice, and a friendly table while its seats fill."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.words import say
from tournaments import access
from tournaments.services import friendlies
from tournaments.services.practice import start_practice
from tournaments.sights.lists import games_of
from tournaments.sights.lobby import see_lobby
from tournaments.sights.rules import see_rules
from tournaments.site.address import only_this_computer
from tournaments.web.clubs import club_page
from tournaments.web.forms import FriendlyForm, GameForm, PracticeForm, SittingForm
from tournaments.web.replies import action, from_htmx, page, paged, posted, refusals_on
from tournaments.web.visiting import needs_device, requester_of, visitor_of


@needs_device
def practice(request: HttpRequest) -> HttpResponse:
    form = PracticeForm(posted(request), initial={"game": request.GET.get("game", "trix")})
    if form.is_valid():
        with refusals_on(form):
            device = visitor_of(request).device
            return redirect(start_practice(device=device, by=requester_of(request), **form.cleaned_data))
    return page(request, "home/practice", form=form)


def index(request: HttpRequest, slug: str) -> HttpResponse:
    club = access.own_club(visitor_of(request), slug)
    return club_page(request, "games", club, tables=paged(request, games_of(club), 50))


@needs_device
def create(request: HttpRequest, slug: str) -> HttpResponse:
    visitor = visitor_of(request)
    club = access.own_club(visitor, slug)
    is_member = access.players_on(visitor).filter(club=club).exists()
    form = (GameForm if is_member else FriendlyForm)(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(friendlies.open_table(club=club, visitor=visitor, **form.cleaned_data))
    return club_page(request, "new_friendly", club, form=form)


@needs_device
def lobby(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.friendly_table(visitor, key)
    form = SittingForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            friendlies.sit_down(table=table, visitor=visitor, **form.cleaned_data)
            return redirect(table)
    if table.game_id is None:
        sight = see_lobby(visitor, table)
        rules = see_rules(sight.rules, [len(sight.seats)])
        return page(request, "table/lobby", sight=sight, rules=rules, form=form, loopback=only_this_computer())
    if form.errors:
        messages.error(request, say("The last seat has just been taken, so you are watching."))
    return HttpResponse(headers={"HX-Redirect": table.get_absolute_url()}) if from_htmx(request) else redirect(table)


@action
def seat_bot(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.friendly_table(visitor, key)
    friendlies.seat_bot(table=table, number=number, visitor=visitor)
    return redirect(table)


@action
def clear_seat(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.friendly_table(visitor, key)
    friendlies.clear_seat(table=table, number=number, visitor=visitor)
    return redirect(table if number else "home")
