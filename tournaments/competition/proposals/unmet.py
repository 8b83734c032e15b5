"""The seating constraints and fairness rules that a proposed round breaks, as drawn or after swaps."""

from collections import Counter
from typing import Any

from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.proposals.proposal import Proposal
from tournaments.competition.results.state import StageState


def unmet_constraints(proposal: Proposal, stage: StageState, constraints: SeatingConstraints) -> dict[str, Any]:
    """Return the entrants for whom a proposed round breaks a seating rule, by rule.

    `moved` lose their fixed table, and `together` should have been kept apart. `stranded` are in a group too small for
    a table. `out_of_turn` sit out although someone playing in their group has sat out less often.
    """
    group_of = stage.group_of | dict(proposal.joined)
    sat_out = Counter([*stage.rested_before, *(entrant for round in stage.rounds for entrant in round.sitting_out)])
    fewest: dict[int | None, int] = {}
    for entrant in (entrant for table in proposal.tables for entrant in table):
        fewest[group_of.get(entrant)] = min(sat_out[entrant], fewest.get(group_of.get(entrant), sat_out[entrant]))
    benched, table_sizes = Counter(group_of[entrant] for entrant in proposal.sitting_out), stage.table_sizes
    idle = [entrant for entrant in proposal.sitting_out if group_of[entrant] not in fewest]
    return {
        "moved": constraints.moved(proposal.tables),
        "together": constraints.together(proposal.tables),
        "stranded": [entrant for entrant in idle if benched[group_of[entrant]] < table_sizes.fewest],
        "out_of_turn": [
            each for each in proposal.sitting_out if sat_out[each] > fewest.get(group_of[each], sat_out[each])
        ],
    }
