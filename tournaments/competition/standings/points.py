"""What the games of a round are worth, whatever the size of their tables and however short they were."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any, Final, NamedTuple

from engine.translation import gettext_noop

RANKINGS: Final = {
    "table_points": gettext_noop("Table points"),
    "score": gettext_noop("Total score"),
    "places": gettext_noop("Points per place"),
}
# How a duplicate stage is ranked, whatever the tournament's other stages use.
DUPLICATE: Final = "duplicate"
TIE_BREAKS: Final = {
    "above_mean": gettext_noop("Score difference from the table’s average"),
    "wins": gettext_noop("Wins"),
    "opponents_points": gettext_noop("Opponents’ average points"),
    "score": gettext_noop("Total score"),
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
    # By side, if there are any: what penalties have added to the scores.
    penalties: Sequence[int] = ()
    # A walkover, which the one side that has not forfeited wins without a deal.
    awarded: bool = False

    def penalty(self, side: int) -> int:
        return self.penalties[side] if self.penalties else 0

    def played(self) -> list[int]:
        """Return the scores without their penalties."""
        return [score - self.penalty(side) for side, score in enumerate(self.scores)]

    def places(self) -> list[int]:
        """Return each side's place. Whoever forfeited is below all the others."""
        if not self.forfeited:
            return places(self.scores)
        sides = zip(self.entrants, self.scores, strict=True)
        return places([-inf if entrant in self.forfeited else score for entrant, score in sides])


class RoundPoints(NamedTuple):
    """The ranking points that each side earned in one round, and what an absence earns."""

    # By table and side. At a table that finished no deal, those who stayed have only their penalties here.
    tables: list[Sequence[Fraction]]
    # What an absence earns.
    missed: Fraction


@dataclass(frozen=True)
class Scoring:
    """The rules that turn a stage's game scores into ranking points, and its tie-breaks."""

    # One of RANKINGS, or DUPLICATE.
    ranking: str = "table_points"
    # For first, second and so on. Any further place gets nothing.
    place_points: tuple[int, ...] = ()
    tie_breaks: tuple[str, ...] = USUAL_TIE_BREAKS
    # A side's average for a deal, where the rules fix it. A whole Kingdom of Trix always has the same sum.
    par: Fraction | None = None

    def points(self, tables: Sequence[TableResult]) -> RoundPoints:
        """Return the ranking points earned at a round's finished tables.

        A forfeit earns what an absence does, less any penalty.

        >>> [str(points) for points in Scoring().points([TableResult("abcd", [30, 10, 30, 0])]).tables[0]]
        ['5/6', '1/3', '5/6', '0']
        """
        games = [table for table in tables if table.deals]
        found = self._by_score(games) if self.ranking == "score" else [*map(self._at_table, games)]
        missed = _lowest(games, found) if self.ranking == "score" else Fraction(0)
        in_order = iter(found)
        earned = [next(in_order) if each.deals else self._for_walkover(each) for each in tables]
        return RoundPoints([self._ruled(*each, missed) for each in zip(tables, earned, strict=True)], missed)

    def _for_walkover(self, table: TableResult) -> Sequence[Fraction] | None:
        """Return the points of a win if the table is a walkover. By score it has none, and is credited instead."""
        return self._at_table(table) if table.awarded and self.ranking != "score" else None

    def drawn(self, sides: int) -> Fraction:
        """Return the points that each side gets from a game in which all sides tie."""
        if self.ranking in ("score", DUPLICATE):
            return Fraction(50 if self.ranking == DUPLICATE else 0)
        return self._at_table(TableResult(range(sides), [0] * sides))[0]

    def _at_table(self, table: TableResult) -> Sequence[Fraction]:
        if self.ranking == DUPLICATE:
            return table.percentages
        return _by_place(tuple(table.places()), self.place_points if self.ranking == "places" else None)

    def _by_score(self, games: Sequence[TableResult]) -> list[Sequence[Fraction]]:
        """Return each side's points when ranking by total score.

        A deal that a table did not play is credited at the round's average.
        """
        if not games:
            return []
        most = max(table.deals for table in games)
        if self.par is not None:
            # Part of a Kingdom can be all gains or all losses, so only the distance from the table's mean counts.
            credits = [self.par * most - Fraction(sum(table.played()), len(table.scores)) for table in games]
        else:
            hands = sum(table.deals * len(table.scores) for table in games)
            average = Fraction(sum(sum(table.played()) for table in games), hands)
            credits = [average * (most - table.deals) for table in games]
        return [[credit + score for score in table.scores] for table, credit in zip(games, credits, strict=True)]

    def _ruled(self, table: TableResult, earned: Sequence[Fraction] | None, missed: Fraction) -> Sequence[Fraction]:
        """Return a table's points after its forfeits, and after the penalties that no game's points include."""
        if earned and not table.forfeited:
            return earned
        fines = [
            Fraction(table.penalty(side) * (self.ranking in ("score", DUPLICATE))) for side in range(len(table.scores))
        ]
        return [
            missed + min(fine, Fraction(0)) if entrant in table.forfeited else points
            for entrant, fine, points in zip(table.entrants, fines, earned or fines, strict=True)
        ]


def _lowest(games: Sequence[TableResult], earned: Sequence[Sequence[Fraction]]) -> Fraction:
    """Return the round's lowest points, or 0 if that is less.

    A leaver's own penalty is left out here, since it comes on top.
    """
    found = (
        points - table.penalty(side) if entrant in table.forfeited else points
        for table, sides in zip(games, earned, strict=True)
        for side, (entrant, points) in enumerate(zip(table.entrants, sides, strict=True))
    )
    return min([Fraction(0), *found])


@lru_cache(maxsize=4096)
def _by_place(found: tuple[int, ...], worth: tuple[int, ...] | None) -> tuple[Fraction, ...]:
    """Return the points for each of the places in `found`. Those who tie share the places that they cover.

    If `worth` is None they are table points, which are the share of opponents beaten.
    """
    prizes = [Fraction(beaten, len(found) - 1) for beaten in reversed(range(len(found)))] if worth is None else worth
    return tuple(
        Fraction(sum(prizes[place - 1 : place - 1 + found.count(place)]), found.count(place)) for place in found
    )


def places(values: Sequence[Any]) -> list[int]:
    """Return each value's place, where the highest is 1. Equal values share a place.

    >>> places([5, 9, 5, 1])
    [2, 1, 2, 4]
    """
    found, place, last = [0] * len(values), 0, None
    for count, index in enumerate(sorted(range(len(values)), key=values.__getitem__, reverse=True), 1):
        if count == 1 or values[index] != last:
            place, last = count, values[index]
        found[index] = place
    return found
