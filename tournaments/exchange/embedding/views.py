"""The page to put in a frame, the table to download, and the page that hands out both."""

from typing import Any, Final

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlencode
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.address import site_url
from tournaments.common.errors import Refused
from tournaments.common.not_found import NotFound
from tournaments.common.visitors import Visitor
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.languages import language_in
from tournaments.common.web.responses import refusal_page
from tournaments.competition.pages import tournament_page
from tournaments.exchange.embedding.files import download_table, grids_of
from tournaments.exchange.embedding.forms import OptionsForm, options_in
from tournaments.exchange.embedding.selectors import StandingsTable
from tournaments.models import Tournament

MOST_FRAMED_ROWS: Final = 200
_TALLEST_FRAME: Final = 800


@xframe_options_exempt
# Even `*` would keep out a page that is opened from a file.
@csp_replace({"frame-ancestors": None, "form-action": ["'none'"]})  # type: ignore[arg-type]
@require_safe
def embed(request: HttpRequest, key: str) -> HttpResponse:
    """Show the live standings as a stranger sees them. This is the only page that another site may frame."""
    request.COOKIES = {}
    # It stays active, so that the middleware names it in Content-Language.
    translation.activate(language_in(request))
    try:
        options = options_in(request.GET)
        table = _table(access.tournament(Visitor(), key), options, most=MOST_FRAMED_ROWS)
    except Refused as error:
        return _unavailable(request, str(error), error.status)
    except NotFound as error:
        return _unavailable(request, str(error), 404)
    except Http404:
        return _unavailable(request, _("These standings are no longer shared here."), 404)
    whole = table.tournament.get_absolute_url() + _query(options, "stage", "after")
    return render(request, "embedding/standings.html", {"table": table, "theme": options["theme"], "whole": whole})


def table_file(request: HttpRequest, key: str, format: str) -> HttpResponseBase:
    """Download the standings with their titles, headings and notes, in the language asked for or the visitor's."""
    tournament = access.tournament(visitor_of(request), key)
    try:
        options = options_in(request.GET)
    except Refused as error:
        return refusal_page(request, _("That did not work"), error)
    with translation.override(options["lang"] or translation.get_language()):
        return download_table(_table(tournament, options), format)


def website(request: HttpRequest, key: str) -> HttpResponse:
    """Show the code that embeds the standings, a preview of it, and the table for print."""
    tournament = access.tournament(visitor_of(request), key)
    form = OptionsForm({"lang": translation.get_language(), **request.GET.dict()})
    form.is_valid()
    # A wrong option is shown beside its field, and otherwise left out.
    options = dict.fromkeys(form.fields) | form.cleaned_data
    with translation.override(options["lang"] or translation.get_language()):
        table = _table(tournament, options)
        pasted = render(request, "embedding/to_paste.html", {"table": table, "grids": grids_of(table)}).text
        title = f"{tournament.name} · {_('Standings')}"
    form.offer_stages(table.state)
    options["theme"] = options["theme"] if options["theme"] == "dark" else None
    return tournament_page(
        request,
        "website",
        tournament,
        form=form,
        staged=len(table.state.begun) > 1 or tournament.plans[0].groups > 1,
        path=reverse("embed", args=[tournament.key]) + _query(options, *options),
        file_query=_query(options, "lang", "stage", "after", "top"),
        frame_title=title,
        height=_height(table),
        pasted=pasted,
        on_the_internet=site_url().startswith("https:"),
    )


def _table(tournament: Tournament, options: dict[str, Any], most: int | None = None) -> StandingsTable:
    return StandingsTable(tournament, stage=options["stage"], after=options["after"], top=options["top"], most=most)


def _query(options: dict[str, Any], *names: str) -> str:
    query = urlencode({name: options[name] for name in names if options[name] not in (None, "")})
    return query and f"?{query}"


def _height(table: StandingsTable) -> int:
    """Return about how many pixels the frame needs. What does not fit scrolls."""
    rows = sum(len(section.rows) for section in table.sections)
    return min(max(200 + 80 * len(table.sections) + 56 * rows, 400), _TALLEST_FRAME)


def _unavailable(request: HttpRequest, text: str, status: int) -> HttpResponse:
    return render(
        request, "embedding/unavailable.html", {"text": text, "theme": request.GET.get("theme")}, status=status
    )
