"""Views for opening a scorepad with a table's QR code, and for replacing that code."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.web.cookies import add_table_code, visitor_of
from tournaments.common.web.responses import action, from_htmx, go_to, page
from tournaments.models import TableCode
from tournaments.tables.scorepad import codes


def scan(request: HttpRequest, code: str) -> HttpResponse:
    """Let this browser write on the code's scorepad and go there, or wait for play to start, or say why it cannot.

    The code moves into a cookie, so that the scorepad's address can be shared without it.
    """
    found = codes.find_code(code)
    table = found.present_table
    if refusal := codes.why_closed(found):
        if awaited := codes.start_awaited(found):
            return page(
                request,
                "table/early_code",
                200 if from_htmx(request) else refusal.status,
                cause=str(refusal),
                tournament=awaited,
            )
        if from_htmx(request):
            return go_to(request, request.path)
        # An old sheet must not lead round a link that was replaced to shut people out.
        shown = table and table.game_id and not (found.replaced or table.of_tournament.discarded_at)
        sheet = table if table and shown and not table.former_keys.exists() else None
        return page(request, "table/closed_code", refusal.status, cause=str(refusal), table=sheet)
    assert table
    response = go_to(request, reverse("pad", args=[table.key]))
    add_table_code(request, response, found.key)
    return response


@action
def replace(request: HttpRequest, key: str, code_id: int) -> None:
    """Replace one of a tournament's table codes."""
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    own = TableCode.objects.filter(Q(table__tournament=tournament) | Q(fixture__tournament=tournament))
    codes.replace_code(tournament=tournament, code=get_object_or_404(own, pk=code_id), by=visitor.account)
    messages.success(request, _("The old code no longer writes. Print the new one, or let the table scan it here."))
