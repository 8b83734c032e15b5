"""Adds up a game's penalties, and checks the totals of a game that was entered without its deals."""

from collections.abc import Sequence

from engine.errors import BadTally
from games.setup import Setup
from games.variants import variant_of

LARGEST_PENALTY = 10_000


def side_penalties(penalties: Sequence[Sequence[int]], sides: int) -> list[int]:
    """Add up a game's [seat, points] penalties by side. Partners sit opposite each other."""
    return [sum(points for seat, points in penalties if seat % sides == side) for side in range(sides)]


def check_totals(setup: Setup, totals: Sequence[int], deals: int) -> None:
    """Raise BadTally if these totals, by seat, are impossible after the game's first `deals` deals.

    A pair's total may all be on one partner.
    """
    variant = variant_of(setup.rules)
    sizes = variant.hand_sizes(setup.seats)
    if len(totals) != setup.seats:
        raise BadTally("totals_count", seats=setup.seats)
    if not 1 <= deals <= len(sizes):
        raise BadTally("totals_deals", most=len(sizes))
    lowest, highest = variant.check_totals(setup.seats, totals, deals)
    if outside := next((total for total in totals if not lowest <= total <= highest), None):
        raise BadTally("totals_range", found=outside, lowest=lowest, highest=highest)
