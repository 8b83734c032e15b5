"""Duplicate scoring: each deal against the others who held the same cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

_Table = TypeVar("_Table")


def percentages(scores: Mapping[_Table, Sequence[int]]) -> dict[_Table, list[Fraction]]:
    """Return each side's percentage for one deal, given that deal's points by table and side.

    A side is compared with those who held the same cards. It gets one for each that it beat and a half for each that it
    tied, scaled to 100.

    >>> {table: [str(each) for each in sides] for table, sides in percentages({"a": [9], "b": [9], "c": [0]}).items()}
    {'a': ['75'], 'b': ['75'], 'c': ['0']}
    """
    if len(scores) < 2:
        return {}
    worths = [_worth(column) for column in zip(*scores.values(), strict=True)]
    return {
        table: [worth[score] for worth, score in zip(worths, sides, strict=True)] for table, sides in scores.items()
    }


def _worth(scores: Sequence[int]) -> dict[int, Fraction]:
    found, below = {}, 0
    for score, count in sorted(Counter(scores).items()):
        found[score] = Fraction(50 * (2 * below + count - 1), len(scores) - 1)
        below += count
    return found


def averages(deals: Sequence[Mapping[_Table, Sequence[int]]]) -> dict[_Table, list[Fraction]]:
    """Return each side's mean percentage, by table, over the deals in which its table could be compared."""
    compared: dict[_Table, list[list[Fraction]]] = {}
    for deal in deals:
        for table, sides in percentages(deal).items():
            compared.setdefault(table, []).append(sides)
    return {
        table: [sum(side, Fraction(0)) / len(rows) for side in zip(*rows, strict=True)]
        for table, rows in compared.items()
    }
