"""Views that import, list and withdraw a club's results from before Trickbook."""

from functools import partial
from typing import Final

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, paged, posted
from tournaments.exchange.forms import SheetForm
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.results.dates import ORDERS
from tournaments.exchange.parsers.results.options import LAYOUTS, PAIRINGS, RANKINGS, ROLES, ZEROS, Options
from tournaments.exchange.past_results import services
from tournaments.exchange.views import Given, preview_or_save
from tournaments.models import Pool
from tournaments.ratings.selectors import past_games_of

_CHOICES: Final = {"ORDERS": ORDERS, "LAYOUTS": LAYOUTS, "RANKINGS": RANKINGS, "PAIRINGS": PAIRINGS, "ZEROS": ZEROS}


class PastForm(SheetForm):
    """The form for uploading a file of past results."""

    pool = forms.ChoiceField(label=gettext_lazy("These are games of"), choices=Pool.choices, widget=forms.RadioSelect)

    def options(self, given: Given) -> Options:
        pool = Pool(self.cleaned_data["pool"])
        return Options.of({**given, "game": pool.game, "partners": pool.partners})


def index(request: HttpRequest, slug: str) -> HttpResponse:
    """List a club's imported past games."""
    club = access.club(visitor_of(request), slug)
    return club_page(request, "past", club, games=paged(request, past_games_of(club), 30))


def upload(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the form for importing past results, and preview or save the file that is posted."""
    club = access.organized_club(visitor_of(request), slug)
    form = PastForm(posted(request), request.FILES or None)
    return preview_or_save(
        request,
        form,
        lambda data, given: services.find_layouts(club=club, data=data, options=form.options(given)),
        lambda layouts, given, dry_run: services.import_results(
            club=club, layouts=layouts, options=form.options(given), answers=Answers.of(given), dry_run=dry_run
        ),
        partial(club_page, request, "import_results", club, roles=ROLES, **_CHOICES),
        lambda: reverse("ratings", args=[slug], query={"pool": form.cleaned_data["pool"]}),
    )


@action
def withdraw(request: HttpRequest, slug: str, import_id: int) -> None:
    """Delete an import of past results."""
    services.withdraw(
        source=get_object_or_404(access.organized_club(visitor_of(request), slug).past_imports, pk=import_id)
    )
    messages.success(request, _("Withdrawn. Ratings are being worked out without it."))
