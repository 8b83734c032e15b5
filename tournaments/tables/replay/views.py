"""The replay page, and its actions: analysing a deal, and playing on from a position."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.not_found import NotFound
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import needs_device, requester_of, visitor_of
from tournaments.common.web.responses import action, from_htmx, page
from tournaments.tables.analysis.services import request_analysis
from tournaments.tables.friendlies import practice
from tournaments.tables.replay.board import get_board
from tournaments.tables.replay.graph import plot_totals
from tournaments.tables.replay.marks import get_marks
from tournaments.tables.replay.selectors import get_replay


def show(request: HttpRequest, key: str, deal: int = 1, move: int = 0) -> HttpResponse:
    """Show a position, and send the deal's other positions with it.

    A page that is waiting for marks gives their version as `seen`, and gets a 204 while that is still the latest.
    """
    visitor, seat = visitor_of(request), request.GET.get("seat", "")
    table = access.table(visitor, key)
    marks = get_marks(table)
    if request.GET.get("seen") == marks.version:
        return HttpResponse(status=204)
    try:
        detail = get_replay(table, deal, move, int(seat) if seat.isdecimal() and len(seat) == 1 else None)
    except NotFound as error:
        return page(request, "error", 404, title=_("Nothing to replay here"), text=str(error), sign_in=None)
    return page(
        request,
        "replay/deal" if from_htmx(request) else "replay/replay",
        detail=detail,
        board=get_board(visitor, detail, marks, everyones=request.GET.get("mistakes") == "all"),
        marks=marks,
        graph=plot_totals(detail.sheet, detail.rules.partners),
    )


@action
def analyse(request: HttpRequest, key: str, deal: int) -> None:
    request_analysis(table=access.table(visitor_of(request), key), deal=deal, by=requester_of(request))


@needs_device
@action
def play_on(request: HttpRequest, key: str, deal: int, move: int) -> HttpResponse:
    visitor, seat = visitor_of(request), whole_number(request.GET.get("seat"))
    table, by = access.table(visitor, key), requester_of(request)
    return redirect(practice.play_on(device=visitor.device, table=table, deal=deal, move=move, seat=seat, by=by))
