"""The order of deals: hand sizes and dealers, Kingdoms and their owners, contracts left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.rules import PlanowanieRules, Rules


@dataclass(frozen=True)
class Setup:
    rules: Rules
    seats: int
    # The first dealer, or the first Kingdom's owner.
    first: int

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return hand_sizes(self.rules, self.seats)


class DealPlan(NamedTuple):
    number: int
    # The dealer, or the Kingdom's owner.
    first: int
    size: int
    kingdom: int | None = None
    contracts: tuple[str, ...] = ()


@lru_cache(maxsize=256)
def hand_sizes(rules: Rules, seats: int) -> tuple[int, ...]:
    """One entry for each deal of the game.

    >>> hand_sizes(PlanowanieRules(max_hand=3, ones="total"), seats=2)
    (3, 2, 1, 1)
    """
    if not isinstance(rules, PlanowanieRules):
        return (13,) * len(rules.contracts) * rules.kingdoms
    up = list(range(1, rules.max_hand + 1))
    down = up[::-1]
    sizes = {"down": down, "up": up, "down_up": down + up[1:], "up_down": up + down[1:]}[rules.sequence]
    ones = {"off": 1, "total": seats, "extra": seats + 1}[rules.ones]
    return tuple(size for size in sizes for _ in range(ones if size == 1 else 1))


def plan_deal(setup: Setup, number: int, chosen: Sequence[str]) -> DealPlan:
    """Deal `number`, counted from 1, given the contracts of the deals before it."""
    rules = setup.rules
    if isinstance(rules, PlanowanieRules):
        dealer = (setup.first + number - 1) % setup.seats
        return DealPlan(number, dealer, setup.sizes[number - 1])
    kingdom, played = divmod(number - 1, len(rules.contracts))
    spent = chosen[number - 1 - played : number - 1]
    left = tuple(contract for contract in rules.contracts if contract not in spent)
    return DealPlan(number, (setup.first + kingdom) % 4, 13, kingdom + 1, left)
