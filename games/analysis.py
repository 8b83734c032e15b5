"""Estimates what each decision in a finished deal cost, judged by what its player could know.

`value_deals` gives the network's figures for a whole game at once. They are too rough to accuse anyone, so a move
becomes a mistake only when `confirm` has played it out beside the better ones.
"""

from collections.abc import Iterable, Sequence
from math import exp
from typing import Any, Final, Literal, NamedTuple

from engine.bots.strong import Estimate, estimate_moves
from engine.moves import Move
from engine.views import View
from games.reasons import Reason
from games.setup import Setup
from games.state import DealRecord, start_deal
from games.variants import variant_of

Grade = Literal["", "slip", "mistake", "blunder"]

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
    # Only a mistake has these, and none that was stored by the first release.
    grade: Grade = ""
    reason: Reason | None = None

    @property
    def better(self) -> Move:
        return self.estimates[0].move

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> "Decision":
        found = cls(*stored)
        return found._replace(
            estimates=[*map(Estimate._make, found.estimates)], reason=found.reason and Reason(*found.reason)
        )


class DealValues(NamedTuple):
    """The network's figures for one deal."""

    # None is a mistake yet.
    decisions: Sequence[Decision]
    # The numbers of the moves that `confirm` should look at, the likeliest mistake first.
    suspects: Sequence[int]
    # By seat: the points that its side's cards are worth, with the bot in every seat.
    par: Sequence[float]


def choices_in(setup: Setup, deal_record: DealRecord) -> list[tuple[int, View]]:
    """List the moves of a finished deal that were not forced, each as its number and its player's view."""
    assert deal_record.cards and deal_record.tally, "only a finished deal with cards"
    deal, found = start_deal(setup, deal_record.plan, deal_record.cards), []
    for number, move in enumerate(deal_record.moves, 1):
        if deal.legal_moves()[1:]:
            found.append((number, deal.view(deal.turn)))
        deal.apply(move)
    return found


def value_deals(setup: Setup, deal_records: Sequence[DealRecord]) -> list[DealValues]:
    """Value every decision of these finished deals."""
    found = []
    for record in deal_records:
        decisions = [
            _judge(number, view, record.moves[number - 1], 0)._replace(mistake=False, grade="", reason=None)
            for number, view in choices_in(setup, record)
        ]
        least = variant_of(setup.rules).least_mistake
        suspects = [each.number for each in sorted(decisions, key=lambda each: -each.loss) if each.loss > least][:6]
        found.append(DealValues(decisions, suspects, [0.0] * setup.seats))
    return found


def confirm(number: int, view: View, move: Move) -> Decision:
    """Play a move out beside the better ones, and return its loss and whether it was a mistake."""
    return _judge(number, view, move, 100_000)


def _judge(number: int, view: View, move: Move, effort: int) -> Decision:
    assert view.seat is not None
    estimates = [
        Estimate(each, round(points, 2), round(error, 2))
        for each, points, error in estimate_moves(view, number, effort)
    ]
    made = next(each for each in estimates if each.move == move)
    loss, least = round(estimates[0].points - made.points, 2), variant_of(view.rules).least_mistake
    if loss <= max(_ERRORS * made.error, least):
        return Decision(number, view.seat, move, estimates, loss, False)
    grade: Grade = "slip" if loss < 2 * least else "mistake" if loss < 4 * least else "blunder"
    return Decision(
        number, view.seat, move, estimates, loss, True, grade, Reason("points", estimates[0].points, made.points)
    )


def accuracy(setup: Setup, decisions: Iterable[Decision]) -> float | None:
    """Rate these decisions from 0 to 100, or return None if there are none. Means of it can be averaged by count."""
    least = variant_of(setup.rules).least_mistake
    each = [100 * exp(-decision.loss / least / 2) for decision in decisions]
    return sum(each) / len(each) if each else None
