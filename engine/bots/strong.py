"""The strong bot: tries each legal move in many deals that fit what its seat knows.

It does a fixed amount of work, so one seed always gives the same answer."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import sqrt
from operator import mul, sub
from random import Random
from typing import Final, NamedTuple

from engine.bots.counting import distinct_moves
from engine.bots.playouts import play_out
from engine.bots.worlds import worlds
from engine.deal import Deal
from engine.moves import Move
from engine.views import View

# Cards played out for one move, about 200 ms.
EFFORT: Final = 280_000
# In cards: what a playout costs besides its own, and what sampling a deal costs.
_SAMPLING: Final = 60
_OVERHEAD: Final = 14
_ROUNDS: Final = 4


class Estimate(NamedTuple):
    move: Move
    # For the seat's side in this deal. For a contract, above what an average side scores in it.
    points: float
    # The standard error of its difference from the best move.
    error: float


def strong_move(view: View, seed: int, effort: int = EFFORT) -> Move:
    """For the viewing seat, which must be on turn. Moves that fall behind leave their share of the work to the rest."""
    moves, deals = list(dict.fromkeys(distinct_moves(view).values())), _futures(view, seed)
    totals = dict.fromkeys(moves, 0.0)
    for round in range(_ROUNDS):
        if len(moves) == 1:
            break
        for move, outcomes in zip(
            moves, _try(view, moves, deals, effort // (_ROUNDS * (1 if round else 2))), strict=True
        ):
            totals[move] += sum(outcomes)
        moves = sorted(moves, key=totals.__getitem__, reverse=True)[: max(2, (len(moves) + 1) // 2)]
    return moves[0]


def estimate_moves(view: View, seed: int, effort: int = EFFORT) -> list[Estimate]:
    """Every legal move, best first."""
    alike = distinct_moves(view)
    moves = list(dict.fromkeys(alike.values()))
    tried = dict(zip(moves, _try(view, moves, _futures(view, seed), effort), strict=True))
    outcomes = [tried[alike[move]] for move in view.legal]
    best, count = max(outcomes, key=sum), len(outcomes[0])
    found = []
    for move, own in zip(view.legal, outcomes, strict=True):
        gaps = list(map(sub, best, own))
        variance = max(sum(map(mul, gaps, gaps)) - sum(gaps) ** 2 / count, 0) / (count - 1)
        found.append(Estimate(move, sum(own) / count, sqrt(variance / count)))
    return sorted(found, key=lambda each: -each.points)


def _futures(view: View, seed: int) -> Iterator[tuple[Deal, bytes]]:
    rng = Random(seed)
    return ((deal, rng.randbytes(52)) for deal in worlds(view, rng))


def _try(view: View, moves: Sequence[Move], deals: Iterator[tuple[Deal, bytes]], effort: int) -> list[list[float]]:
    """Each move's outcomes in the same deals, so that luck cancels out between them."""
    assert view.seat is not None
    side = slice(view.seat % 2, None, 2) if view.rules.partners else slice(view.seat, view.seat + 1)
    # Every contract must be played some time, so what it costs everyone is no reason to put it off.
    share = (0.5 if view.rules.partners else 0.25) * (view.phase == "contract")
    outcomes: list[list[float]] = [[] for _ in moves]
    # Steering makes a Planowanie playout twice as dear.
    playout = (sum(view.held) + _OVERHEAD) * (2 if view.rules.game == "planowanie" else 1)
    count = effort // (len(moves) * playout + _SAMPLING)
    for deal, whims in islice(deals, max(count, 2)):
        for move, own in zip(moves, outcomes, strict=True):
            trial = deal.copy()
            trial.apply(move)
            points = play_out(trial, view.seat, whims)
            own.append(sum(points[side]) - share * sum(points))
    return outcomes
