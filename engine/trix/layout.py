"""The trix contract, which has no tricks.

On its turn a seat lays a jack, which opens that suit's row, or the next card above or below an open
row. A seat that can lay a card must; one that cannot knocks. The deal ends when the third seat is out.
"""

from collections.abc import Sequence
from typing import Final

from engine.cards import BIT, DECK, RANK, RANKS, Card, Hand, all_of_rank, card_name
from engine.errors import IllegalMove
from engine.moves import Move, out_of_place
from engine.views import Turn

JACK: Final = RANKS.index("J")
JACKS: Final = all_of_rank("J")


def _opens(card: Card) -> Hand:
    above = BIT[card] << 1 if JACK <= RANK[card] < 12 else 0
    below = BIT[card] >> 1 if 0 < RANK[card] <= JACK else 0
    return above | below


OPENS: Final = {card: _opens(card) for card in DECK}


class Layout:
    """The state of play in the trix contract: the hands, the cards laid, and who has gone out."""

    __slots__ = ("_fits", "hands", "laid", "out", "playable", "turn", "turns")

    def __init__(self, hands: Sequence[Hand], owner: int) -> None:
        self.hands = list(hands)
        self.turn: int | None = None
        self.playable = self.laid = 0
        self.turns: list[Turn] = []
        self.out: tuple[int, ...] = ()
        self._fits = JACKS
        self._pass_to(owner)

    def apply(self, move: Move) -> None:
        seat = self.turn
        bit = BIT.get(move, 0)
        if seat is None or not bit:
            raise out_of_place(move, "deal_over" if seat is None else "must_play", seat)
        if not bit & self.playable:
            code = "does_not_fit" if bit & self.hands[seat] else "not_held"
            raise IllegalMove(code, seat, card=card_name(move))
        self.hands[seat] -= bit
        self.laid |= bit
        self._fits |= OPENS[move]
        self.turns.append(Turn(seat, move))
        if not self.hands[seat]:
            self.out += (seat,)
        if len(self.out) < 3:
            self._pass_to((seat + 1) % 4)
        else:
            self.out += (self.hands.index(max(self.hands)),)
            self.turn, self.playable = None, 0

    def _pass_to(self, seat: int) -> None:
        while not self.hands[seat] & self._fits:
            if self.hands[seat]:
                self.turns.append(Turn(seat, None))
            seat = (seat + 1) % 4
        self.turn = seat
        self.playable = self.hands[seat] & self._fits

    def copy(self) -> "Layout":
        # Any hands with a jack will do, until they are replaced.
        twin = Layout((JACKS,), 0)
        twin.hands, twin.turns, twin.out, twin.turn = self.hands[:], self.turns[:], self.out, self.turn
        twin.playable, twin.laid, twin._fits = self.playable, self.laid, self._fits
        return twin
