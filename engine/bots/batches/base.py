"""What every batch of deals has: a row for each deal, and one action at a time in all of them.

An action is a number: a card's place in `DECK`, or `CALL` plus a bid. In Trix, `CALL` is a pass or a knock.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.bots.counting import ruled_out
from engine.cards import DECK, hand_of
from engine.moves import Move
from engine.views import View

Array = NDArray[Any]

CALL: Final = len(DECK)
ALL_CARDS: Final = (1 << CALL) - 1
# Bids run from 0 to 26.
ACTIONS: Final = CALL + 27
# By action: its card as a hand, which for a call is empty.
CARD_OF: Final = np.array([(1 << action) & ALL_CARDS for action in range(ACTIONS)])
PLACE: Final = {card: place for place, card in enumerate(DECK)}


class Features(NamedTuple):
    """What the seats on turn know, in the shapes from which `inputs` builds the network's."""

    # Sets of cards, to be lined up from the highest live card of each suit, or from the lowest.
    from_top: list[Array]
    from_bottom: list[Array]
    # Sets of cards to be counted by suit, and sets of which it matters only whether a suit has any.
    counted: list[Array]
    flagged: list[Array]
    facts: list[Array]


@dataclass
class Batch(ABC):
    """Deals of one kind, which may differ in their rules and in how far they have got.

    Each field has a value for each row, or for each row and seat. A set of cards is a bitmask, as in the engine.
    """

    # Of its weights.
    name: ClassVar[str]
    most_seats: ClassVar[int] = 4

    seats: Array
    turn: Array
    partners: Array
    # A row made from a view has only the viewer's hand, until `worlds` fills in the rest.
    hands: Array
    held: Array
    played: Array
    # The cards that have been shown to all, and those that a seat's play proves it does not hold.
    shown: Array
    barred: Array

    @classmethod
    def of(cls, views: Sequence[Any]) -> Self:
        """Make a row from each of these views, whose seats must be on turn."""
        rows = [cls.row(view) for view in views]
        return cls(**{name: np.array([row[name] for row in rows]) for name in rows[0]})

    @classmethod
    def join(cls, batches: Sequence[Self]) -> Self:
        return cls(**{name: np.concatenate([getattr(each, name) for each in batches]) for name in vars(batches[0])})

    @classmethod
    def row(cls, view: Any) -> dict[str, Any]:
        return {
            "seats": len(view.held),
            "turn": view.seat,
            "partners": view.rules.partners,
            "hands": cls.by_seat([hand_of(view.hand) * (seat == view.seat) for seat in range(len(view.held))]),
            "held": cls.by_seat(view.held),
            "shown": cls.by_seat([]),
            "barred": cls.by_seat([cards & ALL_CARDS for cards in ruled_out(view)]),
        }

    @classmethod
    def by_seat(cls, values: Sequence[int]) -> list[int]:
        return [*values, *[0] * (cls.most_seats - len(values))]

    @staticmethod
    def actions(view: View, move: Move) -> list[int]:
        """Return the actions that make up one of a view's legal moves."""
        return [PLACE[move]]

    def __len__(self) -> int:
        return len(self.turn)

    def __getitem__(self, rows: Array) -> Self:
        """Return a copy of the rows with these numbers."""
        return type(self)(**{name: values.take(rows, 0) for name, values in vars(self).items()})

    def __setitem__(self, rows: Array, other: Self) -> None:
        for name, values in vars(self).items():
            values[rows] = getattr(other, name)

    @property
    def mover(self) -> tuple[Array, Array]:
        """An index to the seat on turn in each row."""
        return np.arange(len(self)), self.turn

    def around(self) -> tuple[Array, Array]:
        """Return an index to all the seats in order of play, from the one on turn. Empty places come last."""
        steps, seats = np.arange(self.most_seats), self.seats[:, None]
        return np.arange(len(self))[:, None], np.where(steps < seats, (self.turn[:, None] + steps) % seats, steps)

    def unseen(self) -> Array:
        """Return the cards that are not played, and not in the hand of the seat on turn."""
        cards: Array = ALL_CARDS - self.played.sum(1) - self.hands[self.mover]
        return cards

    def side(self, values: Array, seat: Array) -> Array:
        """Add up values by seat for the side of each row's `seat`."""
        rows = np.arange(len(self))
        total: Array = values[rows, seat] + self.partners * values[rows, (seat + 2) % 4]
        return total

    def forced(self) -> Array:
        """Return the one legal action in each row, or -1 where there is a choice."""
        cards, calls = self.legal()
        only = np.bitwise_count(cards + calls - 1) + CALL * (cards == 0)
        return np.where(np.bitwise_count(cards) + np.bitwise_count(calls) > 1, -1, only)

    def live(self) -> Array:
        """Return the cards that ranks are counted among."""
        return np.full(len(self), ALL_CARDS)

    @abstractmethod
    def legal(self) -> tuple[Array, Array]:
        """Return the cards and the calls that the seats on turn may choose from, as bitmasks."""

    @abstractmethod
    def apply(self, actions: Array) -> None:
        """Take one legal action in each row."""

    @abstractmethod
    def settled(self) -> Array:
        """Return whether each row's points are final."""

    @abstractmethod
    def outlook(self, seat: Array) -> Array:
        """Return the points of a seat's side so far, plus an even share of any that are certain to come."""

    @abstractmethod
    def stake(self) -> Array:
        """Return the points in one unit of the network's values."""

    @abstractmethod
    def features(self) -> Features:
        """Describe each row from the view of the seat on turn."""


def one_hot(values: Array, size: int) -> Array:
    """Return `size` columns for each value, with a 1 in that value's own or the nearest."""
    return np.eye(size, dtype=np.float32).take(values, 0, mode="clip").reshape(len(values), -1)
