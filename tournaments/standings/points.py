"""What one game is worth, whatever the size of its table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any, Final, NamedTuple

from engine.words import later

RANKINGS: Final = {
    "table_points": later("Table points"),
    "score": later("Total score"),
    "places": later("Points per place"),
}
TIE_BREAKS: Final = {
    "above_mean": later("Score above the table’s mean"),
    "wins": later("Wins"),
    "opponents_points": later("Opponents’ average points"),
    "score": later("Total score"),
}
USUAL_TIE_BREAKS: Final = ("above_mean", "wins", "opponents_points")


class TableResult(NamedTuple):
    # None for a side that is a bot's own. It counts as an opponent.
    entrants: Sequence[int | None]
    scores: Sequence[int]
    deals: int = 1
    forfeited: Collection[int] = ()
    # In duplicate, by side. They are its points.
    percentages: Sequence[Fraction] = ()

    def places(self) -> list[int]:
        """Whoever forfeited is below all the others."""
        if not self.forfeited:
            return places(self.scores)
        sides = zip(self.entrants, self.scores, strict=True)
        return places([-inf if entrant in self.forfeited else score for entrant, score in sides])


@dataclass(frozen=True)
class Scoring:
    ranking: str = "table_points"
    # For first, second and so on. Any further place gets nothing.
    place_points: tuple[int, ...] = ()
    tie_breaks: tuple[str, ...] = USUAL_TIE_BREAKS

    def points(self, table: TableResult, most_deals: int) -> Sequence[Fraction]:
        """A forfeit earns nothing; but where scores count, it does not wipe out a loss either.

        >>> [str(points) for points in Scoring().points(TableResult("abcd", [30, 10, 30, 0]), 1)]
        ['5/6', '1/3', '5/6', '0']
        """
        earned: Sequence[Fraction]
        if table.percentages:
            earned = table.percentages
        elif self.ranking == "score":
            earned = [Fraction(score * most_deals, table.deals) for score in table.scores]
        else:
            earned = _by_place(tuple(table.places()), self.place_points if self.ranking == "places" else None)
        if not table.forfeited:
            return earned
        sides = zip(table.entrants, earned, strict=True)
        return [min(points, Fraction(0)) if entrant in table.forfeited else points for entrant, points in sides]


@lru_cache(maxsize=4096)
def _by_place(found: tuple[int, ...], worth: tuple[int, ...] | None) -> tuple[Fraction, ...]:
    """Those who tie share the places that they cover. Table points are the share of opponents beaten."""
    prizes = [Fraction(beaten, len(found) - 1) for beaten in reversed(range(len(found)))] if worth is None else worth
    return tuple(
        Fraction(sum(prizes[place - 1 : place - 1 + found.count(place)]), found.count(place)) for place in found
    )


def places(values: Sequence[Any]) -> list[int]:
    """Highest first. Equal values share a place.

    >>> places([5, 9, 5, 1])
    [2, 1, 2, 4]
    """
    found, place, last = [0] * len(values), 0, None
    for count, index in enumerate(sorted(range(len(values)), key=values.__getitem__, reverse=True), 1):
        if count == 1 or values[index] != last:
            place, last = count, values[index]
        found[index] = place
    return found
