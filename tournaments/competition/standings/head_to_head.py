"""Played, won, drawn, lost and the score difference, for a stage in which every game is between two sides."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tournaments.competition.standings.points import TableResult


@dataclass(slots=True)
class Record:
    """One entrant's games, and its scores less its opponents'."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    difference: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def records(tables: Iterable[TableResult]) -> defaultdict[int, Record]:
    """Return each entrant's record at these finished tables of two sides.

    A forfeit is lost by the leaver, who keeps a deficit and no lead, and won by the other. A game with no deal and no
    forfeit was not played.
    """
    found: defaultdict[int, Record] = defaultdict(Record)
    for table in (table for table in tables if table.deals or table.forfeited):
        for side, entrant in enumerate(table.entrants):
            if entrant is None:
                continue
            record, left = found[entrant], entrant in table.forfeited
            lead = table.scores[side] - table.scores[1 - side]
            record.difference += min(lead, 0) if left else lead
            outcome = -1 if left else 1 if table.forfeited else lead
            record.won += outcome > 0
            record.drawn += outcome == 0
            record.lost += outcome < 0
    return found
