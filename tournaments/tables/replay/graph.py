"""Lays out line graphs: a game's running totals, and a player's rating."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.rules import side_scores
from tournaments.tables.play.sheet import SheetLine

LEFT, RIGHT, TOP, BOTTOM = 52, 352, 10, 140


class Graph(NamedTuple):
    # An SVG points list for each side.
    lines: list[str]
    # Each tick's value and position.
    y_ticks: list[tuple[int, float]]
    x_ticks: list[tuple[int, float]]
    column_width: float
    box: tuple[int, int, int, int] = (LEFT, TOP, RIGHT, BOTTOM)


class Scale(NamedTuple):
    """A graph's axis: its lowest and highest values, and the step between its ticks."""

    low: int
    high: int
    step: int

    @classmethod
    def over(cls, lowest: int, highest: int) -> "Scale":
        """Return a scale that covers this range in about five round steps."""
        step = next(
            size * 10**power for power in range(9) for size in (1, 2, 5) if size * 10**power * 5 >= highest - lowest
        )
        low = lowest // step * step
        return cls(low, max(-(-highest // step) * step, low + step), step)

    def y(self, value: float) -> float:
        return round(BOTTOM - (value - self.low) / (self.high - self.low) * (BOTTOM - TOP), 1)

    @property
    def ticks(self) -> list[tuple[int, float]]:
        return [(value, self.y(value)) for value in range(self.low, self.high + 1, self.step)]


def plot_ratings(ratings: Sequence[int]) -> Graph:
    """Lay out a graph of a player's rating, from before the first game to after the last.

    A long career is thinned to the points that can be seen.
    """
    scale, games = Scale.over(min(ratings), max(ratings)), len(ratings) - 1
    width, shown = (RIGHT - LEFT) / games, [*range(0, games, games // 600 + 1), games]
    return Graph(
        lines=[" ".join(f"{LEFT + game * width:.1f},{scale.y(ratings[game])}" for game in shown)],
        y_ticks=scale.ticks,
        x_ticks=[(game, round(LEFT + game * width, 1)) for game in range(0, games + 1, Scale.over(0, games).step)],
        column_width=width,
    )


def plot_totals(sheet: Sequence[SheetLine], partners: bool) -> Graph:
    """Lay out a graph of each side's running total, deal by deal."""
    rows = [side_scores(line.totals, partners) for line in sheet]
    rows.insert(0, [0] * len(rows[0]))
    scale = Scale.over(min(map(min, rows)), max(map(max, rows)))
    width = (RIGHT - LEFT) / len(sheet)

    def x(deal: int) -> float:
        return round(LEFT + deal * width, 1)

    return Graph(
        lines=[
            " ".join(f"{x(deal)},{scale.y(total)}" for deal, total in enumerate(side))
            for side in zip(*rows, strict=True)
        ],
        y_ticks=scale.ticks,
        x_ticks=[(line.number, x(line.number)) for line in sheet],
        column_width=round(width, 1),
    )
