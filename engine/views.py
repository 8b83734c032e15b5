"""Read-only views of a deal, each holding only what one seat may know.

With `seat=None` it is a spectator's view: only what lies face up.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.cards import Card
from engine.moves import Move
from engine.rules import PlanowanieRules, TrixRules

Phase = Literal["bid", "contract", "double", "tricks", "layout", "over"]


class Trick(NamedTuple):
    leader: int
    # In the order played.
    cards: tuple[Card, ...]
    # While the trick is open, whoever is taking it so far.
    winner: int


class Turn(NamedTuple):
    """A turn in the trix contract. No card means a knock."""

    seat: int
    card: Card | None


@dataclass(frozen=True, slots=True)
class _View:
    seat: int | None
    hand: tuple[Card, ...]
    # Empty unless it is this seat's turn.
    legal: tuple[Move, ...]
    turn: int | None
    phase: Phase
    # How many cards each seat holds, and how many tricks it has taken.
    held: tuple[int, ...]
    taken: tuple[int, ...]
    tricks: tuple[Trick, ...]
    trick: Trick | None


@dataclass(frozen=True, slots=True)
class PlanowanieView(_View):
    rules: PlanowanieRules
    dealer: int
    size: int
    turned: Card | None
    bids: tuple[int | None, ...]
    # The bid that the hook forbids, while the dealer is to bid.
    hooked: int | None


@dataclass(frozen=True, slots=True)
class TrixView(_View):
    rules: TrixRules
    owner: int
    # Not yet played in this Kingdom when the deal began.
    contracts: tuple[str, ...]
    contract: str | None
    # By seat: the cards doubled, or None until the seat has answered.
    doubled: tuple[tuple[Card, ...] | None, ...]
    # By seat: doubled cards and open twos that are still in hand.
    shown: tuple[tuple[Card, ...], ...]
    # By seat: penalty cards taken.
    penalties: tuple[tuple[Card, ...], ...]
    laid: tuple[Card, ...]
    turns: tuple[Turn, ...]
    out: tuple[int, ...]


View = PlanowanieView | TrixView
