"""The strong bot: a network trained by self-play, with search on top. It sees only its seat's view."""

from typing import Final

from engine.moves import Move
from engine.views import View

# The work for one move, in moves played out. It is fixed, so that one seed always gives the same answer.
EFFORT: Final = 12_000


def strong_move(view: View, seed: int, effort: int = EFFORT) -> Move:
    """Choose a move for the viewing seat, which must be on turn. With no effort, it is the network's first choice."""
    # Here, so that only a process that thinks has to load NumPy.
    from engine.bots.search import best_move

    return best_move(view, seed, effort)
