from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")


def snake(seeds: Sequence[_T], count: int) -> list[list[_T]]:
    """Deals seeds into so many tables or groups, there and back, so that all are about as strong.

    >>> snake(range(1, 17), 4)[:2]
    [[1, 8, 9, 16], [2, 7, 10, 15]]
    """
    piles: list[list[_T]] = [[] for _ in range(count)]
    for index, seed in enumerate(seeds):
        lap, at = divmod(index, count)
        piles[-1 - at if lap % 2 else at].append(seed)
    return piles
