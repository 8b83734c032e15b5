"""Services for choosing a tournament's format and seeds, and for changing the parts not yet played."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db import transaction

from engine.translation import gettext as _
from tournaments.common import history, snapshots
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open, lock_tournament, require_open
from tournaments.competition.draw.stages import LEAGUE_SETTINGS, StagePlan, check_stages, idle_finalists
from tournaments.competition.fixtures.publishing import list_knockout, unlist
from tournaments.competition.formats.descriptions import duplicate_only
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.rounds.stale_previews import drop_preview
from tournaments.competition.setup.checks import check_ranking, refuse_idle_finalists, refusing_the_impossible
from tournaments.models import Account, Entrant, Round, Stage, Tournament


@transaction.atomic
def set_stages(*, tournament: Tournament, by: Account | None, stages: Sequence[StagePlan]) -> None:
    """Replace the tournament's stages.

    Stages that have begun must stay as they are, apart from the latest one's number of rounds or league settings.
    """
    lock_open(tournament)
    if list(stages) == tournament.plans:
        return
    if not duplicate_only(tournament.plans):
        check_ranking(tournament.ranking, stages)
    before = Schedule(tournament)
    plans = dict(enumerate(stages, 1))
    unlist([each for each in before.stages[len(before.begun) :] if each.plan != plans.get(each.number)], by)
    _store(before, stages, "stages")
    schedule = Schedule(tournament)
    if schedule.headcount and (problem := schedule.forecast(strict=True).problem):
        raise Refused(problem, code="impossible_draw", field="stages")
    refuse_idle_finalists(
        idle_finalists(stages, tournament.table_sizes, schedule.headcount, len(schedule.begun)), "stages"
    )
    history.record(tournament, Action.STAGES_SET, by, values=snapshots.of_stages(tournament))
    list_knockout(tournament, by)


@transaction.atomic
def set_round_count(*, tournament: Tournament, by: Account | None, round_count: int) -> None:
    """Set the number of rounds in the stage being played, or before round 1, in the first stage."""
    lock_tournament(tournament)
    schedule = Schedule(tournament)
    plans, index = [stage.plan for stage in schedule.stages], max(len(schedule.begun), 1) - 1
    if plans[index].knockout:
        raise Refused(_("A knockout has as many rounds as its bracket needs."), field="round_count")
    if plans[index].league and round_count != 1:
        raise Refused(_("A league has no rounds. Its players start their own games."), field="round_count")
    if plans[index].round_count != round_count:
        require_open(tournament)
        plans[index] = replace(plans[index], round_count=round_count)
        _store(schedule, plans, "round_count")
        history.record(tournament, Action.ROUNDS_SET, by, number=round_count, values=snapshots.of_stages(tournament))


def _store(schedule: Schedule, plans: Sequence[StagePlan], field: str) -> None:
    tournament = schedule.tournament
    with refusing_the_impossible(field):
        check_stages(plans, tournament.table_sizes)
    for stage in schedule.begun:
        plan, played = next(iter(plans[stage.number - 1 :]), None), schedule.played[stage.number]
        adjustable = ("round_count", *LEAGUE_SETTINGS) if plan and stage is schedule.begun[-1] else ()
        if plan != replace(stage.plan, **{name: getattr(plan, name) for name in adjustable}):
            raise Conflict(
                _("Stage {number} has begun, so only the stages after it can change.").format(number=stage.number)
            )
        if plan and plan.fixtures and not plan.knockout and plan.round_count != played:
            raise Conflict(_("The fixtures are published, so the number of rounds cannot change."))
        if plan and not plan.knockout and plan.round_count < played:
            raise Refused(_("Round {number} has already started.").format(number=schedule.started), field=field)
        if plan and stage.number > 1 and plan.round_count == 1 < stage.round_count:
            require_finalists_played(tournament, field)
    preview = tournament.rounds.preview().select_related("stage").first()
    if preview and not _still_planned(schedule, preview.stage, plans):
        drop_preview(tournament)
    # Withdrawn rounds keep their tables, so they need a stage that stays.
    Round._base_manager.filter(stage__in=schedule.stages[len(plans) :]).update(stage=schedule.stages[0])
    tournament.stages.filter(number__gt=len(plans)).delete()
    for number, plan in enumerate(plans, 1):
        Stage.objects.update_or_create(
            tournament=tournament,
            number=number,
            defaults=asdict(plan),
            create_defaults={**asdict(plan), "seed": secrets.randbits(62)},
        )


def require_finalists_played(tournament: Tournament, field: str | None = None) -> None:
    """Refuse to end a later stage after its first round while someone who sat that out could still have a game."""
    state = TournamentState.of(tournament)
    stage = state.begun[-1]
    if not stage.previous or stage.plan.knockout or not len(stage.rounds) == 1 < stage.plan.round_count:
        return
    here = Counter(group for entrant, group in stage.group_of.items() if entrant in state.present)
    idle = state.present.intersection(stage.rounds[0].sitting_out)
    if waiting := sum(here[stage.group_of[entrant]] >= stage.table_sizes.fewest for entrant in idle):
        fault = _("Stage {number} needs its second round, or {entrants} would be placed without playing.").format(
            number=stage.stage.number, entrants=tournament.table_sizes.counted(waiting)
        )
        raise Refused(fault, code="impossible_draw", field=field)


def _still_planned(schedule: Schedule, stage: Stage, plans: Sequence[StagePlan]) -> bool:
    """Return whether the stage's next round would be the same under `plans`, with only what follows it changed."""
    if len(plans) < stage.number or list(plans[: stage.number - 1]) != schedule.tournament.plans[: stage.number - 1]:
        return False
    plan = plans[stage.number - 1]
    room_left = plan.knockout or plan.round_count > schedule.played[stage.number]
    return room_left and plan == replace(stage.plan, round_count=plan.round_count)


@transaction.atomic
def set_seeds(*, tournament: Tournament, by: Account | None, order: Sequence[int]) -> None:
    """Set the order of seeding for stages that are seeded by hand.

    `order` holds entrant ids, best first. Entrants left out follow by lot.
    """
    lock_open(tournament)
    known = set(tournament.entrants.values_list("pk", flat=True))
    if len(known.intersection(order)) < len(order):
        raise Refused(_("Name entrants of this tournament, each once."), field="seeds")
    before = dict(tournament.entrants.exclude(seed=None).values_list("pk", "seed"))
    if before == {entrant: seed for seed, entrant in enumerate(order, 1)}:
        return
    tournament.entrants.update(seed=None)
    seeded = [Entrant(pk=entrant, seed=seed) for seed, entrant in enumerate(order, 1)]
    Entrant.objects.bulk_update(seeded, ["seed"], batch_size=200)
    drop_preview(tournament)
    unseeded = [Entrant(pk=entrant) for entrant in before.keys() - set(order)]
    history.record(tournament, Action.SEEDED, by, values=snapshots.of_entrants([*unseeded, *seeded], "seed"))
