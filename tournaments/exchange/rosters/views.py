"""The pages that import a roster into a club, or into one of its tournaments too."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy

from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.forms import names_field
from tournaments.common.web.responses import posted
from tournaments.competition.pages import preview_question
from tournaments.exchange.forms import SheetForm
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.layout import FileOptions
from tournaments.exchange.parsers.roster import ROLES
from tournaments.exchange.parsers.roster_layout import find_layout
from tournaments.exchange.rosters.services import import_roster, pairs_in
from tournaments.exchange.views import preview_or_save
from tournaments.models import Club, Tournament


class RosterForm(SheetForm):
    text = names_field(gettext_lazy("Or paste names, or cells from a spreadsheet"), 5, required=False)


def for_club(request: HttpRequest, slug: str) -> HttpResponse:
    """Preview or import a roster into a club."""
    return _import(request, access.organized_club(visitor_of(request), slug), None)


def for_tournament(request: HttpRequest, key: str) -> HttpResponse:
    """Preview or import a roster into a tournament and its club."""
    tournament = access.organized_tournament(visitor_of(request), key)
    return _import(request, tournament.club, tournament)


def _import(request: HttpRequest, club: Club, tournament: Tournament | None) -> HttpResponse:
    question = preview_question(tournament) if tournament else ""
    return preview_or_save(
        request,
        RosterForm(posted(request), request.FILES or None),
        lambda data, given: [find_layout(data, FileOptions.of(given), pairs_in(tournament))],
        lambda layouts, given, dry_run: import_roster(
            club=club,
            layout=layouts[0],
            by=visitor_of(request).account,
            tournament=tournament,
            answers=Answers.of(given),
            new_emails=given.get("new_email", ()),
            dry_run=dry_run,
        ),
        partial(club_page, request, "roster", club, tournament=tournament, roles=ROLES, question=question),
        lambda: reverse("entrants", args=[tournament.key]) if tournament else reverse("members", args=[club.slug]),
    )
