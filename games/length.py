"""Estimates how long a game takes. The pace is an assumption, not a measurement."""

from typing import Final, NamedTuple

from engine.rules import Rules
from games.variants import variant_of

SECONDS_A_CARD: Final = 4
SECONDS_A_CALL: Final = 8
SECONDS_A_DEAL: Final = 15


class Length(NamedTuple):
    deals: int
    minutes: int


def length_of(rules: Rules, seats: int) -> Length:
    """Estimate a game's length, with the minutes rounded to five.

    >>> from engine.rules import resolve
    >>> length_of(resolve("trix", {}, 4), 4)
    Length(deals=20, minutes=75)
    """
    variant = variant_of(rules)
    deals, (cards, calls) = len(variant.hand_sizes(seats)), variant.count_moves(seats)
    seconds = cards * SECONDS_A_CARD + calls * SECONDS_A_CALL + deals * SECONDS_A_DEAL
    return Length(deals, max(5, 5 * round(seconds / 300)))
