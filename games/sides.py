"""Tallies by side, which say what each pair took and not which partner took it.

Such a tally keeps all that under its own key, so nothing in it can be mistaken for a seat's. Its points are still a
list by seat, which sums by side as any other: each pair's are on its first seat, as are a pair's totals from paper.
"""

from collections.abc import Mapping
from typing import Any, Final

SIDES: Final = "sides"


def is_by_side(tally: Mapping[str, Any]) -> bool:
    """Whether a written tally is by side, so that its counts and points belong to no one seat."""
    return SIDES in tally
