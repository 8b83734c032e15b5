"""Lays out the graph of running totals."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.rules import side_scores
from tournaments.sights.sheet import SheetLine

LEFT, RIGHT, TOP, BOTTOM = 52, 352, 10, 140


class Graph(NamedTuple):
    # An SVG points list for each side.
    lines: list[str]
    # Each tick's value and position.
    y_ticks: list[tuple[int, float]]
    x_ticks: list[tuple[int, float]]
    column_width: float
    box: tuple[int, int, int, int] = (LEFT, TOP, RIGHT, BOTTOM)


def plot_totals(sheet: Sequence[SheetLine], partners: bool) -> Graph:
    rows = [side_scores(line.totals, partners) for line in sheet]
    rows.insert(0, [0] * len(rows[0]))
    lowest, highest = min(map(min, rows)), max(map(max, rows))
    step = next(
        size * 10**power for power in range(9) for size in (1, 2, 5) if size * 10**power * 5 >= highest - lowest
    )
    low, high = lowest // step * step, max(-(-highest // step) * step, step)
    width = (RIGHT - LEFT) / len(sheet)

    def x(deal: int) -> float:
        return round(LEFT + deal * width, 1)

    def y(total: int) -> float:
        return round(BOTTOM - (total - low) / (high - low) * (BOTTOM - TOP), 1)

    return Graph(
        lines=[
            " ".join(f"{x(deal)},{y(total)}" for deal, total in enumerate(side)) for side in zip(*rows, strict=True)
        ],
        y_ticks=[(total, y(total)) for total in range(low, high + 1, step)],
        x_ticks=[(line.number, x(line.number)) for line in sheet],
        column_width=round(width, 1),
    )
