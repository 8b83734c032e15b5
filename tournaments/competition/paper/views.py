"""The pages on which results are typed from paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.rules import by_side, resolve
from engine.translation import gettext as _
from games.variants import variant_of
from tournaments.clubs import access
from tournaments.common.errors import Refused
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import requester_of, visitor_of
from tournaments.common.web.responses import from_htmx, page, plain, posted, refusal_page, refusals_on
from tournaments.competition.paper import past, services
from tournaments.competition.paper.forms import PastGameForm, TotalsForm
from tournaments.tables.kitchen.views import seating_form
from tournaments.tables.play.selectors import get_table, seats_at


def result(request: HttpRequest, key: str) -> HttpResponse:
    """Show the boxes for a table's result, and take what was typed in them, here or on a card of a live page."""
    visitor = visitor_of(request)
    table = access.scored_table(visitor, key)
    seats = seats_at(table)
    try:
        services.require_scorer(visitor, table, seats)
    except Refused as error:
        return refusal_page(request, _("This code does not write now"), error)
    form = TotalsForm.of_table(table, seats, posted(request))
    if form.is_valid():
        with refusals_on(form):
            revision = whole_number(request.GET.get("revision"))
            services.enter_result(
                table=table, visitor=visitor, revision=revision, may_correct=False, **form.cleaned_data
            )
            return HttpResponse(status=204) if from_htmx(request) else redirect("pad", key)
    if form.errors and from_htmx(request):
        return plain(form.first_error, 400)
    asks_rival = bool(table.tournament_id or table.club_id) and not access.manages_table(visitor, table)
    return page(request, "table/paper", detail=get_table(visitor, table), seats=seats, form=form, asks_rival=asks_rival)


def past_game(request: HttpRequest, slug: str) -> HttpResponse:
    """Ask who played a past game and when, then ask for its totals. Nothing is stored until both are right."""
    visitor = visitor_of(request)
    club = access.own_club(visitor, slug)
    form, context = seating_form(request, club, PastGameForm)
    if form.is_valid() and "back" not in request.POST:
        table = {"club": club, "visitor": visitor, "day": form.cleaned_data.pop("date"), **form.cleaned_data}
        with refusals_on(form):
            past.check_past_game(**table)
            rules = resolve(table["game"], table["options"], len(form.names))
            totals = TotalsForm(
                posted(request, "total0"),
                names=[" / ".join(side) for side in by_side(form.names, rules.partners)],
                rules=rules,
                deal_count=len(variant_of(rules).hand_sizes(len(form.names))),
            )
            if totals.is_valid():
                with refusals_on(totals):
                    entered, __ = past.enter_past_game(by=requester_of(request), **table, **totals.cleaned_data)
                    return redirect("pad", entered.key)
            return page(request, "kitchen/past_totals", club=club, day=table["day"], rules=rules, form=totals)
    return page(request, "kitchen/past", form=form, **context)
