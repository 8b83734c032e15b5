"""A game's totals: its penalties, and what can be checked of a game that is known only by its last line."""

from collections.abc import Sequence
from math import gcd

from engine.errors import BadTally
from engine.planowanie import points_for
from engine.rules import PlanowanieRules, TrixRules
from engine.trix.contracts import COUNTS, GOING_OUT, cost, kingdom_total
from games.rotation import Setup, hand_sizes

LARGEST_PENALTY = 10_000


def side_penalties(penalties: Sequence[Sequence[int]], sides: int) -> list[int]:
    """Adds up a game's [seat, points] by side. Partners sit opposite each other."""
    return [sum(points for seat, points in penalties if seat % sides == side) for side in range(sides)]


def check_totals(setup: Setup, totals: Sequence[int], deals: int) -> None:
    """Totals are by seat, over the first so many deals. A pair's may all be on one partner."""
    rules, sizes = setup.rules, hand_sizes(setup.rules, setup.seats)
    if len(totals) != setup.seats:
        raise BadTally("totals_count", seats=setup.seats)
    if not 1 <= deals <= len(sizes):
        raise BadTally("totals_deals", most=len(sizes))
    if isinstance(rules, PlanowanieRules):
        lowest = sum(min(points_for(rules, size, 0), points_for(rules, 0, size)) for size in sizes[:deals])
        highest = sum(points_for(rules, size, size) for size in sizes[:deals])
    else:
        lowest, highest = _check_trix(rules, totals, deals)
    if outside := next((total for total in totals if not lowest <= total <= highest), None):
        raise BadTally("totals_range", found=outside, lowest=lowest, highest=highest)


def _check_trix(rules: TrixRules, totals: Sequence[int], deals: int) -> tuple[int, int]:
    kingdoms, odd = divmod(deals, len(rules.contracts))
    if odd:
        raise BadTally("totals_kingdoms", size=len(rules.contracts))
    penalties = sum(GOING_OUT) - kingdom_total(rules)
    if sum(totals) != (total := kingdoms * kingdom_total(rules)):
        raise BadTally("totals_sum", total=total, found=sum(totals))
    step = gcd(*GOING_OUT, *(cost(rules, penalty) for penalty in COUNTS))
    if stray := next((total for total in totals if total % step), None):
        raise BadTally("totals_step", found=stray, step=step)
    doubled = cost(rules, "king") + 4 * cost(rules, "queens") if rules.doubling else 0
    best = sum(GOING_OUT[: 2 if rules.partners else 1])
    return kingdoms * (GOING_OUT[-1] - penalties - doubled), kingdoms * (best + doubled)
