"""Many deals at once, as arrays, for training, search and analysis. Only the engine judges real moves."""

from engine.bots.batches.base import Batch
from engine.bots.batches.layout import LayoutBatch
from engine.bots.batches.penalties import PenaltyBatch
from engine.bots.batches.planowanie import PlanowanieBatch
from engine.views import PlanowanieView, View


def kind_of(view: View) -> type[Batch]:
    """Return the class of batch for a view. In Trix, its contract must have been chosen."""
    if isinstance(view, PlanowanieView):
        return PlanowanieBatch
    return LayoutBatch if view.contract == "trix" else PenaltyBatch
