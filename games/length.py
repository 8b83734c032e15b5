"""How long a game is. The pace is an assumption, not a measurement."""

from typing import Final, NamedTuple

from engine.rules import Rules, TrixRules
from engine.trix.contracts import doublable
from games.rotation import hand_sizes

SECONDS_A_CARD: Final = 4
SECONDS_A_CALL: Final = 8
SECONDS_A_DEAL: Final = 15
# The last of k cards comes, on average, k / (k + 1) of the way through the deal.
_TRICKS_TO_FINISH_EARLY: Final = {"king": 7, "queens": 11, "diamonds": 12}


class Length(NamedTuple):
    deals: int
    minutes: int


def length_of(rules: Rules, seats: int) -> Length:
    """Minutes are rounded to five.

    >>> length_of(TrixRules(), 4)
    Length(deals=20, minutes=75)
    """
    sizes = hand_sizes(rules, seats)
    cards, calls = seats * sum(sizes), seats * len(sizes)
    if isinstance(rules, TrixRules):
        tricks = _TRICKS_TO_FINISH_EARLY if rules.early_finish else {}
        cards = rules.kingdoms * sum(4 * tricks.get(contract, 13) for contract in rules.contracts)
        calls = rules.kingdoms * sum(5 if doublable(rules, contract) else 1 for contract in rules.contracts)
    seconds = cards * SECONDS_A_CARD + calls * SECONDS_A_CALL + len(sizes) * SECONDS_A_DEAL
    return Length(len(sizes), max(5, 5 * round(seconds / 300)))
