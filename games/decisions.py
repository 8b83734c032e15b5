"""The decisions in a finished deal, and what an analysis finds of them. None of this needs the network."""

from collections.abc import Iterable, Sequence
from math import exp
from statistics import fmean
from typing import Any, Literal, NamedTuple

from engine.moves import Move
from engine.views import View
from games.reasons import Reason
from games.setup import Setup
from games.state import DealRecord, start_deal
from games.variants import variant_of

Grade = Literal["", "slip", "mistake", "blunder"]


class Estimate(NamedTuple):
    """A move's expected points, with a standard error."""

    move: Move
    # For the seat's side in this deal. For a contract, above what an average side scores in it.
    points: float
    # The standard error of its difference from the best move.
    error: float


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


def choices_in(setup: Setup, deal_record: DealRecord) -> list[tuple[int, View]]:
    """List the moves of a finished deal that were not forced, each as its number and its player's view."""
    assert deal_record.cards and deal_record.tally, "only a finished deal with cards"
    deal, found = start_deal(setup, deal_record.plan, deal_record.cards), []
    for number, move in enumerate(deal_record.moves, 1):
        if deal.legal_moves()[1:]:
            found.append((number, deal.view(deal.turn)))
        deal.apply(move)
    return found


def least_mistake_in(view: View) -> float:
    """Return the smallest loss, in points, that makes a move in this position a mistake."""
    return variant_of(view.rules).least_mistake(getattr(view, "contract", None) or "")


def telling(decisions: Iterable[Decision], least_mistake: float) -> list[Decision]:
    """Keep the decisions in which some move would have been a mistake. The others say little of a player."""
    return [each for each in decisions if each.estimates[0].points - each.estimates[-1].points > least_mistake]


def accuracy(decisions: Sequence[Decision], least_mistake: float) -> float:
    """Rate some decisions from 0 to 100.

    It is a mean over them. The best move rates 100, and one that only just is a mistake rates 37.
    """
    return fmean(100 * exp(-decision.loss / least_mistake) for decision in decisions)
