"""What one game is worth, whatever the size of its table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any


def table_points(scores: Sequence[int]) -> list[Fraction]:
    """(Opponents beaten + half those tied) / opponents.

    >>> [str(points) for points in table_points([30, 10, 30, 0])]
    ['5/6', '1/3', '5/6', '0']
    """
    return [
        Fraction(2 * sum(other < score for other in scores) + scores.count(score) - 1, 2 * (len(scores) - 1))
        for score in scores
    ]


def places(values: Sequence[Any]) -> list[int]:
    """Highest first. Equal values share a place.

    >>> places([5, 9, 5, 1])
    [2, 1, 2, 4]
    """
    first: dict[Any, int] = {}
    for place, value in enumerate(sorted(values, reverse=True), 1):
        first.setdefault(value, place)
    return [first[value] for value in values]
