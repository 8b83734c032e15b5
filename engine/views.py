"""Read-only views of a deal, each holding only what one seat may know.

With `seat=None` it is a spectator's view: only what lies face up. The API gives the fields that a game's view
adds, and takes their descriptions from `Annotated`.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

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
    card: Annotated[Card | None, "Null for a knock."]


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
    hooked: Annotated[int | None, "The bid that the dealer may not make."]


@dataclass(frozen=True, slots=True)
class TrixView(_View):
    rules: TrixRules
    owner: int
    contracts: Annotated[tuple[str, ...], "Unplayed in this Kingdom when the deal began."]
    contract: str | None
    doubled: Annotated[tuple[tuple[Card, ...] | None, ...], "By seat; null until it answers."]
    # Doubled cards and open twos.
    shown: Annotated[tuple[tuple[Card, ...], ...], "By seat: cards in hand that lie face up."]
    penalties: Annotated[tuple[tuple[Card, ...], ...], "By seat: penalty cards taken."]
    laid: tuple[Card, ...]
    turns: tuple[Turn, ...]
    out: tuple[int, ...]


View = PlanowanieView | TrixView
