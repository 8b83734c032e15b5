"""A tournament as anyone with its link sees it."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from tournaments import access
from tournaments.files.standings import download_standings
from tournaments.models import Round, Tournament
from tournaments.sights import lists
from tournaments.sights.results import standings_of
from tournaments.standings.ranking import METRICS, deciding_metric
from tournaments.web.replies import page, paged
from tournaments.web.visiting import visitor_of


def tournament_page(request: HttpRequest, template: str, tournament: Tournament, **context: object) -> HttpResponse:
    visitor = visitor_of(request)
    return page(
        request,
        f"tournaments/{template}",
        200,
        tournament=tournament,
        organizer=access.organizes(visitor, tournament.club_id),
        club_visible=access.visible_clubs(visitor).filter(pk=tournament.club_id).exists(),
        **context,
    )


def show(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.tournament(visitor_of(request), key)
    standings = standings_of(tournament)
    return tournament_page(
        request,
        "standings",
        tournament,
        standings=standings,
        rows=paged(request, standings.rows),
        movement=standings.movement(),
        tables={
            (round.number, entrant): table
            for round in standings.rounds
            for table in round.tables
            for entrant in table.entrants
        },
        metrics=METRICS,
        deciding_metric=deciding_metric,
    )


def round(request: HttpRequest, key: str, number: int | None = None) -> HttpResponse:
    """With no number, the latest round."""
    tournament = access.tournament(visitor_of(request), key)
    started = tournament.rounds.started()
    round = started.last() if number is None else get_object_or_404(started, number=number)
    return tournament_page(request, "round", tournament, started=started, **round_context(request, round))


def round_context(request: HttpRequest, round: Round | None) -> dict[str, object]:
    if round is None:
        return {"round": None}
    tables = paged(request, lists.tables_of(round))
    return {"round": round, "tables": tables, "sitting_out": lists.sitting_out_of(round)}


def export(request: HttpRequest, key: str, format: str) -> HttpResponseBase:
    return download_standings(access.tournament(visitor_of(request), key), format)
