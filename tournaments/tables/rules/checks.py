"""Refuses a game's options if they cannot be played."""

from collections.abc import Mapping

from engine.errors import BadRules
from engine.rules import Rules, resolve
from tournaments.common.errors import Refused


def checked_rules(game: str, options: Mapping[str, object], seats: int) -> Rules:
    """Return the rules for these options, or raise Refused naming the field at fault."""
    try:
        return resolve(game, options, seats)
    except BadRules as error:
        field = {"unknown_game": "game", "seats": "table_size"}.get(error.code, "rules")
        raise Refused(f"{error}.", code=error.code, field=field) from None
