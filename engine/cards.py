"""Cards are two letters, rank then suit (`AS`, `TD`). A hand is a bitmask of them.

>>> cards_in(hand_of(["4H", "AS", "2S"]))
('2S', 'AS', '4H')
"""

from collections.abc import Sequence
from typing import Final

from engine.errors import BadDeal
from engine.translation import gettext as _
from engine.translation import gettext_noop

Card = str
Hand = int

RANKS: Final = "23456789TJQKA"
# Colours alternate, so that a sorted hand is easy to read.
SUITS: Final = "SHCD"
DECK: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)

BIT: Final = {card: 1 << index for index, card in enumerate(DECK)}
RANK: Final = {card: RANKS.index(card[0]) for card in DECK}
SUIT_MASK: Final = {suit: 0x1FFF << 13 * index for index, suit in enumerate(SUITS)}
SUIT_SYMBOLS: Final = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}

_SUIT_NAMES: Final = {
    "S": gettext_noop("spades"),
    "H": gettext_noop("hearts"),
    "C": gettext_noop("clubs"),
    "D": gettext_noop("diamonds"),
}
_RANK_NAMES: Final = (
    *(
        gettext_noop("two"),
        gettext_noop("three"),
        gettext_noop("four"),
        gettext_noop("five"),
        gettext_noop("six"),
        gettext_noop("seven"),
        gettext_noop("eight"),
    ),
    *(
        gettext_noop("nine"),
        gettext_noop("ten"),
        gettext_noop("jack"),
        gettext_noop("queen"),
        gettext_noop("king"),
        gettext_noop("ace"),
    ),
)


def _holdings(suit: str) -> list[tuple[Card, ...]]:
    """List the cards in each of a suit's 8,192 possible holdings, indexed by the holding's bits."""
    holdings: list[tuple[Card, ...]] = [()]
    for rank in RANKS:
        top = (rank + suit,)
        holdings += [lower + top for lower in holdings]
    return holdings


_SPADES: Final = _holdings("S")
_HEARTS: Final = _holdings("H")
_CLUBS: Final = _holdings("C")
_DIAMONDS: Final = _holdings("D")


def suit_name(suit: str) -> str:
    return _(_SUIT_NAMES[suit])


def card_name(card: Card) -> str:
    return _("{rank} of {suit}").format(rank=_(_RANK_NAMES[RANK[card]]), suit=suit_name(card[1]))


def card_symbol(card: Card) -> str:
    """Write a card as its corner shows it, such as 10♦."""
    return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]


def hand_of(cards: Sequence[Card]) -> Hand:
    """Return the bitmask of these cards. Raise BadDeal for anything that is not a card, or a card given twice."""
    hand = 0
    try:
        for card in cards:
            hand |= BIT[card]
    except KeyError:
        raise BadDeal("not_a_card", text=card[:20]) from None
    if hand.bit_count() != len(cards):
        raise BadDeal("dealt_twice", card=card_name(max(DECK, key=cards.count)))
    return hand


def cards_in(hand: Hand) -> tuple[Card, ...]:
    """Return the cards of a bitmask, sorted by suit and then from low to high."""
    return _SPADES[hand & 0x1FFF] + _HEARTS[hand >> 13 & 0x1FFF] + _CLUBS[hand >> 26 & 0x1FFF] + _DIAMONDS[hand >> 39]


def all_of_rank(rank: str) -> Hand:
    return hand_of([rank + suit for suit in SUITS])


def check_hands(hands: Sequence[Hand], size: int) -> Hand:
    """Check that the hands have `size` cards each and share none, and return all the cards dealt."""
    dealt = 0
    for seat, hand in enumerate(hands):
        if hand.bit_count() != size:
            raise BadDeal("hand_size", seat, size=size, found=hand.bit_count())
        if hand & dealt:
            raise BadDeal("dealt_twice", card=card_name(cards_in(hand & dealt)[0]))
        dealt |= hand
    return dealt
