"""Importing a roster. The file stays in the browser's form, and is sent again with each change to the preview."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy

from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.forms import names_field
from tournaments.common.web.responses import posted
from tournaments.competition.pages import preview_question
from tournaments.exchange.forms import sheet_field
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.parsers.roster import ROLES, find_layout, read_people
from tournaments.exchange.rosters.services import import_roster
from tournaments.exchange.uploads import Upload
from tournaments.exchange.views import preview_or_save
from tournaments.models import Club, Tournament


class RosterForm(forms.Form):
    file = sheet_field(required=False)
    text = names_field(gettext_lazy("Or paste names, or cells from a spreadsheet"), 5, required=False)


def for_club(request: HttpRequest, slug: str) -> HttpResponse:
    """Preview or import a roster into a club."""
    return _import(request, access.organized_club(visitor_of(request), slug), None)


def for_tournament(request: HttpRequest, key: str) -> HttpResponse:
    """Preview or import a roster into a tournament and its club."""
    tournament = access.organized_tournament(visitor_of(request), key)
    return _import(request, tournament.club, tournament)


def _import(request: HttpRequest, club: Club, tournament: Tournament | None) -> HttpResponse:
    form, sent = RosterForm(posted(request), request.FILES or None), request.POST
    shown: dict[str, Any] = {"layout": None, "imported": None, "error": None, "upload": None}

    def show(**outcome: Any) -> HttpResponse:
        context = {**shown, **outcome, "question": preview_question(tournament) if tournament else ""}
        return club_page(request, "roster", club, form=form, tournament=tournament, roles=ROLES, **context)

    if not (form.is_valid() and ((file := form.cleaned_data["file"]) or form.cleaned_data["text"].strip())):
        return show()
    upload = shown["upload"] = Upload(read_file(file) if file else form.cleaned_data["text"].encode(), sent)
    # The columns were not shown while the encoding was in question.
    seen = upload.seen and "role" in sent
    same = shown["same"] = [line for each in sent.getlist("same") if seen and (line := whole_number(each))]

    def run(dry_run: bool) -> object:
        roles, header = (sent.getlist("role"), "header" in sent) if seen else (None, None)
        encoding, pairs = upload.encoding if file else "utf-8", tournament.partners if tournament else None
        layout = shown["layout"] = find_layout(upload.data, roles, header, encoding, pairs)
        people, by = read_people(layout._replace(guess=None)), visitor_of(request).account
        return import_roster(club=club, people=people, by=by, tournament=tournament, same=same, dry_run=dry_run)

    onward = reverse("entrants", args=[tournament.key]) if tournament else reverse("members", args=[club.slug])
    return preview_or_save(request, run, show, seen and "save" in sent, onward)
