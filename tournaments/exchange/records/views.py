"""Views that import game records, and download records, event logs and a club's archive."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, posted, refusals_on
from tournaments.exchange.exports.archive import download_archive
from tournaments.exchange.exports.games import download_events, download_record, download_records
from tournaments.exchange.forms import RecordsForm
from tournaments.exchange.records.services import import_games, remove_import


def upload(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the form for importing game records, and import the file that is posted."""
    club = access.organized_club(visitor_of(request), slug)
    form = RecordsForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, import_games(club=club, file=form.cleaned_data["file"]).summary)
            return redirect("club_games", slug)
    return club_page(request, "import", club, form=form)


@action
def remove(request: HttpRequest, key: str) -> None:
    """Remove an imported game from its club."""
    visitor = visitor_of(request)
    remove_import(table=access.table(visitor, key), visitor=visitor)
    messages.success(request, _("Removed. Importing its record again brings it back."))


def table_record(request: HttpRequest, key: str) -> HttpResponseBase:
    return download_record(access.table(visitor_of(request), key))


def table_events(request: HttpRequest, key: str) -> HttpResponseBase:
    return download_events(access.table(visitor_of(request), key))


def tournament_records(request: HttpRequest, key: str) -> HttpResponseBase:
    return download_records(access.tournament(visitor_of(request), key))


def tournament_events(request: HttpRequest, key: str) -> HttpResponseBase:
    return download_events(access.tournament(visitor_of(request), key))


def club_records(request: HttpRequest, slug: str) -> HttpResponseBase:
    return download_records(access.own_club(visitor_of(request), slug))


def archive(request: HttpRequest, slug: str) -> HttpResponseBase:
    """Download all of a club's data as a zip file. For organizers only."""
    return download_archive(access.organized_club(visitor_of(request), slug))
