"""Views for replacing the share link of a tournament or a table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.errors import Conflict
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action
from tournaments.competition.share_links import services


@action
def of_tournament(request: HttpRequest, key: str) -> HttpResponse:
    """Replace a tournament's share link."""
    tournament = access.organized_tournament(visitor_of(request), key)
    _require_present(key, tournament.key)
    services.replace_tournament_link(tournament=tournament)
    messages.success(request, _("The old link now works only for the club’s members and this tournament’s entrants."))
    return redirect("links", tournament.key)


@action
def of_table(request: HttpRequest, key: str) -> HttpResponse:
    """Replace a table's share link."""
    table = access.hosted_table(visitor_of(request), key)
    _require_present(key, table.key)
    services.replace_table_links(tables=[table])
    messages.success(request, _("The old link now works only for the club’s members and this game’s players."))
    return redirect(table)


def _require_present(sent: str, present: str) -> None:
    """Refuse unless the key that was sent is the current one.

    Otherwise a form that is sent twice would replace the new link just after it was shared.
    """
    if sent != present:
        raise Conflict(_("That link has already been replaced, and the new one still works."))
