"""Pages for a round's tables and for the bracket."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tournaments.clubs import access
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import paged
from tournaments.competition import selectors as competition_selectors
from tournaments.competition.leagues.selectors import League
from tournaments.competition.pages import tournament_page
from tournaments.competition.results.bracket import BracketDetail
from tournaments.competition.results.bracket_layout import draw_bracket
from tournaments.competition.rounds.selectors import RoundDetail
from tournaments.models import Round
from tournaments.tables.selectors import tables_of


def show(request: HttpRequest, key: str, number: int | None = None) -> HttpResponse:
    """Show the tables of round `number`, or with no number, of the latest round that has started."""
    tournament = access.tournament(visitor_of(request), key)
    started = tournament.rounds.started()
    round = started.last() if number is None else get_object_or_404(started, number=number)
    return tournament_page(request, "round", tournament, started=started, **round_context(request, round))


def round_context(request: HttpRequest, round: Round | None) -> dict[str, object]:
    """Return the template context for showing a round's tables, or a league's games, with `?entrant=` one entrant's."""
    if round is None:
        return {"round": None}
    league, entrant = League(round.tournament, round.stage), whole_number(request.GET.get("entrant"))
    return {
        "round": round,
        "seen": RoundDetail(round),
        "tables": paged(request, league.games(entrant), 30)
        if round.stage.plan.league
        else paged(request, tables_of(round)),
        "sitting_out": competition_selectors.sitting_out_of(round),
    }


def bracket(request: HttpRequest, key: str) -> HttpResponse:
    """Show the knockout bracket, or with `?match=` the part that leads to that match."""
    tournament = access.tournament(visitor_of(request), key)
    detail, root = BracketDetail(tournament), whole_number(request.GET.get("match"))
    root = root if root is not None and root < len(detail) else None
    return tournament_page(
        request,
        "bracket",
        tournament,
        detail=detail,
        drawings=draw_bracket(detail, root),
        root=root,
        round=tournament.rounds.started().last(),
    )
