"""The replay page, and its actions: analysing a deal, and playing on from a position."""

from collections.abc import Sequence
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.cards import BIT
from engine.translation import gettext as _
from games.review import Step
from games.variants import variant_of
from tournaments.clubs import access
from tournaments.common.not_found import NotFound
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import needs_device, requester_of, visitor_of
from tournaments.common.web.responses import action, from_htmx, page
from tournaments.tables.analysis.selectors import get_analysis
from tournaments.tables.analysis.services import request_analysis
from tournaments.tables.friendlies import practice
from tournaments.tables.replay.graph import plot_totals
from tournaments.tables.replay.selectors import ReplayDetail, get_replay


def show(request: HttpRequest, key: str, deal: int = 1, move: int = 0) -> HttpResponse:
    table = access.table(visitor_of(request), key)
    seat = request.GET.get("seat", "")
    try:
        detail = get_replay(table, deal, move, int(seat) if seat.isdecimal() and len(seat) == 1 else None)
    except NotFound as error:
        return page(request, "error", 404, title=_("Nothing to replay here"), text=str(error), sign_in=None)
    template = "replay/position" if from_htmx(request) else "replay/replay"
    graph = plot_totals(detail.sheet, detail.rules.partners)
    return page(
        request, template, detail=detail, groups=_grouped(detail), graph=graph, analysis=get_analysis(table, deal)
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


def _grouped(detail: ReplayDetail) -> list[tuple[str, Sequence[Step]]]:
    """Group a deal's moves under headings: those before the first card, then each trick."""
    variant, moves = variant_of(detail.rules), [step.move for step in detail.steps]
    calls = sum(move not in BIT for move in moves)

    def label(step: Step) -> str:
        trick = max(0, (step.number - calls - 1) // len(detail.seats) + 1)
        return variant.move_heading(moves, step.number, trick)

    return [(name, list(steps)) for name, steps in groupby(detail.steps, label)]
