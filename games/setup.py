"""How a game is set up, and what is known of each deal before it is dealt."""

from typing import NamedTuple

from engine.rules import Rules


class Setup(NamedTuple):
    """What is fixed when a game is created: its rules, its number of seats, and who is first."""

    rules: Rules
    seats: int
    # The first dealer, or the first Kingdom's owner.
    first: int


class DealPlan(NamedTuple):
    """What is known of a deal before it is dealt, such as its dealer, hand size and remaining contracts."""

    number: int
    # The dealer, or the Kingdom's owner.
    first: int
    size: int
    kingdom: int | None = None
    contracts: tuple[str, ...] = ()
