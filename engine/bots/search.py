"""Sharpens the network's values by trying the best moves in deals that fit what the seat knows."""

from collections.abc import Mapping
from typing import Final

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from engine.bots.batches.base import Array
from engine.bots.counting import distinct_moves
from engine.bots.playouts import try_moves
from engine.bots.values import move_values, stake_in
from engine.moves import Move
from engine.views import View

# In stakes: the standard error of the network's value of a move, beside another's.
DOUBT: Final = 0.15
# In stakes: how far below its favourite the network may put a move that is still tried. It is sometimes far out.
_REACH: Final = 1.0
# A move that trails the best by so many standard errors gets no more work.
_HOPELESS: Final = 2.5
_MOST_MOVES: Final = 5
_ROUNDS: Final = 3
# How many more choices the seat makes in a playout. After that the network's value is steadier than playing on.
_CHOICES: Final = 2


def best_move(view: View, seed: int, effort: int) -> Move:
    alike = distinct_moves(view)
    if len(set(alike.values())) == 1:
        return view.legal[0]
    values = {move: points for move, points in move_values([view])[0].items() if alike[move] == move}
    return search(view, values, effort, generator(seed)) if effort else max(values, key=values.__getitem__)


def generator(seed: int) -> Generator:
    """Return the source of chance for a seed, which may be negative."""
    return np.random.default_rng([abs(seed), seed < 0])


def search(view: View, values: Mapping[Move, float], effort: int, rng: Generator) -> Move:
    """Return the best of these moves, starting from the network's values of them."""
    stake, ranked = stake_in(view), sorted(values, key=values.__getitem__, reverse=True)
    moves = [move for move in ranked[:_MOST_MOVES] if values[move] > values[ranked[0]] - _REACH * stake]
    tried, length = np.zeros((len(moves), 0)), min(sum(view.held), len(view.held) * (_CHOICES + 2))
    for _ in range(_ROUNDS):
        if len(moves) == 1:
            break
        count = max(effort // (_ROUNDS * len(moves) * length), 8)
        tried = np.hstack([tried, [each.points for each in try_moves(view, moves, count, rng, _CHOICES)]])
        points, error = _weigh([values[move] for move in moves], tried, DOUBT * stake)
        kept = [each for each in np.argsort(-points) if points.max() - points[each] <= _HOPELESS * error]
        moves, tried = [moves[each] for each in kept], tried[kept]
    return moves[0]


def _weigh(first_look: ArrayLike, tried: Array, doubt: float) -> tuple[Array, float]:
    """Combine the network's values of some moves with their points in the same deals, each by how sure it is.

    Return figures by which to rank the moves, and the standard error of a difference between them.
    """
    # Luck that all the moves share does not count.
    noise = 2 * (tried - tried.mean(0)).var(1).sum() / (len(tried) - 1) / tried.shape[1]
    trust = doubt**2 / (doubt**2 + noise)
    return trust * tried.mean(1) + (1 - trust) * np.asarray(first_look), doubt * (1 - trust) ** 0.5
