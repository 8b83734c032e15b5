"""Reads a deal's analysis, finished or not, for display."""

from collections.abc import Sequence
from typing import NamedTuple

from games.decisions import Decision
from tournaments.models import Table


class SeatSummary(NamedTuple):
    """One seat's summary in an analysis: its number of decisions, average loss and costliest moves."""

    seat: int
    decisions: int
    average_loss: float
    # Up to three, the worst first. They need not be mistakes.
    costliest: Sequence[Decision]


class AnalysisDetail(NamedTuple):
    """A deal's analysis. Its decisions all come at once, and some of them then become mistakes."""

    decisions: Sequence[Decision]
    total: int
    # Empty until it is finished.
    players: Sequence[SeatSummary]
    # How many moves are still to be judged.
    waiting: int = 0
    # Some moves that no person made are suspect, and will be judged only if the deal is asked for.
    more_to_ask: bool = False

    @property
    def finished(self) -> bool:
        return not self.waiting

    @property
    def by_number(self) -> dict[int, Decision]:
        return {each.number: each for each in self.decisions}


def get_analysis(table: Table, deal: int) -> AnalysisDetail | None:
    """Return a deal's analysis as far as it has got, or None if nobody has asked for one."""
    analysis = table.analyses.filter(deal=deal).first()
    if analysis is None:
        return None
    decisions = [*map(Decision.from_json, analysis.decisions)]
    seats = () if analysis.pending else sorted({each.seat for each in decisions})
    players = [_summarize(seat, [each for each in decisions if each.seat == seat]) for seat in seats]
    total = len({*analysis.pending, *(each.number for each in decisions)})
    waiting = len(analysis.pending) + (len(analysis.spare) if analysis.asked else 0)
    return AnalysisDetail(decisions, total, players, waiting, bool(analysis.spare and not analysis.asked))


def _summarize(seat: int, own: Sequence[Decision]) -> SeatSummary:
    losses = sorted((each for each in own if each.loss), key=lambda each: -each.loss)
    return SeatSummary(seat, len(own), sum(each.loss for each in own) / len(own), losses[:3])
