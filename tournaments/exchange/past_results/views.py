"""Views that import, list and withdraw a club's results from before Trickbook."""

from collections.abc import Sequence
from typing import Any, Final

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.hosting import trials
from tournaments.clubs.views import club_page
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, paged
from tournaments.exchange.forms import SheetForm
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.layout import Layout
from tournaments.exchange.parsers.results.dates import ORDERS
from tournaments.exchange.parsers.results.options import LAYOUTS, PAIRINGS, RANKINGS, ROLES, ZEROS, Options
from tournaments.exchange.past_results import services
from tournaments.exchange.uploads import Given
from tournaments.exchange.views import ImportPage
from tournaments.models import Pool
from tournaments.ratings.selectors import past_games_of

_CHOICES: Final = {"ORDERS": ORDERS, "LAYOUTS": LAYOUTS, "RANKINGS": RANKINGS, "PAIRINGS": PAIRINGS, "ZEROS": ZEROS}


class PastForm(SheetForm):
    """The form for uploading a file of past results."""

    # Not required of the browser, which would then send nothing and say nothing when the file is chosen first.
    pool = forms.ChoiceField(
        label=gettext_lazy("These are games of"), choices=Pool.choices, widget=forms.RadioSelect, required=False
    )

    def clean(self) -> None:
        if self.has_sheet and self.cleaned_data.get("pool") == "":
            raise forms.ValidationError(_("Choose above which game was played."))


class PastPage(ImportPage):
    """The page that imports past results."""

    template, form_class = "import_results", PastForm

    def find_layouts(self, data: bytes, given: Given) -> Sequence[Layout]:
        return services.find_layouts(club=self.club, data=data, options=self._options(given))

    def run(self, layouts: Sequence[Layout], given: Given, *, dry_run: bool) -> services.PastImported:
        return services.import_results(
            club=self.club, layouts=layouts, options=self._options(given), answers=Answers.of(given), dry_run=dry_run
        )

    def onward(self) -> str:
        return reverse("ratings", args=[self.club.slug], query={"pool": self.form.cleaned_data["pool"]})

    def context(self) -> dict[str, Any]:
        return {"roles": ROLES, "Pool": Pool, **_CHOICES}

    def _options(self, given: Given) -> Options:
        pool = Pool(self.form.cleaned_data["pool"])
        return Options.of({**given, "game": pool.game, "partners": pool.partners})


def index(request: HttpRequest, slug: str) -> HttpResponse:
    """List a club's imported past games."""
    club = access.club(visitor_of(request), slug)
    return club_page(request, "past", club, games=paged(request, past_games_of(club), 30))


def upload(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the form for importing past results, and preview or save the file that is posted."""
    page = PastPage(request, access.organized_club(visitor_of(request), slug))
    try:
        trials.require_approved(page.club)
    except trials.NotApproved as error:
        return page.show(barred=error)
    return page.respond()


@action
def withdraw(request: HttpRequest, slug: str, import_id: int) -> None:
    """Delete an import of past results."""
    services.withdraw(
        source=get_object_or_404(access.organized_club(visitor_of(request), slug).past_imports, pk=import_id)
    )
    messages.success(request, _("Withdrawn. Ratings are being worked out without it."))
