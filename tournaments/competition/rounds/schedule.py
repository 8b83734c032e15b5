"""A tournament's schedule: how many rounds it will have, and which stage the next one is in."""

from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.functional import cached_property

from tournaments.competition.draw.sizes import ImpossibleDraw
from tournaments.competition.draw.stages import Outline, clamp_cuts, field_after_cut, outline
from tournaments.competition.results.state import TournamentState
from tournaments.models import Entrant, Stage, Tournament


class Forecast(NamedTuple):
    """The expected field size and number of rounds of each stage, and any reason why a stage cannot be played."""

    # One for each stage, as far as they can be played.
    stages: list[Outline]
    # Why the rest cannot be, with the entrants as they are.
    problem: str = ""


class Schedule:
    """A tournament's stages, with the rounds that each has started and is expected to have."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        started = Count("rounds", filter=Q(rounds__started_at__isnull=False, rounds__withdrawn_at=None))
        counted = tournament.stages.annotate(played=started).order_by("number")
        self.stages: list[Stage] = list(counted)
        self.played = {stage.number: stage.played for stage in counted}
        self.started = sum(self.played.values())
        self.begun = [stage for stage in self.stages if self.played[stage.number]]

    def length(self, stage: Stage) -> int:
        """Return the number of rounds in a stage that has begun."""
        if not (bracket := stage.bracket):
            return stage.round_count
        last = bracket[-1]
        if last.kind != "rematch" or self.played[stage.number] == last.round:
            return last.round
        return last.round - (self.played[stage.number] < last.round - 1 or not self._rematch_due)

    @cached_property
    def _rematch_due(self) -> bool:
        *_, final, rematch = TournamentState.of(self.tournament).stages[-1].match_states
        return bool(final.order) and not rematch.skipped

    @property
    def next_stage(self) -> Stage | None:
        """The stage of the next round, or None once every round has started."""
        if self.begun and self.played[(latest := self.begun[-1]).number] < self.length(latest):
            return latest
        return next(iter(self.stages[len(self.begun) :]), None)

    def forecast(self, field: int | None = None, strict: bool = False, look_ahead: bool = True) -> Forecast:
        """Forecast each stage's field size and rounds, for `field` entrants or else those present or expected.

        Without `look_ahead`, it goes no further than the next stage to begin. Once play has begun, a cut that has
        become too large because people left takes all who remain, unless `strict`.
        """
        known = [Outline(stage.field_size, self.length(stage)) for stage in self.begun]
        plans, table_sizes = [stage.plan for stage in self.stages[len(known) :]], self.tournament.table_sizes
        plans = plans if look_ahead else plans[:1]
        if not plans:
            return Forecast(known)
        field = self.headcount if field is None else field
        try:
            if self.begun:
                latest = self.begun[-1]
                if not strict:
                    plans = clamp_cuts(plans, field, latest.groups)
                carried = field if latest.open_to_latecomers or plans[0].cut else min(field, latest.field_size)
                field = field_after_cut(plans[0], carried, latest.groups, table_sizes)
            return Forecast(known + outline(plans, field, table_sizes, len(known) + 1))
        except ImpossibleDraw as error:
            return Forecast(known, str(error))

    @cached_property
    def headcount(self) -> int:
        """The number of entrants who are present or expected."""
        return self.tournament.entrants.filter(status__in=(Entrant.Status.PRESENT, Entrant.Status.EXPECTED)).count()

    @property
    def total_rounds(self) -> int | None:
        """The number of rounds in all stages, or None if it depends on a knockout that cannot be forecast yet."""
        if not any(stage.plan.knockout for stage in self.stages):
            return sum(stage.round_count for stage in self.stages)
        stages, problem = self.forecast()
        return None if problem else sum(each.rounds for each in stages)
