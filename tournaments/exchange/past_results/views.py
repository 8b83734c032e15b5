"""Views that import, list and withdraw a club's results from before Trickbook."""

from functools import partial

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
from tournaments.exchange.forms import sheet_field
from tournaments.exchange.parsers.dates import ORDERS
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.past_results import services
from tournaments.exchange.uploads import Upload
from tournaments.exchange.views import preview_or_save
from tournaments.models import Pool
from tournaments.ratings.selectors import past_games_of


class PastForm(forms.Form):
    """The form for uploading a file of past results."""

    pool = forms.ChoiceField(label=gettext_lazy("These are games of"), choices=Pool.choices, widget=forms.RadioSelect)
    file = sheet_field()
    date_order = forms.ChoiceField(
        label=gettext_lazy("Dates like 03/04/2024"),
        choices=[
            ("", gettext_lazy("As the file shows")),
            *((order, gettext_lazy(title)) for order, title in ORDERS.items()),
        ],
        required=False,
    )
    date = forms.DateField(
        label=gettext_lazy("Date, if the file has none"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )


def index(request: HttpRequest, slug: str) -> HttpResponse:
    """List a club's imported past games."""
    club = access.club(visitor_of(request), slug)
    return club_page(request, "past", club, games=paged(request, past_games_of(club), 30))


def upload(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the form for importing past results, and preview or save the file that is posted."""
    club = access.organized_club(visitor_of(request), slug)
    form = PastForm(posted(request), request.FILES or None)
    show = partial(club_page, request, "import_results", club, form=form, imported=None, error=None, upload=None)
    if not form.is_valid():
        return show()
    pool, sheet = Pool(form.cleaned_data["pool"]), Upload(read_file(form.cleaned_data["file"]), request.POST)
    run = partial(
        services.import_results,
        club=club,
        data=sheet.data,
        game=pool.game,
        partners=pool.partners,
        date_order=form.cleaned_data["date_order"] or None,
        day=form.cleaned_data["date"],
        encoding=sheet.encoding,
    )
    onward = reverse("ratings", args=[slug], query={"pool": form.cleaned_data["pool"]})
    return preview_or_save(request, run, partial(show, upload=sheet), "save" in request.POST, onward)


@action
def withdraw(request: HttpRequest, slug: str, import_id: int) -> None:
    """Delete an import of past results."""
    services.withdraw(
        source=get_object_or_404(access.organized_club(visitor_of(request), slug).past_imports, pk=import_id)
    )
    messages.success(request, _("Withdrawn. Ratings are being worked out without it."))
