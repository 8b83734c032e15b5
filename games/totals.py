"""Adds up a game's penalties, and checks the totals of a game that was entered without its deals."""

from collections.abc import Sequence

from engine.errors import BadTally
from engine.rules import Rules, side_scores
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


def check_new_totals(setup: Setup, totals: Sequence[int], deals: int) -> None:
    """Check totals as `check_totals` does, and more closely. Logs are replayed without this, so it may get stricter."""
    check_totals(setup, totals, deals)
    variant = variant_of(setup.rules)
    variant.check_totals_closely(setup.seats, totals, deals)
    best = sorted(side_scores(totals, setup.rules.partners), reverse=True)
    for count in range(2, len(best) + 1):
        most = variant.most_together(setup.seats, count, deals)
        if most is not None and sum(best[:count]) > most:
            raise BadTally("totals_together", totals=", ".join(map(str, best[:count])), most=most)


def known_sums(rules: Rules, sides: int, deal_count: int) -> dict[int, int | None]:
    """Map each number of deals that totals may cover to their sum, or None if the rules leave that open."""
    variant = variant_of(rules)
    par, step = variant.par(), variant.deals_per_stop()
    return {deals: par[0] * deals * sides // par[1] if par else None for deals in range(step, deal_count + 1, step)}
