"""The live table's page, and the actions taken on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from engine.moves import doubling
from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.errors import Refused
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, from_htmx, page
from tournaments.tables.play import bots, reactions, services
from tournaments.tables.play.corrections import corrections_of, get_corrections
from tournaments.tables.play.hints import hint_for
from tournaments.tables.play.selectors import TableDetail, get_table
from tournaments.tables.play.sheet import sheet_of
from tournaments.tables.seats import devices, handovers


def show(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.table(visitor, key, or_waiting=True)
    if table.game_id is None:
        return redirect("lobby", key)
    # A call to the table moves every open page of the player's, wherever it was left.
    detail = handovers.open_table(
        table=table, visitor=visitor, unattended=from_htmx(request) or "called" in request.GET
    )
    if from_htmx(request):
        return _partial(request, detail)
    if table.uses_scorepad(detail.game):
        return redirect("pad", key)
    return page(request, "table/table", detail=detail, organizing=access.manages_table(visitor, table))


@action
def move(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.table(visitor, key)
    if (seq := whole_number(request.POST.get("seq"))) is None:
        raise Refused(_("The move did not say which position it was for. Reload the page."))
    detail, __ = services.make_move(table=table, visitor=visitor, move=posted_move(request), seen_seq=seq)
    return _partial(request, detail)


@action
def hint(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    detail = get_table(visitor, access.table(visitor, key))
    return _partial(request, detail, hint_for(detail))


@action
def react(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    reactions.react(table=access.table(visitor, key), visitor=visitor, reaction=request.POST.get("reaction", ""))


def posted_move(request: HttpRequest) -> str:
    """Return the move that a hand's form has sent. A double comes as the cards that were ticked."""
    if (move := request.POST.get("move", "")) != "double":
        return move
    if "double" not in request.POST:
        raise Refused(_("Tick the cards to double, or pass."))
    return doubling(request.POST.getlist("double"))


def sheet(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    detail = get_table(visitor, access.table(visitor, key))
    made = get_corrections(corrections_of(detail.table)) if detail.game.amended else []
    return render(
        request, "table/sheet.html", {"detail": detail, "sheet": sheet_of(detail.game.pk), "corrections": made}
    )


@action
def end(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    services.end_table(table=access.table_to_end(visitor, key), by=visitor.account)


@action
def set_bot(request: HttpRequest, key: str, number: int) -> None:
    visitor = visitor_of(request)
    bots.set_bot(table=access.table(visitor, key), number=number, visitor=visitor, bot="bot" in request.POST)


@action
def play_here(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.table(visitor, key)
    devices.play_here(table=table, visitor=visitor)
    return _partial(request, get_table(visitor, table)) if from_htmx(request) else redirect(table)


@action
def answer_handover(request: HttpRequest, key: str, handover_id: int) -> None:
    visitor = visitor_of(request)
    table = access.table(visitor, key)
    devices.answer_handover(table=table, handover_id=handover_id, visitor=visitor, agree="agree" in request.POST)


def _partial(request: HttpRequest, detail: TableDetail, hint: str = "") -> HttpResponse:
    if detail.table.uses_scorepad(detail.game):
        return HttpResponseClientRedirect(reverse("pad", args=[detail.table.key]))
    response = render(request, "table/live.html", {"detail": detail, "hint": hint})
    # Replies can overtake each other; the page drops one that is older than what it shows.
    response["Trickbook-Seq"] = detail.game.seq
    return response
