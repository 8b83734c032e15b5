"""Cards are two letters, rank then suit (`AS`, `TD`). A hand is a bitmask of them.

>>> cards_in(hand_of(["4H", "AS", "2S"]))
('2S', 'AS', '4H')
"""

from collections.abc import Sequence
from typing import Final

from engine.errors import BadDeal
from engine.words import later, say

Card = str
Hand = int

RANKS: Final = "23456789TJQKA"
# Colours alternate, so that a sorted hand is easy to read.
SUITS: Final = "SHCD"
DECK: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)

BIT: Final = {card: 1 << index for index, card in enumerate(DECK)}
RANK: Final = {card: RANKS.index(card[0]) for card in DECK}
SUIT_MASK: Final = {suit: 0x1FFF << 13 * index for index, suit in enumerate(SUITS)}

_SUIT_NAMES: Final = {"S": later("spades"), "H": later("hearts"), "C": later("clubs"), "D": later("diamonds")}
_RANK_NAMES: Final = (
    *(later("two"), later("three"), later("four"), later("five"), later("six"), later("seven"), later("eight")),
    *(later("nine"), later("ten"), later("jack"), later("queen"), later("king"), later("ace")),
)

# At most 4 x 8,192 entries, filled as they are met.
_HOLDINGS: Final[dict[Hand, tuple[Card, ...]]] = {}
_SUIT_MASKS: Final = tuple(SUIT_MASK.values())


def suit_name(suit: str) -> str:
    return say(_SUIT_NAMES[suit])


def card_name(card: Card) -> str:
    return say("{rank} of {suit}", rank=say(_RANK_NAMES[RANK[card]]), suit=suit_name(card[1]))


def hand_of(cards: Sequence[Card]) -> Hand:
    """Refuses anything that is not a card, and a card given twice."""
    try:
        hand = sum(map(BIT.__getitem__, cards))
    except KeyError as error:
        raise BadDeal("not_a_card", text=str(error.args[0])[:20]) from None
    if hand.bit_count() != len(cards):
        raise BadDeal("dealt_twice", card=card_name(max(DECK, key=cards.count)))
    return hand


def cards_in(hand: Hand) -> tuple[Card, ...]:
    """By suit, then from low to high."""
    cards = _HOLDINGS.get(hand)
    if cards is not None:
        return cards
    cards = ()
    for mask in _SUIT_MASKS:
        holding = hand & mask
        if holding:
            if holding not in _HOLDINGS:
                _HOLDINGS[holding] = tuple(card for card in DECK if BIT[card] & holding)
            cards += _HOLDINGS[holding]
    return cards


def all_of_rank(rank: str) -> Hand:
    return hand_of([rank + suit for suit in SUITS])


def check_hands(hands: Sequence[Hand], size: int) -> Hand:
    """Returns every card dealt, having checked that the hands are whole and share none."""
    dealt = 0
    for seat, hand in enumerate(hands):
        if hand.bit_count() != size:
            raise BadDeal("hand_size", seat, size=size, found=hand.bit_count())
        if hand & dealt:
            raise BadDeal("dealt_twice", card=card_name(cards_in(hand & dealt)[0]))
        dealt |= hand
    return dealt
