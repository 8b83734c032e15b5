"""A stage's standings from its results, in exact fractions. Name, id and seat never decide a rank."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Final, Literal, NamedTuple

from tournaments.competition.standings.points import RoundPoints, Scoring, TableResult, places

_NOTHING: Final = Fraction(0)


class RoundResult(NamedTuple):
    number: int
    # The finished tables only.
    tables: Sequence[TableResult]
    sitting_out: Sequence[int] = ()
    # Entrants whose game is still going on.
    playing: Sequence[int] = ()


class Outcome(NamedTuple):
    """What an entrant earned in one round.

    A `credit` is for having no game through no fault of their own. An `absence` is listed only where it costs points.
    """

    # In a league, the game's number.
    round: int
    points: Fraction
    kind: Literal["game", "credit", "forfeit", "absence", "walkover"] = "game"
    score: int = 0
    place: int = 0
    # All that it holds is a penalty, from a round that earned nobody anything.
    void: bool = False
    # False for a league's game that is not among the entrant's best.
    counts: bool = True


@dataclass(slots=True)
class Standing:
    """One entrant's row in a stage's standings: rank, points and tie-breaks."""

    entrant: int
    rank: int = 0
    points: Fraction = _NOTHING
    above_mean: Fraction = _NOTHING
    wins: int = 0
    opponents_points: Fraction = _NOTHING
    score: int = 0
    games: int = 0
    # The games still needed for a league's minimum.
    short: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    opponents: list[int] = field(default_factory=list)
    # What it is ranked on, the greater the better: whether it has any result and enough, then each of `_metrics`.
    merit: tuple[int, ...] = ()

    @property
    def has_result(self) -> bool:
        return any(outcome.kind != "absence" and not outcome.void for outcome in self.outcomes)

    @property
    def attendance(self) -> int:
        """A tie-break that starts at 0, and falls by one for each forfeit and each absence that cost points."""
        return -sum(outcome.kind in ("forfeit", "absence") for outcome in self.outcomes)


def rank(entrants: Iterable[int], rounds: Sequence[RoundResult], scoring: Scoring) -> list[Standing]:
    """Return the entrants' standings after these rounds, best first.

    Those who share a rank stay in the order given.
    """
    rows = {entrant: Standing(entrant) for entrant in entrants}
    margins: dict[int, list[Fraction]] = {entrant: [] for entrant in rows}
    earned = {round.number: scoring.points(round.tables) for round in rounds}
    for round in rounds:
        _add_round(rows, margins, round, earned[round.number])
    _credit_sit_outs(rows, rounds, earned, scoring)
    for row in rows.values():
        row.points = exact_sum([outcome.points for outcome in row.outcomes])
    return put_in_order(rows, margins, scoring)


def put_in_order(rows: dict[int, Standing], margins: dict[int, list[Fraction]], scoring: Scoring) -> list[Standing]:
    """Give rows that have their points their tie-breaks and ranks, and return them, best first."""
    for row in rows.values():
        row.above_mean = exact_sum(margins[row.entrant])
        if row.opponents:
            row.opponents_points = exact_sum([rows[other].points for other in row.opponents], len(row.opponents))
    columns = [_whole([getattr(row, name) for row in rows.values()]) for name in _metrics(scoring)]
    for row, merit in zip(rows.values(), zip(*columns, strict=True), strict=True):
        row.merit = (row.has_result * (1 if row.short else 2), *merit)
    for row, place in zip(rows.values(), places([row.merit for row in rows.values()]), strict=True):
        row.rank = place
    return sorted(rows.values(), key=lambda row: row.rank)


def deciding_metric(one: Standing, other: Standing, scoring: Scoring) -> str | None:
    """Return the name of the first ranking metric on which two standings differ, or None if they are level."""
    names = ("minimum" if one.has_result and other.has_result else "results", *_metrics(scoring))
    return next(
        (name for name, mine, theirs in zip(names, one.merit, other.merit, strict=True) if mine != theirs), None
    )


def _metrics(scoring: Scoring) -> tuple[str, ...]:
    """Return the names of the `Standing` attributes that decide a rank, in order.

    Ranking by score adds attendance. There a leaver is level with the round's worst game, and the other tie-breaks
    would favour having played none.
    """
    return ("points", *(["attendance"] if scoring.ranking == "score" else []), *scoring.tie_breaks)


def _add_round(
    rows: dict[int, Standing], margins: dict[int, list[Fraction]], round: RoundResult, earned: RoundPoints
) -> None:
    for table, points in zip(round.tables, earned.tables, strict=True):
        add_table(rows, margins, round.number, table, points)
    if earned.missed:
        drawn = {*round.sitting_out, *round.playing, *(each for table in round.tables for each in table.entrants)}
        for entrant in rows.keys() - drawn:
            rows[entrant].outcomes.append(Outcome(round.number, earned.missed, "absence"))


def add_table(
    rows: dict[int, Standing],
    margins: dict[int, list[Fraction]],
    number: int,
    table: TableResult,
    earned: Sequence[Fraction],
) -> None:
    """Add a finished table's outcomes, scores and margins over its mean to its entrants' rows."""
    total, size, found = sum(table.scores), len(table.scores), table.places()
    for side, entrant in enumerate(table.entrants):
        if entrant is None:
            continue
        row, score = rows[entrant], table.scores[side]
        margin = Fraction(score * size - total, size) if table.deals else Fraction(score)
        if entrant in table.forfeited:
            row.outcomes.append(Outcome(number, earned[side], "forfeit", score, size))
            # A leaver keeps a loss and any penalty, and no gain.
            penalty = table.penalty(side)
            margin, score = min(margin, _NOTHING), min(min(score - penalty, 0) + penalty, 0)
        elif table.deals:
            row.outcomes.append(Outcome(number, earned[side], "game", score, found[side]))
            row.wins += found[side] == 1
            row.games += 1
            row.opponents += [other for other in table.entrants if other is not None and other != entrant]
        else:
            row.wins += table.awarded
        margins[entrant].append(margin)
        row.score += score


def _average(round: RoundResult, earned: RoundPoints, scoring: Scoring) -> Fraction | None:
    """Return the field's average points in a round, or None if the round has no result."""
    points = [
        each
        for table, sides in zip(round.tables, earned.tables, strict=True)
        for entrant, each in zip(table.entrants, sides, strict=True)
        if table.deals and entrant is not None
    ]
    if points:
        return exact_sum(points, len(points))
    # With only forfeits to go by, the average is what a drawn game gives.
    walked_out = next((table for table in round.tables if table.forfeited), None)
    return scoring.drawn(len(walked_out.entrants)) if walked_out else None


def _credit_sit_outs(
    rows: dict[int, Standing], rounds: Sequence[RoundResult], earned: dict[int, RoundPoints], scoring: Scoring
) -> None:
    """Credit each sit-out with the mean of the entrant's other rounds, absences included.

    Entrants at a table that finished no deal get the same credit, as does a walkover where ranking is by score.
    """
    # By entrant and round, before the credit is added: nothing, or a penalty.
    excused: dict[int, dict[int, Outcome]] = {}
    for round in rounds:
        for entrant in round.sitting_out:
            excused.setdefault(entrant, {})[round.number] = Outcome(round.number, _NOTHING, "credit")
        for table, points in zip(round.tables, earned[round.number].tables, strict=True):
            for side, each in enumerate(() if table.deals else table.entrants):
                if each is not None and each not in table.forfeited:
                    outcome = Outcome(round.number, points[side], "credit", table.scores[side])
                    outcome = outcome._replace(kind="walkover", place=1) if table.awarded else outcome
                    if table.awarded and scoring.ranking != "score":
                        rows[each].outcomes.append(outcome)
                        rows[each].outcomes.sort()
                    else:
                        excused.setdefault(each, {})[round.number] = outcome
    if not excused:
        return
    found = ((round.number, _average(round, earned[round.number], scoring)) for round in rounds)
    averages = {number: average for number, average in found if average is not None}
    playing = [set(round.playing) for round in rounds if round.number in averages]
    for entrant, outcomes in excused.items():
        row = rows[entrant]
        others = len(averages.keys() - outcomes.keys()) - sum(entrant in busy for busy in playing)
        mean = exact_sum([outcome.points for outcome in row.outcomes], others) if others else None
        for number, outcome in outcomes.items():
            if number in averages:
                credit = averages[number] if mean is None else mean
                row.outcomes.append(outcome._replace(points=outcome.points + credit))
            elif outcome.score:
                row.outcomes.append(outcome._replace(void=True))
        row.outcomes.sort()


def exact_sum(values: Sequence[Fraction], divided_by: int = 1) -> Fraction:
    """Return the exact sum of the fractions, divided by `divided_by`.

    Adding them one by one would reduce each partial sum, which takes most of the time in a large field.
    """
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*[denominator for _, denominator in ratios])
    return Fraction(
        sum([numerator * (common // denominator) for numerator, denominator in ratios]), common * divided_by
    )


def _whole(values: Sequence[Fraction | int]) -> list[int]:
    """Scale the values to integers, which compare in exactly the same way but are much quicker to sort."""
    common = lcm(*{value.denominator for value in values})
    return [value.numerator * (common // value.denominator) for value in values]
