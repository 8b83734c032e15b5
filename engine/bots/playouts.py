"""Plays sampled deals on in one batch, with the network moving for every seat from that seat's own view."""

from collections.abc import Sequence
from math import inf
from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from engine.bots.batches.base import Array, Batch
from engine.bots.network import action_values
from engine.bots.values import allowance, line_of
from engine.bots.worlds import worlds
from engine.moves import Move
from engine.views import View

# In stakes: a move that is worse by this much is e times less likely, where play is varied.
_WHIMSY: Final = 0.04


def after_moves(view: View, moves: Sequence[Move], count: int, rng: Generator) -> list[Batch]:
    """Return a batch for each move, in which it has just been made in the same sampled deals."""
    lines = [line_of(view, move) for move in moves]
    sampled = worlds(lines[0].start(), count, rng)
    found = []
    for line in lines:
        batch = (sampled if line.view is view else line.start())[np.zeros(count, np.int64)]
        batch.hands = sampled.hands.copy()
        for action in line.actions:
            batch.apply(np.full(count, action))
        found.append(batch)
    return found


class Outcome(NamedTuple):
    """How the deals of a batch turned out for one side."""

    points: Array
    # As they ended, or stood when their points were estimated.
    deals: Batch

    @classmethod
    def join(cls, outcomes: Sequence["Outcome"]) -> "Outcome":
        deals = [each.deals for each in outcomes]
        return cls(np.concatenate([each.points for each in outcomes]), type(deals[0]).join(deals))


def try_moves(view: View, moves: Sequence[Move], count: int, rng: Generator, choices: float = inf) -> list[Outcome]:
    """Play each move on in the same sampled deals, so that luck cancels out between them."""
    assert view.seat is not None
    batches = after_moves(view, moves, count, rng)
    # Where only one deal fits, the same line would otherwise be played again and again, and pass for proof.
    one_deal = (batches[0].hands == batches[0].hands[0]).all()
    outcomes = play_out(batches, view.seat, choices, rng if one_deal else None)
    extras = [allowance(view, move) for move in moves]
    return [Outcome(points + extra, deals) for (points, deals), extra in zip(outcomes, extras, strict=True)]


def play_out(
    batches: Sequence[Batch], seat: int, choices: float = inf, varied: Generator | None = None
) -> list[Outcome]:
    """Play every deal on, and return how each batch turns out for a seat's side.

    When the seat has made so many more `choices`, the network's value of its next one stands for the rest of the deal.
    With `varied`, close choices are left to chance.
    """
    outcomes: dict[int, Outcome] = {}
    for kind in dict.fromkeys(type(batch) for batch in batches):
        group = {number: batch for number, batch in enumerate(batches) if type(batch) is kind}
        points, deals = _play(kind.join([*group.values()]), seat, choices, varied)
        owners = np.repeat([*group], [*map(len, group.values())])
        for number in group:
            rows = np.flatnonzero(owners == number)
            outcomes[number] = Outcome(points[rows], deals[rows])
    return [outcomes[number] for number in range(len(batches))]


def _play(whole: Batch, seat: int, choices: float, varied: Generator | None) -> Outcome:
    rows, left, estimates = np.arange(len(whole)), np.full(len(whole), choices), np.zeros(len(whole))
    batch = whole[rows]
    while True:
        if (done := batch.settled() | (left[rows] < 0)).any():
            whole[rows[done]] = batch[np.flatnonzero(done)]
            batch, rows = batch[np.flatnonzero(~done)], rows[~done]
        if not len(rows):
            return Outcome(np.where(whole.settled(), whole.outlook(np.full(len(whole), seat)), estimates), whole)
        actions = batch.forced()
        if len(free := np.flatnonzero(actions < 0)):
            choosing = batch[free]
            values, own = action_values(choosing), choosing.turn == seat
            estimates[rows[free[own]]] = values[own].max(1)
            left[rows[free[own]]] -= 1
            if varied:
                values += varied.gumbel(size=values.shape) * _WHIMSY * choosing.stake()[:, None]
            actions[free] = values.argmax(1)
        batch.apply(actions)
