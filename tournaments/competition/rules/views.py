"""Rules pages, and the fragments of a set-up form that update as its options change."""

from django.http import Http404, HttpRequest, HttpResponse

from engine.presets import PRESETS
from engine.rules import GAMES
from games.variants import variant_named
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import page
from tournaments.competition.pages import tournament_page
from tournaments.competition.rules.selectors import rules_at, rules_of
from tournaments.tables.rules.forms import GameForm


def of_tournament(request: HttpRequest, key: str) -> HttpResponse:
    """Show a tournament's rules."""
    tournament = access.tournament(visitor_of(request), key)
    return tournament_page(request, "rules", tournament, detail=rules_of(tournament))


def of_table(request: HttpRequest, key: str) -> HttpResponse:
    """Show the rules at a table."""
    table = access.table(visitor_of(request), key, or_waiting=True)
    return page(request, "rules/of_table", table=table, detail=rules_at(table))


def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return page(request, f"variants/{game}/learn", game=game)


def preset_fields(request: HttpRequest, preset: str) -> HttpResponse:
    """Render the set-up form's rule fields, filled in from a preset.

    Who plays is not part of a preset, so the choice of pairs and the table size stay as they were.
    """
    if preset not in PRESETS:
        raise Http404
    _, game, options = PRESETS[preset]
    pairs = {"partners": True} if variant_named(game).pairs_title and f"{game}-partners" in request.GET else {}
    size = request.GET.get("table_size", 4)
    form = GameForm(None, {"game": game, "options": {**options, **pairs}, "table_size": size})
    return page(request, "rules/fields", form=form)


def length(request: HttpRequest) -> HttpResponse:
    """Render the estimated playing time for the options in the query string."""
    rounds = min(whole_number(request.GET.get("round_count")) or 1, limits.ROUNDS)
    return page(request, "rules/length", form=GameForm(request.GET), rounds=rounds)
