"""How a game is set up, and what is known of each deal before it is dealt."""

from typing import NamedTuple

from engine.rules import Rules


class Setup(NamedTuple):
    rules: Rules
    seats: int
    # The first dealer, or the first Kingdom's owner.
    first: int


class DealPlan(NamedTuple):
    number: int
    # The dealer, or the Kingdom's owner.
    first: int
    size: int
    kingdom: int | None = None
    contracts: tuple[str, ...] = ()
