"""What requests and the worker share in keeping track of an analysis: its lock, its live topic and its lane."""

from typing import Final

from django.utils import timezone

from tournaments.common.advisory_locks import advisory_lock
from tournaments.models import Analysis, Table, Valuation

# The fields that `line_up` sets.
PROGRESS: Final = ("pending", "spare", "for_bots", "asked", "lane", "moved_at", "stranger")


def lock(table: Table) -> None:
    """Keep others from writing a table's analyses until the transaction ends. Its moves are not held up."""
    advisory_lock(f"analyses {table.pk}")


def topic(table: Table) -> Valuation:
    """Return the subject of a review's live updates. It is not the table, whose page need not refetch for them."""
    return Valuation(pk=table.pk)


def line_up(analysis: Analysis) -> None:
    """Put an analysis in its lane, with the bots' moves after the people's, or take it out if nothing is left."""
    if analysis.asked and not analysis.pending:
        analysis.pending, analysis.spare, analysis.for_bots = analysis.spare, [], True
    if analysis.pending:
        analysis.lane = Analysis.Lane.ASKED if analysis.asked else analysis.lane or Analysis.Lane.AUTOMATIC
        analysis.moved_at = timezone.now()
    else:
        analysis.asked = analysis.stranger = ""
        analysis.lane, analysis.moved_at, analysis.for_bots = None, None, False
