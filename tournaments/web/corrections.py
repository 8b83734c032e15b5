"""A director corrects a game in two steps: what to change, then its consequences and why."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournaments import access
from tournaments.models import Correction
from tournaments.services import corrections
from tournaments.sights.corrections import corrections_of, see_corrections
from tournaments.sights.table import seats_at
from tournaments.tokens import new_token
from tournaments.web.correction_forms import ReasonForm, forms_for
from tournaments.web.replies import paged, posted, refusals_on
from tournaments.web.tournament import tournament_page
from tournaments.web.visiting import visitor_of


def correct(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.scored_table(visitor, key)
    access.require_director(visitor, table)
    tournament, seats = table.of_tournament, seats_at(table)
    offered = forms_for(table, table.started_game, seats, posted(request))
    form = next((form for form in offered if form.is_bound), None)
    if form is None and request.method == "POST":
        messages.error(request, "The table has moved on, and that can no longer be done.")
    if form and form.is_valid():
        usual = "Scored on paper" if form.kind == Correction.Kind.TOTALS else ""
        why = ReasonForm(posted(request, "apply"), initial={"reason": usual, "request_id": new_token()})
        with refusals_on(form):
            how = why.cleaned_data if why.is_valid() else {"dry_run": True}
            found = corrections.correct(table=table, by=visitor.account, change=form.change(table), **how)
            if found is None or why.is_valid():
                messages.success(request, "Corrected.")
                return redirect("desk", tournament.key)
            table.refresh_from_db()
            return tournament_page(request, "consequences", tournament, table=table, form=form, why=why, found=found)
    table.refresh_from_db()
    made = see_corrections(corrections_of(table))
    return tournament_page(request, "correct", tournament, table=table, seats=seats, offered=offered, corrections=made)


def index(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.tournament(visitor_of(request), key)
    rows = paged(request, corrections_of(tournament))
    return tournament_page(request, "corrections", tournament, rows=rows, corrections=see_corrections(rows))
