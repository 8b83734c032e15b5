"""Adjusting the stage about to be played to the entrants present, when there is no organizer to do it.

Later stages are left until their turn, since latecomers may yet make up the numbers.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from django.db import transaction

from tournaments.common import history, snapshots
from tournaments.common.history import Action
from tournaments.common.locking import lock_open, require_round_over
from tournaments.competition.draw.sizes import ImpossibleDraw, TableSizes
from tournaments.competition.draw.stages import StagePlan, rounds_for
from tournaments.competition.proposals.field import latecomers
from tournaments.competition.results.state import StageState, TournamentState
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Stage, Tournament

# Ordinary tables are nearer to what people came for than duplicate for two.
_SMALLEST_BY_CHOICE: Final = 3


@transaction.atomic
def fit_to_those_present(*, tournament: Tournament) -> None:
    """Make the least change that lets the next round be drawn. If none would, change nothing."""
    lock_open(tournament)
    require_round_over(tournament)
    due = Schedule(tournament).next_stage
    if due is None or tournament.rounds.preview().exists():
        return
    stage = TournamentState.of(tournament).stages[due.number - 1]
    sizes = _fields(stage)
    for plan, table_sizes in _set_ups(stage):
        if any(_can_play(plan, size, table_sizes) for size in sizes):
            return _apply(stage, plan, table_sizes)


def record_short_cut(*, tournament: Tournament, number: int) -> None:
    """Note in the history if this round began a stage with fewer than its cut asks for."""
    stage = tournament.rounds.get(number=number).stage
    if stage.cut and stage.rounds.started().count() == 1:
        places = stage.cut * (tournament.plans[stage.number - 2].groups if stage.cut_per_group else 1)
        if stage.field_size < places:
            history.record(tournament, Action.CUT_SHORT, number=places)


def _fields(stage: StageState) -> list[int]:
    """Count those who would start the stage; or once it has begun, those in each of its groups."""
    present = stage.tournament_state.present
    if not stage.rounds:
        return [len(stage.cut().through if stage.previous else present)]
    group_of = stage.group_of | dict(latecomers(stage))
    return list(Counter(group_of[each] for each in present & stage.field if each in group_of).values())


def _set_ups(stage: StageState) -> Iterator[tuple[StagePlan, TableSizes]]:
    """Yield the ways to play the stage, starting with the organizer's and moving ever further from it."""
    plan, table_sizes = stage.plan, stage.tournament_state.tournament.table_sizes
    shrinks = plan.duplicate and not table_sizes.exact
    if stage.rounds:
        # Its results are already reckoned by group and by percentage, so only the tables can change.
        for size in range(table_sizes.preferred, 1, -1) if shrinks else ():
            yield replace(plan, groups=1), replace(table_sizes, preferred=size)
        return
    fewer_groups = [replace(plan, groups=groups) for groups in range(plan.groups, 0, -1)]
    yield from ((each, table_sizes) for each in fewer_groups)
    # The size is the whole tournament's, so it would also break up a final table.
    if shrinks and not stage.following:
        for size in range(table_sizes.preferred - 1, _SMALLEST_BY_CHOICE - 1, -1):
            yield fewer_groups[-1], replace(table_sizes, preferred=size)
    if plan.duplicate:
        yield from ((replace(each, duplicate=False), table_sizes) for each in fewer_groups)


def _can_play(plan: StagePlan, field: int, table_sizes: TableSizes) -> bool:
    try:
        rounds_for(plan, field, table_sizes)
    except ImpossibleDraw:
        return False
    return True


def _apply(stage: StageState, plan: StagePlan, table_sizes: TableSizes) -> None:
    tournament, row = stage.tournament_state.tournament, Stage.objects.filter(pk=stage.stage.pk)
    if table_sizes.preferred != tournament.table_sizes.preferred:
        tournament.table_size = table_sizes.preferred
        tournament.save(update_fields=["table_size"])
        history.record(
            tournament,
            Action.TABLES_SHRUNK,
            number=table_sizes.preferred,
            values=snapshots.of_settings(tournament, ["table_size"]),
        )
    if stage.rounds:
        return
    if plan.groups != stage.plan.groups:
        row.update(groups=plan.groups)
        if (after := stage.following) and after.plan.cut and after.plan.cut_per_group:
            # The next stage keeps its number of places.
            places = after.plan.cut * stage.plan.groups
            Stage.objects.filter(pk=after.stage.pk).update(cut=places, cut_per_group=False)
        history.record(tournament, Action.GROUPS_MERGED, number=plan.groups, values=snapshots.of_stages(tournament))
    if plan.duplicate != stage.plan.duplicate:
        row.update(duplicate=False)
        history.record(
            tournament, Action.DUPLICATE_DROPPED, number=stage.stage.number, values=snapshots.of_stages(tournament)
        )
