"""The tables of a rotation or Swiss round, group by group."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Final

from engine.translation import gettext as _
from tournaments.competition.draw.past import Draw, DrawHistory
from tournaments.competition.draw.plans import PlannedRound
from tournaments.competition.draw.rotation import WORK, plan_rounds
from tournaments.competition.draw.sizes import ImpossibleDraw
from tournaments.competition.draw.swiss import swiss_round
from tournaments.competition.proposals.proposal import Proposal, constraints_of
from tournaments.competition.results.state import StageState
from tournaments.models import RoundPlan

# A large rotation has room to spare, so it looks only this many seats ahead.
_SEATS_AHEAD: Final = 30_000


def seat_groups(stage: StageState, proposal: Proposal, rng: Random, again: bool) -> None:
    """Draw a rotation or Swiss round for each group, and add its tables and sit-outs to the proposal."""
    state, plan, constraints = stage.tournament_state, stage.plan, constraints_of(stage.tournament_state)
    group_of = stage.group_of | dict(proposal.joined)
    here = state.present & stage.field if stage.rounds else state.present
    order = [entrant for entrant in group_of if entrant in here]
    if plan.format == "swiss" and stage.rounds:
        # Nobody is favoured for having missed rounds, so someone with no result counts as last.
        merit = {each.row.entrant: each.row.merit for each in stage.placed}
        order = sorted(rng.sample(order, len(order)), key=lambda entrant: merit.get(entrant, ()), reverse=True)
    members: defaultdict[int, list[int]] = defaultdict(list)
    for entrant in order:
        members[group_of[entrant]].append(entrant)
    pasts, planned = _pasts(stage), _planned(stage)
    idle = _idle_groups(stage, members, pasts)
    count = max(1, min(plan.round_count - len(stage.rounds), _SEATS_AHEAD // len(order)))
    for group, people in sorted(members.items()):
        work = WORK * len(people) // len(order)
        if group in idle:
            draws = [Draw([], people)]
        elif plan.format == "swiss":
            draws = [
                swiss_round(people, pasts[group], constraints, rng, work, plan.round_count - len(stage.rounds) - 1)
            ]
        else:
            draws = plan_rounds(
                people, count, pasts[group], constraints, rng, planned=planned[group], again=again, work=work
            )
        draw, *ahead = draws
        proposal.tables += draw.tables
        proposal.sitting_out += draw.sitting_out
        proposal.ahead += [PlannedRound(group, each.tables, each.sitting_out) for each in ahead]


def _idle_groups(stage: StageState, members: dict[int, list[int]], pasts: dict[int, DrawHistory]) -> set[int]:
    """Return the groups that do not play this round, or raise ImpossibleDraw if none can.

    They are those too small for a table, and those whose round robin is over while a larger group's is not.
    """
    table_sizes, idle = stage.table_sizes, set()
    reason = ImpossibleDraw(_("Nobody is here to play. Check people in, or add names."))
    for group, people in members.items():
        try:
            table_sizes.sizes(len(people))
        except ImpossibleDraw as error:
            idle.add(group)
            reason = error
    if len(idle) == len(members):
        raise reason
    if table_sizes.preferred == 2 and stage.plan.format == "rotation" and stage.plan.groups > 1:
        laps = {group: _laps(people, pasts[group]) for group, people in members.items() if group not in idle}
        idle |= {group for group, done in laps.items() if done > min(laps.values())}
    return idle


def _laps(field: Sequence[int], past: DrawHistory) -> int:
    """Return how many times everyone has met everyone else."""
    met = past.meetings()
    if any(len(met[entrant]) < len(field) - 1 for entrant in field):
        return 0
    return min((met[one][other] for one, other in combinations(field, 2)), default=0)


def _pasts(stage: StageState) -> dict[int, DrawHistory]:
    table_sizes = stage.table_sizes
    draws: defaultdict[int, list[Draw]] = defaultdict(list)
    for round in stage.rounds:
        parts: defaultdict[int, tuple[list[list[int]], list[int]]] = defaultdict(lambda: ([], []))
        for table in round.tables:
            parts[table.group or 0][0].append(table.entrants)
        for entrant in round.sitting_out:
            parts[stage.group_of[entrant]][1].append(entrant)
        for group, part in parts.items():
            draws[group].append(Draw(*part))
    rested = stage.rested_before
    return {group: DrawHistory(draws[group], table_sizes, rested) for group in range(stage.plan.groups)}


def _planned(stage: StageState) -> defaultdict[int, list[Draw]]:
    planned: defaultdict[int, list[Draw]] = defaultdict(list)
    latest = stage.stage.rounds.started().last()
    for each in RoundPlan.objects.get(round=latest).planned_rounds if latest else ():
        planned[each.group].append(Draw(each.tables, each.sitting_out))
    return planned
