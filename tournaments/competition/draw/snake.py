"""Snake seeding, which spreads the best seeds evenly over tables or groups."""

from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")


def snake(seeds: Sequence[_T], count: int) -> list[list[_T]]:
    """Deal the seeds into `count` tables or groups, back and forth, so that all are about equally strong.

    >>> snake(range(1, 17), 4)[:2]
    [[1, 8, 9, 16], [2, 7, 10, 15]]
    """
    piles: list[list[_T]] = [[] for _ in range(count)]
    for index, seed in enumerate(seeds):
        lap, at = divmod(index, count)
        piles[-1 - at if lap % 2 else at].append(seed)
    return piles
