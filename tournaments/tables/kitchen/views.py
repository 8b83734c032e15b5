"""Pages for kitchen tables: starting to keep score, the results that organizers can settle, and voiding."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.names import name_key
from tournaments.common.web.cookies import needs_device, requester_of, visitor_of
from tournaments.common.web.responses import action, page, paged, posted, refusals_on
from tournaments.models import Club, Table
from tournaments.tables.kitchen import selectors, services, voiding
from tournaments.tables.kitchen.forms import KeepScoreForm, names_in


@needs_device
def keep_score(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """Show the form for a game with real cards, in a club or in none, and open its scorepad when it is submitted."""
    visitor = visitor_of(request)
    club = access.own_club(visitor, slug) if slug else None
    form, context = seating_form(request, club, KeepScoreForm)
    if form.is_valid():
        with refusals_on(form):
            try:
                table = services.keep_score(club=club, visitor=visitor, by=requester_of(request), **form.cleaned_data)
                return redirect("pad", table.key)
            except PermissionDenied as error:
                form.add_error("players", str(error))
    return page(request, "kitchen/new", form=form, **context)


def seating_form(
    request: HttpRequest, club: Club | None, kind: type[KeepScoreForm]
) -> tuple[KeepScoreForm, dict[str, Any]]:
    """Build a form for who plays, starting from the usual rules, and the rest of the context that its page needs."""
    visitor = visitor_of(request)
    recent = selectors.recent_tables(club, visitor)
    last = next((table for table in recent if table.kind == Table.Kind.KITCHEN), None)
    me = access.players_on(visitor).filter(club=club).first() if club else None
    usual = selectors.usual_rules(club) if club or not last else last.setup
    form = kind(posted(request), club, {**usual, "names": [me.name] if me else []})
    return form, {"last": last, **_company(club, recent, form.names)}


def suggest(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """Render the names to offer, and who would be a guest, for what has been typed so far."""
    visitor = visitor_of(request)
    club = access.own_club(visitor, slug) if slug else None
    recent, typed = selectors.recent_tables(club, visitor), request.GET.get("typing", "").strip()[:200]
    return page(request, "kitchen/company", **_company(club, recent, names_in(request.GET), typed))


def _company(club: Club | None, recent: list[Table], names: list[str], typed: str = "") -> dict[str, Any]:
    guests = [each for each in selectors.identify(club, names) if isinstance(each, str)]
    # A name that is already spelled as a member's needs no completing, so the next seat's are offered.
    unfinished = typed in guests or (club and typed in names and not club.players.filter(name_key=name_key(typed)))
    matches = selectors.suggest_players(club, recent, names, typed) if unfinished else []
    suggested = matches or selectors.suggest_players(club, recent, names)
    return {
        "club": club,
        "suggested": suggested,
        "suggested_guests": selectors.identify(club, suggested) if club else [],
        "completing": bool(matches),
        "guests": guests,
    }


def unsettled(request: HttpRequest, slug: str) -> HttpResponse:
    """List a club's disputed and unconfirmed games, for its organizers."""
    club = access.organized_club(visitor_of(request), slug)
    tables = selectors.unsettled(Club.objects.filter(pk=club.pk))
    return club_page(request, "unsettled", club, tables=paged(request, tables, 50))


@action
def set_void(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    voiding.set_void(table=access.table(visitor, key), visitor=visitor, void="void" in request.POST)
