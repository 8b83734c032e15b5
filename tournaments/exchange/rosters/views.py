"""The pages that import a roster into a club, or into one of its tournaments too."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy

from tournaments.clubs import access
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.forms import names_field
from tournaments.competition.pages import preview_question
from tournaments.exchange.forms import SheetForm
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.layout import FileOptions, Layout
from tournaments.exchange.parsers.roster import ROLES
from tournaments.exchange.parsers.roster_layout import find_layout
from tournaments.exchange.rosters.services import Roster, import_roster, pairs_in
from tournaments.exchange.uploads import Given
from tournaments.exchange.views import ImportPage
from tournaments.models import Club, Tournament


class RosterForm(SheetForm):
    text = names_field(gettext_lazy("Or paste names, or cells from a spreadsheet"), 5, required=False)


class RosterPage(ImportPage):
    """The page that imports a roster into a club, and enters its people if there is a tournament."""

    template, form_class = "roster", RosterForm

    def __init__(self, request: HttpRequest, club: Club, tournament: Tournament | None = None) -> None:
        super().__init__(request, club)
        self.tournament = tournament

    def find_layouts(self, data: bytes, given: Given) -> Sequence[Layout]:
        return [find_layout(data, FileOptions.of(given), pairs_in(self.tournament))]

    def run(self, layouts: Sequence[Layout], given: Given, *, dry_run: bool) -> Roster:
        return import_roster(
            club=self.club,
            layout=layouts[0],
            by=visitor_of(self.request).account,
            tournament=self.tournament,
            answers=Answers.of(given),
            new_emails=given["new_email"],
            dry_run=dry_run,
        )

    def onward(self) -> str:
        if self.tournament:
            return reverse("entrants", args=[self.tournament.key])
        return reverse("members", args=[self.club.slug])

    def context(self) -> dict[str, Any]:
        question = preview_question(self.tournament) if self.tournament else ""
        return {"tournament": self.tournament, "roles": ROLES, "question": question}


def for_club(request: HttpRequest, slug: str) -> HttpResponse:
    """Preview or import a roster into a club."""
    return RosterPage(request, access.organized_club(visitor_of(request), slug)).respond()


def for_tournament(request: HttpRequest, key: str) -> HttpResponse:
    """Preview or import a roster into a tournament and its club."""
    tournament = access.organized_tournament(visitor_of(request), key)
    return RosterPage(request, tournament.club, tournament).respond()
