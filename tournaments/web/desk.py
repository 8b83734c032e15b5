"""The director's desk: the whole round on one page, with the next step as its main button."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournaments import access
from tournaments.services import rounds, tournaments
from tournaments.sights import lists
from tournaments.web.replies import action, paged
from tournaments.web.standings import round_context, tournament_page
from tournaments.web.visiting import visitor_of


def show(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    players = lists.players_in(tournament)
    return tournament_page(
        request,
        "desk",
        tournament,
        **round_context(request, tournament.rounds.last()),
        playing=tournament.tables.playing().count(),
        players=len(players),
        signed_in=sum(bool(player.device) for player in players),
        my_table=lists.tables_held_by(visitor).filter(tournament=tournament, game__finished_at=None).first(),
        history=lists.history_of(tournament)[:5],
    )


def history(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.organized_tournament(visitor_of(request), key)
    return tournament_page(request, "history", tournament, history=paged(request, lists.history_of(tournament)))


@action
def draw(request: HttpRequest, key: str) -> HttpResponse:
    rounds.draw_round(tournament=access.organized_tournament(visitor_of(request), key))
    return redirect("desk", key)


@action
def start(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visitor = visitor_of(request)
    tournament, draw = access.organized_tournament(visitor, key), request.GET.get("draw", "")
    seen = int(draw) if draw.isdecimal() and len(draw) < 19 else None
    rounds.start_round(tournament=tournament, number=number, by=visitor.account, draw=seen)
    return redirect("desk", key)


@action
def publish(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    tournaments.publish(tournament=access.organized_tournament(visitor, key), by=visitor.account)
    return redirect("tournament", key)
