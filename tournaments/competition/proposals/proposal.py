"""A round before it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tournaments.competition.draw.plans import LineUp, Newcomer, PlannedRound
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.results.state import TournamentState
from tournaments.models import KeptApart


@dataclass
class Proposal:
    """A round that has been drawn but not saved. The last four fields are as in `RoundPlan`."""

    tables: list[Sequence[int]] = field(default_factory=list)
    sitting_out: list[int] = field(default_factory=list)
    joined: list[Newcomer] = field(default_factory=list)
    by_lot: Sequence[int] = ()
    matches: list[LineUp] = field(default_factory=list)
    ahead: list[PlannedRound] = field(default_factory=list)


def constraints_of(state: TournamentState) -> SeatingConstraints:
    """Return the tournament's fixed tables and the entrants to keep apart."""
    fixed = {entrant: entry.fixed_table for entrant, entry in state.entries.items() if entry.fixed_table}
    return SeatingConstraints(
        fixed, list(KeptApart.objects.filter(one__tournament=state.tournament).values_list("one", "other"))
    )
