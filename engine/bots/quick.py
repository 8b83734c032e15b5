"""The quick bot: rules of thumb, no search and no randomness."""

from engine.bots import quick_planowanie, quick_trix
from engine.moves import Move
from engine.views import PlanowanieView, View


def quick_move(view: View) -> Move:
    """Choose a legal move by rules of thumb for the viewing seat, which must be on turn."""
    if len(view.legal) == 1:
        return view.legal[0]
    if isinstance(view, PlanowanieView):
        return quick_planowanie.choose(view)
    return quick_trix.choose(view)
