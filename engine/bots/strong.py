"""The strong bot: tries each legal move in many deals that fit what its seat knows.

It does a fixed amount of work, so one seed always gives the same answer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import sqrt
from operator import mul, sub
from random import Random
from typing import Final, NamedTuple

from engine.bots.counting import distinct_moves
from engine.bots.judgement import play_on, playout_cost, shortlist
from engine.bots.playouts import play_out
from engine.bots.table import TableMemory
from engine.bots.worlds import worlds
from engine.moves import Move
from engine.trix.deal import TrixDeal
from engine.views import PlanowanieView, View

# The work for one move, in cards played out: about 200 ms.
EFFORT: Final = 280_000
# In cards: what a Trix playout costs besides its own, and what sampling a deal costs.
_OVERHEAD: Final = 14
_SAMPLING: Final = 60
# In the trix contract, weighing the cards laid is most of the work.
_WEIGHING: Final = 120
_ROUNDS: Final = 4

# A sampled deal, as what each move comes to in it.
Future = Callable[[Move], float]


class Estimate(NamedTuple):
    """A move's expected points, with a standard error."""

    move: Move
    # For the seat's side in this deal. For a contract, above what an average side scores in it.
    points: float
    # The standard error of its difference from the best move.
    error: float


def strong_move(view: View, seed: int, effort: int = EFFORT) -> Move:
    """Choose a move for the viewing seat, which must be on turn, by trying moves in sampled deals.

    Moves that fall behind are dropped, and leave their share of the work to the rest.
    """
    glance = dict.fromkeys(view.legal, 0.0)
    if isinstance(view, PlanowanieView):
        glance = shortlist(TableMemory(next(worlds(view, Random(seed))), view))
    alike, futures = distinct_moves(view), _futures(view, seed)
    glance = {alike[move]: points for move, points in glance.items()}
    moves = list(glance)
    totals = dict.fromkeys(moves, 0.0)
    for round in range(_ROUNDS):
        if len(moves) == 1:
            break
        for move, outcomes in zip(
            moves, _try(view, moves, futures, effort // (_ROUNDS * (1 if round else 2))), strict=True
        ):
            # The glance and the playouts err in different ways, so they count alike.
            totals[move] += sum(outcomes) + glance[move] * len(outcomes)
        moves = sorted(moves, key=totals.__getitem__, reverse=True)[: max(2, (len(moves) + 1) // 2)]
    return moves[0]


def estimate_moves(view: View, seed: int, effort: int = EFFORT) -> list[Estimate]:
    """Estimate the points of every legal move, and return the estimates best first."""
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


def _futures(view: View, seed: int) -> Iterator[Future]:
    rng = Random(seed)
    for deal in worlds(view, rng):
        if isinstance(view, PlanowanieView):
            yield partial(play_on, TableMemory(deal, view), rng.randbytes(64))
        else:
            assert isinstance(deal, TrixDeal)
            yield partial(play_out, deal)


def _try(view: View, moves: Sequence[Move], futures: Iterator[Future], effort: int) -> list[tuple[float, ...]]:
    """Return each move's outcomes in the same sampled deals, so that luck cancels out between the moves."""
    playout = playout_cost(view) if isinstance(view, PlanowanieView) else sum(view.held) + _OVERHEAD
    count = max(effort // (len(moves) * playout + _SAMPLING + _WEIGHING * (view.phase == "layout")), 2)
    return list(zip(*(map(future, moves) for future in islice(futures, count)), strict=True))
