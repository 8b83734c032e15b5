"""Choosing a table for a league's next game from those who are present."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import Final, NamedTuple

# Every table of so many entrants is tried.
SHORTLIST: Final = 15


class Suggestion(NamedTuple):
    """A table of entrants, and how many earlier meetings there have been among them."""

    entrants: Sequence[int]
    repeats: int


def suggest(
    shortlist: Sequence[int],
    size: int,
    met: Mapping[int, Counter[int]],
    games: Mapping[int, int],
    apart: Collection[frozenset[int]] = (),
    with_first: bool = False,
) -> Suggestion:
    """Return the table of `size` that keeps apart those it should, has the most new meetings and the fewest old ones.

    Of equal tables it takes the one whose entrants have played least. `with_first` keeps the first entrant at it.

    >>> met = {1: Counter([2]), 2: Counter([1]), 3: Counter(), 4: Counter()}
    >>> suggest([1, 2, 3, 4], 2, met, {1: 1, 2: 1, 3: 5, 4: 2}, with_first=True)
    Suggestion(entrants=(1, 4), repeats=0)
    """

    def drawbacks(table: Sequence[int]) -> tuple[int, int, int, int]:
        pairs = [*combinations(table, 2)]
        times = [met[one][other] for one, other in pairs]
        together = sum(frozenset(pair) in apart for pair in pairs) if apart else 0
        return together, sum(map(bool, times)), sum(times), sum(games.get(each, 0) for each in table)

    fixed = tuple(shortlist[:with_first])
    tables = (fixed + rest for rest in combinations(shortlist[len(fixed) :], size - len(fixed)))
    best = min(tables, key=drawbacks)
    return Suggestion(best, drawbacks(best)[2])
