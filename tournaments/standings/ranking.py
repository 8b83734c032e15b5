"""A stage's standings from its results, in exact fractions. Name, id and seat never decide a rank."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Final, Literal, NamedTuple

from tournaments.standings.points import Scoring, TableResult, places

_NOTHING: Final = Fraction(0)


class RoundResult(NamedTuple):
    number: int
    # The finished tables only.
    tables: Sequence[TableResult]
    sitting_out: Sequence[int] = ()
    # Entrants whose game is still going on.
    playing: Sequence[int] = ()


class Outcome(NamedTuple):
    """An entrant's round. A `credit` is for having no game through no fault of their own."""

    round: int
    points: Fraction
    kind: Literal["game", "credit", "forfeit"] = "game"
    score: int = 0
    place: int = 0


@dataclass(slots=True)
class Standing:
    entrant: int
    rank: int = 0
    points: Fraction = _NOTHING
    above_mean: Fraction = _NOTHING
    wins: int = 0
    opponents_points: Fraction = _NOTHING
    score: int = 0
    games: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    opponents: list[int] = field(default_factory=list)
    # What it is ranked on, the greater the better: whether it has a result at all, points, then the tie-breaks.
    merit: tuple[int, ...] = ()


def rank(entrants: Iterable[int], rounds: Sequence[RoundResult], scoring: Scoring) -> list[Standing]:
    """Best first. Those who share a rank stay in the order given."""
    rows = {entrant: Standing(entrant) for entrant in entrants}
    margins: dict[int, list[Fraction]] = {entrant: [] for entrant in rows}
    averages = {round.number: _add_round(rows, margins, round, scoring) for round in rounds}
    _credit_sit_outs(rows, rounds, averages)
    for row in rows.values():
        row.points = _sum([outcome.points for outcome in row.outcomes])
        row.above_mean = _sum(margins[row.entrant])
    for row in rows.values():
        if row.opponents:
            row.opponents_points = _sum([rows[other].points for other in row.opponents], len(row.opponents))
    columns = [_whole([getattr(row, name) for row in rows.values()]) for name in ("points", *scoring.tie_breaks)]
    for row, merit in zip(rows.values(), zip(*columns, strict=True), strict=True):
        row.merit = (bool(row.outcomes), *merit)
    for row, place in zip(rows.values(), places([row.merit for row in rows.values()]), strict=True):
        row.rank = place
    return sorted(rows.values(), key=lambda row: row.rank)


def deciding_metric(one: Standing, other: Standing, scoring: Scoring) -> str | None:
    """The first on which they differ."""
    names = ("results", "points", *scoring.tie_breaks)
    return next(
        (name for name, mine, theirs in zip(names, one.merit, other.merit, strict=True) if mine != theirs), None
    )


def _add_round(
    rows: dict[int, Standing], margins: dict[int, list[Fraction]], round: RoundResult, scoring: Scoring
) -> Fraction | None:
    """Returns the field's average, or None if the round has no result."""
    most_deals = max((table.deals for table in round.tables), default=0)
    earned = []
    for table in round.tables:
        for entrant in () if table.deals else table.forfeited:
            rows[entrant].outcomes.append(Outcome(round.number, _NOTHING, "forfeit"))
        if table.deals:
            points = scoring.points(table, most_deals)
            _add_game(rows, margins, round.number, table, points)
            earned += [each for each, entrant in zip(points, table.entrants, strict=True) if entrant is not None]
    if earned:
        return _sum(earned, len(earned))
    # With only forfeits to go by, the average is what a drawn game gives.
    walked_out = next((table for table in round.tables if table.forfeited), None)
    return walked_out and scoring.points(TableResult(walked_out.entrants, [0] * len(walked_out.entrants)), 1)[0]


def _add_game(
    rows: dict[int, Standing],
    margins: dict[int, list[Fraction]],
    number: int,
    table: TableResult,
    earned: Sequence[Fraction],
) -> None:
    total, size = sum(table.scores), len(table.scores)
    for entrant, score, points, place in zip(table.entrants, table.scores, earned, table.places(), strict=True):
        if entrant is None:
            continue
        row, margin = rows[entrant], Fraction(score * size - total, size)
        if entrant in table.forfeited:
            row.outcomes.append(Outcome(number, points, "forfeit", score, size))
            margin, score = min(margin, _NOTHING), min(score, 0)
        else:
            row.outcomes.append(Outcome(number, points, "game", score, place))
            row.wins += place == 1
            row.games += 1
            row.opponents += [other for other in table.entrants if other is not None and other != entrant]
        margins[entrant].append(margin)
        row.score += score


def _credit_sit_outs(
    rows: dict[int, Standing], rounds: Sequence[RoundResult], averages: dict[int, Fraction | None]
) -> None:
    """A sit-out earns the mean of the entrant's other rounds, in which an absence counts as nothing."""
    decided = [(round, average) for round in rounds if (average := averages[round.number]) is not None]
    excused: dict[int, dict[int, Fraction]] = {}
    for round, average in decided:
        stranded = [
            entrant
            for table in round.tables
            if not table.deals
            for entrant in table.entrants
            if entrant is not None and entrant not in table.forfeited
        ]
        for entrant in (*round.sitting_out, *stranded):
            excused.setdefault(entrant, {})[round.number] = average
    playing = [set(round.playing) for round, _ in decided]
    for entrant, field_averages in excused.items():
        row = rows[entrant]
        others = len(decided) - len(field_averages) - sum(entrant in busy for busy in playing)
        mean = _sum([outcome.points for outcome in row.outcomes], others) if others else None
        row.outcomes += [
            Outcome(number, average if mean is None else mean, "credit") for number, average in field_averages.items()
        ]
        row.outcomes.sort()


def _sum(values: Sequence[Fraction], divided_by: int = 1) -> Fraction:
    """Adding fractions one by one would reduce each partial sum, which takes most of a large field's time."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*[denominator for _, denominator in ratios])
    return Fraction(
        sum([numerator * (common // denominator) for numerator, denominator in ratios]), common * divided_by
    )


def _whole(values: Sequence[Fraction | int]) -> list[int]:
    """In the same order and as exact, but much quicker to sort."""
    common = lcm(*{value.denominator for value in values})
    return [value.numerator * (common // value.denominator) for value in values]
