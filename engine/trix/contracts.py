"""The Trix contracts: which penalties count in each, and what they cost."""

from typing import Final

from engine.cards import BIT, SUIT_MASK, Hand, all_of_rank
from engine.errors import IllegalMove
from engine.rules import TrixRules
from engine.translation import gettext as _
from engine.translation import gettext_noop

KING: Final = BIT["KH"]
QUEENS: Final = all_of_rank("Q")

TITLES: Final = {
    "king": gettext_noop("King of Hearts"),
    "queens": gettext_noop("Queens"),
    "diamonds": gettext_noop("Diamonds"),
    "tricks": gettext_noop("Tricks"),
    "complex": gettext_noop("Complex"),
    "trix": gettext_noop("Trix"),
}
# The cards behind each penalty, and how many times it is paid in a deal.
CARDS: Final = {"king": KING, "queens": QUEENS, "diamonds": SUIT_MASK["D"], "tricks": 0}
COUNTS: Final = {"king": 1, "queens": 4, "diamonds": 13, "tricks": 13}
GOING_OUT: Final = (200, 150, 100, 50)


def penalties_in(contract: str) -> tuple[str, ...]:
    if contract == "complex":
        return tuple(CARDS)
    return () if contract == "trix" else (contract,)


def penalty_cards(contract: str) -> Hand:
    cards = 0
    for penalty in penalties_in(contract):
        cards |= CARDS[penalty]
    return cards


def kingdom_total(rules: TrixRules) -> int:
    """Return what the four scores of a whole Kingdom add up to. Doubling does not change it."""
    return sum(GOING_OUT) - sum(cost(rules, penalty) * count for penalty, count in COUNTS.items())


def cost(rules: TrixRules, penalty: str) -> int:
    """Return the points lost for taking one card or trick of this penalty."""
    costs = {"king": 75, "queens": 25, "diamonds": rules.diamond_penalty, "tricks": rules.trick_penalty}
    return costs[penalty]


def doublable(rules: TrixRules, contract: str) -> Hand:
    """Return the cards that may be doubled in this contract."""
    if not rules.doubling:
        return 0
    return {"king": KING, "queens": QUEENS, "complex": KING | QUEENS}.get(contract, 0)


def check_choice(rules: TrixRules, contract: str, left: tuple[str, ...]) -> None:
    """Raise IllegalMove unless the contract is among those `left` to choose."""
    if contract not in left:
        code = "contract_spent" if contract in rules.contracts else "no_such_contract"
        raise IllegalMove(code, contract=_(TITLES[contract]) if contract in TITLES else repr(contract[:30]))
