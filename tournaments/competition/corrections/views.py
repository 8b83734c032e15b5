"""Pages for listing corrections, and for making one in two steps: choose the change, then confirm it with a reason."""

from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.errors import Conflict
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import page, paged, posted, refusals_on
from tournaments.competition.corrections import services
from tournaments.competition.corrections.forms import CorrectionForm, ReasonForm, forms_for
from tournaments.competition.pages import tournament_page
from tournaments.models import Correction, Table
from tournaments.tables.play.corrections import corrections_of, get_corrections
from tournaments.tables.play.selectors import seats_at
from tournaments.tokens import new_token


def correct(request: HttpRequest, key: str) -> HttpResponse:
    """Show a table's correction forms, and pass a valid one on to the confirmation step."""
    visitor = visitor_of(request)
    table = access.scored_table(visitor, key)
    access.require_table_manager(visitor, table)
    seats = seats_at(table)
    offered = forms_for(table, table.started_game, seats, posted(request))
    form = next((form for form in offered if form.is_bound), None)
    if form is None and request.method == "POST":
        messages.error(request, _("The table has moved on, and that can no longer be done."))
    if form and form.is_valid():
        with refusals_on(form):
            return _confirm(request, table, form)
    table.refresh_from_db()
    made = get_corrections(corrections_of(table))
    return _page(request, "correct", table, seats=seats, offered=offered, corrections=made)


def _confirm(request: HttpRequest, table: Table, form: CorrectionForm) -> HttpResponse:
    """Apply the correction if the organizer has seen its current consequences, and otherwise show them."""
    by, change, why = visitor_of(request).account, form.change(table), ReasonForm(posted(request, "apply"))
    if why.is_valid():
        try:
            seen = replace(change, made=why.cleaned_data.pop("made"))
            services.correct(table=table, by=by, change=seen, **why.cleaned_data)
            messages.success(request, _("Corrected."))
            return redirect("desk", table.tournament.key) if table.tournament else redirect("pad", table.key)
        except Conflict as error:
            if error.code != "overtaken":
                raise
            messages.error(request, str(error))
    if not why.errors:
        reason = request.POST.get("reason", _("Scored on paper") if form.kind == Correction.Kind.TOTALS else "")
        why = ReasonForm(initial={"reason": reason, "request_id": new_token(), "made": table.corrections.count()})
    found = services.correct(table=table, by=by, change=change, dry_run=True)
    table.refresh_from_db()
    # A tally's table asks for short names, but a correction is no place to guess who is meant.
    seats = [SimpleNamespace(number=seat.number, name=seat.name, short=seat.name) for seat in seats_at(table)]
    return _page(request, "consequences", table, form=form, change=change, why=why, found=found, seats=seats)


def _page(request: HttpRequest, template: str, table: Table, **context: Any) -> HttpResponse:
    """Render a template from `tournaments/` among the tournament's pages, or a kitchen table's among its club's."""
    if table.tournament:
        return tournament_page(request, template, table.tournament, table=table, **context)
    within = {"tournament": None, "club": table.club, "organizer": True, "member": True}
    return page(request, f"tournaments/{template}", 200, table=table, **within, **context)


def index(request: HttpRequest, key: str) -> HttpResponse:
    """List a tournament's corrections."""
    tournament = access.tournament(visitor_of(request), key)
    rows = paged(request, corrections_of(tournament))
    return tournament_page(request, "corrections", tournament, rows=rows, corrections=get_corrections(rows))
