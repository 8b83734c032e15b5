"""The cards of one deal, and how they are shuffled."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Self

from engine.cards import BIT, DECK, Card, Hand, cards_in, hand_of
from engine.moves import read_hand, read_move


class Cards(NamedTuple):
    """The hands of one deal, and the card turned up for trump, if any."""

    hands: Sequence[Hand]
    turned: Card | None = None

    @classmethod
    def read(cls, hands: Sequence[str], turned: str | None = None) -> Self:
        return cls([*map(read_hand, hands)], None if turned is None else read_move(turned))

    def written(self) -> dict[str, Any]:
        """Return the cards as JSON data: the keyword arguments from which `read` gives them back."""
        hands = [" ".join(cards_in(hand)) for hand in self.hands]
        return {"hands": hands, "turned": self.turned} if self.turned else {"hands": hands}

    def holder_of(self, card: Card) -> int:
        """Return the seat that was dealt this card."""
        return next(seat for seat, hand in enumerate(self.hands) if hand & BIT[card])


def shuffle(rng: Random, seats: int, size: int) -> Cards:
    """Shuffle and deal a hand of `size` cards to each seat, and turn up the next card if one is left."""
    deck = rng.sample(DECK, min(seats * size + 1, len(DECK)))
    hands = [hand_of(deck[seat * size : (seat + 1) * size]) for seat in range(seats)]
    return Cards(hands, deck[-1] if len(deck) > seats * size else None)
