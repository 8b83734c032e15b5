"""Past games as a file gives them."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Final, NamedTuple

from tournaments.exchange.parsers.faults import Where
from tournaments.exchange.parsers.grids import Row

# An export labels each game with its digest.
EXPORTED_LABEL: Final = re.compile("id-([0-9a-f]{16})")


class Columns(NamedTuple):
    """What a sheet's header says, beyond the columns that are read."""

    score_heading: str
    # By heading. These are not stored, but can show that the file was misunderstood.
    unread: Mapping[str, int]


class Result(NamedTuple):
    """One player's score in one past game, as read from a row."""

    where: Where
    name: str
    score: int
    # Partners have the same.
    side: int = 0
    team: str = ""
    partner: str = ""
    row: Row = Row(0, ())
    columns: Columns = Columns("", {})

    def unread(self, heading: str) -> str:
        """Return this row's cell in a column that the import does not store."""
        return self.row.cell(self.columns.unread.get(heading))


class PastResults(NamedTuple):
    """One past game: its date, its label and its players' results."""

    day: date
    label: str
    results: list[Result]

    @property
    def called(self) -> dict[str, object]:
        """The label and day with which an error message names this game."""
        return {"label": self.label[:20], "day": self.day}

    @property
    def sides(self) -> list[list[str]]:
        """Each side's names, best first."""
        found: dict[int, list[Result]] = {}
        for each in self.results:
            found.setdefault(each.side, []).append(each)
        ranked = sorted(found.values(), key=lambda side: -sum(each.score for each in side))
        return [[each.name for each in side] for side in ranked]
