"""Standings from results, in exact fractions. Name, id and seat never decide a rank."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Final, NamedTuple

from tournaments.standings.points import places, table_points


class TableResult(NamedTuple):
    entrants: Sequence[int]
    scores: Sequence[int]


class RoundResult(NamedTuple):
    # The finished tables only.
    tables: Sequence[TableResult]
    # Entrants who had no game through no fault of their own.
    excused: Sequence[int] = ()
    # Entrants whose game is still going on.
    playing: Sequence[int] = ()


class Outcome(NamedTuple):
    """An entrant's round. With no score, it was sat out and the points are a credit."""

    round: int
    points: Fraction
    score: int | None = None
    place: int | None = None


@dataclass
class Standing:
    entrant: int
    rank: int = 0
    points: Fraction = Fraction(0)
    above_mean: Fraction = Fraction(0)
    wins: int = 0
    opponents_points: Fraction = Fraction(0)
    score: int = 0
    games: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    opponents: list[int] = field(default_factory=list)


# The ranking, then its tie-breaks in order.
METRICS: Final = {
    "points": "table points",
    "above_mean": "score above the table’s mean",
    "wins": "wins",
    "opponents_points": "opponents’ average points",
}


def rank(entrants: Iterable[int], rounds: Sequence[RoundResult]) -> list[Standing]:
    """Best first. Those who share a rank stay in the order given."""
    rows = {entrant: Standing(entrant) for entrant in entrants}
    for number, round in enumerate(rounds, 1):
        for table in round.tables:
            _add_game(rows, number, table)
    _credit_sit_outs(rows, rounds)
    for row in rows.values():
        if row.opponents:
            row.opponents_points = sum((rows[other].points for other in row.opponents), Fraction(0)) / len(
                row.opponents
            )
    keys = [tuple(getattr(row, metric) for metric in METRICS) for row in rows.values()]
    for row, place in zip(rows.values(), places(keys), strict=True):
        row.rank = place
    return sorted(rows.values(), key=lambda row: row.rank)


def deciding_metric(better: Standing, worse: Standing) -> str | None:
    """The first metric on which they differ."""
    return next((metric for metric in METRICS if getattr(better, metric) != getattr(worse, metric)), None)


def _add_game(rows: dict[int, Standing], number: int, table: TableResult) -> None:
    mean = Fraction(sum(table.scores), len(table.scores))
    for entrant, score, points, place in zip(
        table.entrants, table.scores, table_points(table.scores), places(table.scores), strict=True
    ):
        row = rows[entrant]
        row.outcomes.append(Outcome(number, points, score, place))
        row.points += points
        row.above_mean += score - mean
        row.wins += place == 1
        row.score += score
        row.games += 1
        row.opponents += [other for other in table.entrants if other != entrant]


def _credit_sit_outs(rows: dict[int, Standing], rounds: Sequence[RoundResult]) -> None:
    """A sit-out earns the mean of the entrant's other rounds, in which an absence counts as nothing."""
    decided = [(number, round) for number, round in enumerate(rounds, 1) if round.tables]
    sat_out: dict[int, list[int]] = {}
    for number, round in decided:
        for entrant in round.excused:
            sat_out.setdefault(entrant, []).append(number)
    playing = [set(round.playing) for _, round in decided]
    for entrant, numbers in sat_out.items():
        row = rows[entrant]
        others = len(decided) - len(numbers) - sum(entrant in busy for busy in playing)
        # With no other round yet it is the field's average, which table points make a half.
        credit = row.points / others if others else Fraction(1, 2)
        row.points += credit * len(numbers)
        row.outcomes = sorted([*row.outcomes, *(Outcome(number, credit) for number in numbers)])
