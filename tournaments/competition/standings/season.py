"""A season's table from the places taken in its tournaments."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tournaments.competition.standings.points import places


class Placing(NamedTuple):
    """A player's rank and points in one of a season's tournaments, and whether they count towards the total."""

    # Its index in the season.
    tournament: int
    rank: int
    points: Fraction
    counts: bool = True


class SeasonRow(NamedTuple):
    """One player's row in a season's table."""

    rank: int
    player: int
    points: Fraction
    placings: Sequence[Placing]


def rank_season(
    finishes: Sequence[Sequence[tuple[int, Sequence[int]]]], worth: Sequence[int], other: int, best: int | None
) -> list[SeasonRow]:
    """Return a season's table, best first, from the final ranks in its tournaments.

    Each item of `finishes` is one tournament, as the rank and players of each entrant. `worth` has the points for the
    top places, and `other` those for any lower place. Entrants who share a rank share the points of the places that it
    covers. Only each player's `best` results count, or all if that is None.

    >>> [(row.player, str(row.points)) for row in rank_season([[(1, [7]), (1, [8]), (3, [9])]], [5, 2], 1, None)]
    [(7, '7/2'), (8, '7/2'), (9, '1')]
    """
    earned: dict[int, dict[int, Placing]] = {}
    for index, entrants in enumerate(finishes):
        prizes = _prizes(Counter(rank for rank, _ in entrants), worth, other)
        for rank, players in sorted(entrants, key=lambda each: each[0]):
            for player in players:
                earned.setdefault(player, {}).setdefault(index, Placing(index, rank, prizes[rank]))
    rows = []
    for player, placings in earned.items():
        counted = sorted(placings.values(), key=lambda each: each.points, reverse=True)[:best]
        marked = [each._replace(counts=each in counted) for each in placings.values()]
        rows.append(SeasonRow(0, player, sum((each.points for each in counted), Fraction(0)), marked))
    ranked = (row._replace(rank=rank) for row, rank in zip(rows, places([row.points for row in rows]), strict=True))
    return sorted(ranked, key=lambda row: row.rank)


def _prizes(sharing: Mapping[int, int], worth: Sequence[int], other: int) -> dict[int, Fraction]:
    covered = {rank: worth[rank - 1 : rank - 1 + count] for rank, count in sharing.items()}
    return {
        rank: Fraction(sum(covered[rank]) + other * (count - len(covered[rank])), count)
        for rank, count in sharing.items()
    }
