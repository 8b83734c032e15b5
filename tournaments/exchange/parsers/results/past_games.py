"""Past games as a file gives them."""

import re
from datetime import date
from operator import attrgetter
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.common.numbers import tidy_score
from tournaments.competition.standings.points import places
from tournaments.exchange.parsers.faults import Where
from tournaments.exchange.parsers.grids import Row

# An export labels each game with its digest.
EXPORTED_LABEL: Final = re.compile("id-([0-9a-f]{16})")
# And has this column where the highest score did not win every game.
EXPORTED_RANKING: Final = "rank_by"
_NAME_AND_SCORE: Final = attrgetter("name", "score")


class Result(NamedTuple):
    """One player's score or place in one past game, as the file has it."""

    where: Where
    name: str
    score: float
    # Partners have the same.
    side: int = 0
    team: str = ""
    partner: str = ""
    row: Row = Row(0, ())
    # Where a row has several players, the column that names this one.
    column: int = 0


class Side(NamedTuple):
    """A player or pair in a past game."""

    names: list[str]
    score: float
    place: int


class PastResults(NamedTuple):
    """One past game: its date, its label and its players' results."""

    day: date
    # Its game, round and table, as far as the file has them.
    label: tuple[str, ...]
    results: list[Result]
    rank_by: str = "highest"

    @property
    def where(self) -> Where:
        return self.results[0].where

    @property
    def called(self) -> str:
        """The words with which a message names this game."""
        if self.label:
            return _("game {label} of {day}").format(label=" / ".join(self.label)[:20], day=self.day)
        return _("the game of {day}").format(day=self.day)

    @property
    def contents(self) -> tuple[object, ...]:
        """Its date, players and scores, which are equal for a game that is in a file twice."""
        return self.day, frozenset(map(_NAME_AND_SCORE, self.results))

    @property
    def sign(self) -> int:
        """What its scores are multiplied by for the highest to win."""
        return 1 if self.rank_by == "highest" else -1

    @property
    def sides(self) -> list[Side]:
        """Its sides, best first."""
        found: dict[int, list[Result]] = {}
        for each in self.results:
            found.setdefault(each.side, []).append(each)
        scores = [tidy_score(sum(each.score for each in side)) for side in found.values()]
        ranks = places([self.sign * score for score in scores])
        names = [[each.name for each in side] for side in found.values()]
        return sorted(map(Side, names, scores, ranks), key=lambda side: side.place)
