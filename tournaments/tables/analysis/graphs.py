"""Lays out the review's line graphs: luck beside play, and accuracy over time."""

from collections.abc import Sequence
from math import ceil, floor

from tournaments.tables.analysis.reviews import PlayerReview
from tournaments.tables.replay.graph import LEFT, RIGHT, Graph, Scale

_MOST_LABELS = 10


def plot_split(player: PlayerReview, deals: Sequence[int]) -> Graph:
    """Lay out a player's running luck and play, from nothing before the first of these deals."""
    luck, play = [0, *(each.luck for each in player.running)], [0, *(each.play for each in player.running)]
    return _plot([luck, play], [None, *deals], Scale.over(floor(min(luck + play)), ceil(max(luck + play))))


def plot_accuracy(percents: Sequence[float], first: int) -> Graph:
    """Lay out the accuracy in each of two or more games, which are numbered from `first`."""
    scale = Scale.over(min(floor(min(percents)), 90), 100)
    return _plot([percents], range(first, first + len(percents)), scale)


def _plot(lines: Sequence[Sequence[float]], labels: Sequence[int | None], scale: Scale) -> Graph:
    width, every = (RIGHT - LEFT) / (len(labels) - 1), ceil(len(labels) / (_MOST_LABELS + 1))
    across = [round(LEFT + index * width, 1) for index in range(len(labels))]
    return Graph(
        lines=[" ".join(f"{x},{scale.y(value)}" for x, value in zip(across, line, strict=True)) for line in lines],
        y_ticks=scale.ticks,
        x_ticks=[(label, x) for label, x in zip(labels[::every], across[::every], strict=True) if label],
        column_width=width,
    )
