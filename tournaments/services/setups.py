"""Refuses an impossible set-up when it is made, not in round 3."""

from collections.abc import Mapping

from engine.errors import BadRules
from engine.rules import PlanowanieRules, Rules, resolve
from tournaments.draw.sizes import ImpossibleDraw, planowanie_tables, trix_tables
from tournaments.errors import Refused
from tournaments.models import Tournament


def checked_rules(game: str, options: Mapping[str, object], seats: int) -> Rules:
    try:
        return resolve(game, options, seats)
    except BadRules as error:
        field = {"unknown_game": "game", "seats": "table_size"}.get(error.code, "rules")
        raise Refused(f"{error}.", code=error.code, field=field) from None


def table_sizes(tournament: Tournament, entrants: int) -> list[int]:
    """Entrants at each table of a round."""
    try:
        if tournament.game == "trix":
            return trix_tables(entrants, tournament.partners)
        largest = min(PlanowanieRules.seats[-1], 52 // tournament.options.get("max_hand", 1))
        return planowanie_tables(entrants, tournament.table_size, largest)
    except ImpossibleDraw as error:
        raise Refused(str(error), code="impossible_draw") from None
