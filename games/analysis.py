"""Estimates what each decision in a finished deal cost, judged by what its player could know."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from engine.bots.strong import Estimate, estimate_moves
from engine.moves import Move
from engine.views import View
from games.setup import Setup
from games.state import DealRecord, start_deal
from games.variants import variant_of

# A loss is a mistake beyond this many standard errors.
_ERRORS: Final = 3


class Decision(NamedTuple):
    """An analysed move: the estimates for all the legal moves, and the points that this one lost."""

    # Of the move, from 1.
    number: int
    seat: int
    move: Move
    # Best first.
    estimates: Sequence[Estimate]
    loss: float
    mistake: bool


def choices_in(setup: Setup, deal_record: DealRecord) -> list[tuple[int, View]]:
    """List the moves of a finished deal that were not forced, each as its number and its player's view."""
    assert deal_record.cards and deal_record.tally, "only a finished deal with cards"
    deal, found = start_deal(setup, deal_record.plan, deal_record.cards), []
    for number, move in enumerate(deal_record.moves, 1):
        if deal.legal_moves()[1:]:
            found.append((number, deal.view(deal.turn)))
        deal.apply(move)
    return found


def judge(number: int, view: View, move: Move) -> Decision:
    """Compare a move with the strong bot's best, and return its loss and whether it was a mistake."""
    assert view.seat is not None
    estimates = [
        Estimate(each, round(points, 2), round(error, 2)) for each, points, error in estimate_moves(view, number)
    ]
    made = next(each for each in estimates if each.move == move)
    loss = round(estimates[0].points - made.points, 2)
    # Playouts are only rough play, so a small loss is never a mistake.
    least = max(_ERRORS * made.error, variant_of(view.rules).least_mistake)
    return Decision(number, view.seat, move, estimates, loss, loss > least)
