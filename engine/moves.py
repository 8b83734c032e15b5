"""The notation for moves, and its parsing. A move is the same string in the log, records, the API and pages.

It is a card (`AS`), a bid (`3`), a contract (`queens`) or a doubling answer (`pass`, `double:QS,QH`).

>>> read_moves("Queens double:qh,qs 10d")
['queens', 'double:QS,QH', 'TD']
"""

from collections.abc import Iterable
from typing import Final, Literal

from engine.cards import BIT, DECK, Card, Hand, hand_of
from engine.errors import BadDeal, GameError, IllegalMove, MalformedMove

Move = str
Kind = Literal["card", "bid", "contract", "double"]

PASS: Final = "pass"
CONTRACTS: Final = ("king", "queens", "diamonds", "tricks", "complex", "trix")
BIDS: Final = tuple(str(bid) for bid in range(100))

_DOUBLE: Final = "double:"
_KINDS: Final[dict[Move, Kind]] = {
    **dict.fromkeys(DECK, "card"),
    **dict.fromkeys(BIDS, "bid"),
    **dict.fromkeys(CONTRACTS, "contract"),
    PASS: "double",
}
_PLAIN: Final = frozenset(_KINDS)


def kind_of(move: Move) -> Kind | None:
    """Return "card", "bid", "contract" or "double" for a move, or None for text that is not a move."""
    return _KINDS.get(move) or ("double" if doubled_in(move) else None)


def doubling(cards: Iterable[Card]) -> Move:
    """Return the doubling answer that shows these cards, or a pass if there are none."""
    shown = ",".join(sorted(cards, key=lambda card: BIT.get(card, 0)))
    return _DOUBLE + shown if shown else PASS


def doubled_in(move: Move) -> list[Card]:
    """Return the cards that a well-formed doubling answer shows, or an empty list for any other move."""
    cards = move.removeprefix(_DOUBLE).split(",")
    well_formed = move.startswith(_DOUBLE) and len(BIT.keys() & cards) == len(cards)
    return cards if well_formed else []


def read_move(text: str) -> Move:
    """Convert text to a move's standard spelling, accepting either case and `10` for `T`.

    Text that is not a move comes back as it is, to be refused later.
    """
    if text in _PLAIN:
        return text
    text = text.strip()
    lower = text.lower()
    if lower.startswith(_DOUBLE) and lower != _DOUBLE:
        return doubling(map(_read_card, lower.removeprefix(_DOUBLE).split(",")))
    return lower if lower in _PLAIN else _read_card(text)


def read_moves(text: str) -> list[Move]:
    words = text.split()
    return words if _PLAIN.issuperset(words) else [read_move(word) for word in words]


def read_hand(text: str) -> Hand:
    try:
        return hand_of(text.split())
    except BadDeal:
        return hand_of(read_moves(text))


def out_of_place(move: Move, code: str, seat: int | None) -> GameError:
    """Build the error for a move of the wrong kind, or for text that is no move at all."""
    if kind_of(move) is None:
        return MalformedMove("not_a_move", text=move[:30])
    return IllegalMove(code, seat)


def _read_card(text: str) -> str:
    card = text.upper().replace("10", "T")
    return card if card in BIT else text
