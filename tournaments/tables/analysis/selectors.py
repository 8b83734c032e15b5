"""Reads a deal's analysis, finished or not, for display."""

from collections.abc import Sequence
from typing import NamedTuple

from games.decisions import Decision, Estimate
from tournaments.models import Table


class SeatSummary(NamedTuple):
    """One seat's summary in an analysis: its number of decisions, average loss and costliest moves."""

    seat: int
    decisions: int
    average_loss: float
    # Up to three, the worst first. They need not be mistakes.
    costliest: Sequence[Decision]


class AnalysisDetail(NamedTuple):
    decisions: Sequence[Decision]
    total: int
    # Empty until it is finished.
    players: Sequence[SeatSummary]

    @property
    def finished(self) -> bool:
        return len(self.decisions) == self.total

    @property
    def by_number(self) -> dict[int, Decision]:
        return {each.number: each for each in self.decisions}


def get_analysis(table: Table, deal: int) -> AnalysisDetail | None:
    """Return a deal's analysis as far as it has got, or None if nobody has asked for one."""
    analysis = table.analyses.filter(deal=deal).first()
    if analysis is None:
        return None
    decisions = [
        each._replace(estimates=[*map(Estimate._make, each.estimates)])
        for each in map(Decision._make, analysis.decisions)
    ]
    seats = () if analysis.pending else sorted({each.seat for each in decisions})
    players = [_summarize(seat, [each for each in decisions if each.seat == seat]) for seat in seats]
    return AnalysisDetail(decisions, len(decisions) + len(analysis.pending), players)


def _summarize(seat: int, own: Sequence[Decision]) -> SeatSummary:
    losses = sorted((each for each in own if each.loss), key=lambda each: -each.loss)
    return SeatSummary(seat, len(own), sum(each.loss for each in own) / len(own), losses[:3])
