"""The one interface that bots, replays and the log use for both games."""

from typing import Protocol, Self

from engine.moves import Move
from engine.planowanie import PlanowanieTally
from engine.trix.scoring import TrixTally
from engine.views import View

Tally = PlanowanieTally | TrixTally


class Deal(Protocol):
    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the deal is over."""

    def legal_moves(self) -> tuple[Move, ...]: ...

    def apply(self, move: Move) -> None:
        """Makes the move for the seat on turn, or raises and changes nothing."""

    def view(self, seat: int | None) -> View: ...

    def tally(self) -> Tally:
        """What happened, once the deal is over."""

    def copy(self) -> Self: ...
