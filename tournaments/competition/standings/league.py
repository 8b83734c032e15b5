"""A league's standings: each entrant's mean points a game, or the mean of their best games."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from tournaments.competition.standings.points import Scoring, TableResult
from tournaments.competition.standings.ranking import Standing, add_table, exact_sum, put_in_order


def rank_league(
    entrants: Iterable[int],
    games: Mapping[int, TableResult],
    scoring: Scoring,
    min_games: int = 0,
    best: int | None = None,
) -> list[Standing]:
    """Return the entrants' standings after these games, which are keyed by their numbers, best first.

    A forfeit is in the mean, but does not count towards `min_games`. Those short of that come after the rest.

    >>> games = {1: TableResult([7, 8], [5, 0]), 2: TableResult([8, 9], [5, 0]), 3: TableResult([8, 9], [5, 5])}
    >>> [(row.entrant, str(row.points), row.short) for row in rank_league([7, 8, 9], games, Scoring(), min_games=2)]
    [(8, '1/2', 0), (9, '1/4', 0), (7, '1', 1)]
    """
    rows = {entrant: Standing(entrant) for entrant in entrants}
    margins: dict[int, list[Fraction]] = {entrant: [] for entrant in rows}
    for (number, table), points in zip(games.items(), scoring.points([*games.values()]).tables, strict=True):
        add_table(rows, margins, number, table, points)
    for row in rows.values():
        row.short = max(0, min_games - row.games)
        if best is not None and len(row.outcomes) > best:
            # The sort is stable, so of games worth the same the earlier count.
            kept = {each.round for each in sorted(row.outcomes, key=lambda each: float(-each.points))[:best]}
            row.outcomes = [each if each.round in kept else each._replace(counts=False) for each in row.outcomes]
        counted = [each.points for each in row.outcomes if each.counts]
        row.points = exact_sum(counted, len(counted) or 1)
    return put_in_order(rows, margins, scoring)
