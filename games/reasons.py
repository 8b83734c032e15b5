"""Says in one sentence why a move was a mistake."""

from typing import NamedTuple

from engine.moves import Move
from engine.translation import gettext as _


class Reason(NamedTuple):
    """What the playouts of two moves differed in most, and the figure after each."""

    about: str
    after_better: float
    after_made: float


def explain(reason: Reason, move: Move, better: Move) -> str:
    """Return the reason as a sentence of plain text, in the reader's language."""
    return _("After {better} you score {good} on average; after {move}, {bad}.").format(
        better=better, move=move, good=round(reason.after_better), bad=round(reason.after_made)
    )
