"""The one interface that bots, replays and the log use for both games.

`turn`           the seat to move, or None once the deal is over
`legal_moves()`
`apply(move)`    makes the move for the seat on turn, or raises and changes nothing
`view(seat)`     what that seat may know
`tally()`        what happened, once the deal is over
`copy()`
"""

from collections.abc import Iterable

from engine.moves import Move
from engine.planowanie import PlanowanieDeal, PlanowanieTally
from engine.trix.deal import TrixDeal
from engine.trix.scoring import TrixTally

# Not a protocol, whose methods compiled code would have to look up by name.
Deal = PlanowanieDeal | TrixDeal
Tally = PlanowanieTally | TrixTally


def apply_all(deal: Deal, moves: Iterable[Move]) -> None:
    """Make these moves in order. An illegal one raises an error, and those before it stay made."""
    for move in moves:
        deal.apply(move)
