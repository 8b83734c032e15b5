"""The organizer's choices for reading a file of results, each with the values that it can have."""

import datetime
from dataclasses import dataclass
from typing import Final

from engine.translation import gettext_noop
from tournaments.exchange.parsers.layout import FileOptions

ROWS, COLUMNS, SEATS = "row_per_player", "column_per_player", "player_and_score"
PAIRS, ORDER = "pair_against_pair", "finishing_order"
LAYOUTS: Final = {
    ROWS: gettext_noop("A row for each player"),
    COLUMNS: gettext_noop("A column for each player"),
    SEATS: gettext_noop("Player and score, side by side"),
    PAIRS: gettext_noop("Pair against pair"),
    ORDER: gettext_noop("Names in finishing order"),
}
# Together these tell a game from the day's others.
LABELS: Final = ("game", "round", "table")
ROLES: Final = {
    "date": gettext_noop("Date"),
    "game": gettext_noop("Game"),
    "round": gettext_noop("Round"),
    "table": gettext_noop("Table"),
    "name": gettext_noop("Player"),
    "score": gettext_noop("Score"),
    "place": gettext_noop("Place"),
    "partner": gettext_noop("Partner"),
    "team": gettext_noop("Team"),
    "first": gettext_noop("First name"),
    "last": gettext_noop("Last name"),
    "order": gettext_noop("Names in finishing order"),
}
RANKINGS: Final = {
    "highest": gettext_noop("Scores: the highest wins"),
    "lowest": gettext_noop("Scores: the lowest wins"),
    "places": gettext_noop("Places: 1 is the winner"),
}
PAIRINGS: Final = {
    "across": gettext_noop("The first and the third are partners"),
    "adjacent": gettext_noop("The first two are partners"),
    "same_score": gettext_noop("Partners have the same score"),
}
ZEROS: Final = {
    "score": gettext_noop("0 is a score"),
    "absent": gettext_noop("0 means that they did not play"),
}


@dataclass(frozen=True, kw_only=True)
class Options(FileOptions):
    """The organizer's choices for reading a file of results."""

    game: str
    partners: bool = False
    layout: str | None = None
    rank_by: str | None = None
    # For four players of a game in pairs, where no column says who is with whom.
    pairing: str | None = None
    # For a column for each player.
    zero: str | None = None
    date_order: str | None = None
    # For a sheet with no dates.
    date: datetime.date | None = None
