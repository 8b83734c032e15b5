"""The effects of a correction on the standings, on who goes through, and on published results."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from tournaments.competition.corrections.amendments import Amendment
from tournaments.competition.corrections.conflict_selectors import ConflictRecord, undecided
from tournaments.competition.formats.descriptions import stage_title
from tournaments.competition.results.selectors import Standings, figures_of
from tournaments.competition.results.state import StageState, TournamentState
from tournaments.competition.rounds.preview_selectors import draw_inputs
from tournaments.models import Correction
from tournaments.tables.play.corrections import CorrectionDetail, get_corrections


class Move(NamedTuple):
    """A change in one entrant's rank, or in whether they go through, caused by a correction."""

    entrant: int
    name: str
    before: int
    after: int
    # Whether they would now go through, if that changes.
    through: bool | None


class Consequences:
    """The effects of one correction, found by comparing the tournament's state before and after it."""

    def __init__(self, before: TournamentState, after: TournamentState, stage_id: int, made: Amendment) -> None:
        (self._correction, self.deal), self._before = made, before
        index = next(index for index, stage in enumerate(before.stages) if stage.stage.pk == stage_id)
        self._was = before.stages[index]
        self._through = _through(self._was), _through(after.stages[index])
        # All the advancement conflicts of each round that has a new or changed one, by its number.
        self.conflicts = _advancement_conflicts(self._was, after.stages[index], *self._through)
        self.after = after.with_rounds(
            [each._replace(conflicts=self.conflicts.get(each.number, each.conflicts)) for each in after.rounds]
        )
        self._now = self.after.stages[index]

    @cached_property
    def seen(self) -> CorrectionDetail:
        """The correction, prepared for display."""
        return get_corrections([self._correction])[0]

    @property
    def next_stage(self) -> str:
        """The title of the stage after the corrected game's, or "" if there is none, as in a knockout."""
        following = self._now.following
        return stage_title(following.plan, self.after.tournament.table_sizes) if following else ""

    @cached_property
    def moves(self) -> list[Move]:
        """The changes of rank in the corrected game's stage, with those who cross a cut first."""
        was, now = (
            {line.entrant: line.rank for line in Standings(each.tournament_state, each.stage.number).lines}
            for each in (self._was, self._now)
        )
        crossed = self._through[0] ^ self._through[1]
        found = [
            Move(
                each,
                self.after.entries[each].name,
                was.get(each, rank),
                rank,
                each in self._through[1] if each in crossed else None,
            )
            for each, rank in now.items()
            if each in crossed or was.get(each, rank) != rank
        ]
        return sorted(found, key=lambda move: move.through is None)

    @property
    def flagged(self) -> bool:
        """Whether the correction leaves an advancement conflict for an organizer to decide."""
        return any(any(undecided(conflicts)) for conflicts in self.conflicts.values())

    @cached_property
    def drops_preview(self) -> bool:
        """Whether the next round has been previewed, and its draw would now be different."""
        stage_id = self.after.tournament.rounds.preview().values_list("stage", flat=True).first()
        if stage_id is None:
            return False
        # Who has met whom is not among the inputs.
        reseated = self._correction.kind == Correction.Kind.RESEAT and stage_id == self._now.stage.pk
        return reseated or draw_inputs(self._before, stage_id) != draw_inputs(self.after, stage_id)

    @cached_property
    def new_edition(self) -> bool:
        """Whether the correction changes published standings, so that a new edition is needed."""
        tournament = self.after.tournament
        if not tournament.published_at:
            return False
        return figures_of(self._was.tournament_state) != figures_of(self.after)


def _through(stage: StageState) -> set[int]:
    """Return the entrants who should go on from this stage: through the next cut, or in a knockout from any match."""
    if stage.plan.knockout:
        beaten = {
            each
            for match_state in stage.match_states
            for each in match_state.order[match_state.match.advance :]
            if match_state.match.kind != "final"
        }
        return stage.last_matches.keys() - beaten
    following = stage.following
    if following is None or following.plan.cut is None:
        return set()
    # Someone who went through and has left since still earned the place.
    return set(following.cut(stage.tournament_state.present | following.group_of.keys()).through)


def _advancement_conflicts(
    was: StageState, now: StageState, was_through: set[int], now_through: set[int]
) -> dict[int, list[ConflictRecord]]:
    """Return, by round number, the updated advancement conflicts of each round that the correction affects."""
    found: dict[int, list[ConflictRecord]] = {}

    def weigh(
        number: int, fresh: ConflictRecord, before: Collection[int], due: Collection[int], went: Collection[Any]
    ) -> None:
        """Record who missed round `number` and who went through wrongly.

        It is merged with any earlier conflict about the same match or cut, so that undoing a correction clears it.
        """
        conflicts = found.setdefault(number, list(now.tournament_state.rounds[number - 1].conflicts))
        old = next((each for each in conflicts if each["match"] == fresh["match"]), fresh)
        missed = [each for each in due if (each in old["missed"] or each not in before) and each not in went]
        lucky = [each for each in dict.fromkeys([*old["lucky"], *before]) if each not in due and each in went]
        conflicts[:] = [*(each for each in conflicts if each is not old), {**old, "missed": missed, "lucky": lucky}]

    blank: ConflictRecord = {"match": None, "order": None, "missed": [], "lucky": []}
    if (following := now.following) and following.group_places:
        # Any other group's qualifiers still follow from its results.
        fixed = {each for each, group in now.group_of.items() if group in following.groups_drawn}
        was_through, now_through = was_through & fixed, now_through & fixed
    if following and following.rounds and was_through != now_through:
        weigh(following.rounds[0].number, blank, sorted(was_through), sorted(now_through), following.field)
    fed: defaultdict[int | None, list[int]] = defaultdict(list)
    for round in now.rounds:
        for line_up in round.matches:
            for source in now.stage.bracket[line_up.match].sources:
                fed[source.match].append(round.number)
    for old, new in zip(was.match_states, now.match_states, strict=True):
        if old.order != new.order and (rounds := fed[new.match.number]):
            earlier = (
                each["order"]
                for each in now.tournament_state.rounds[rounds[0] - 1].conflicts
                if each["match"] == new.match.number
            )
            order: Sequence[int | None] = next(earlier, old.order)
            conflict = {**blank, "match": new.match.number, "order": order}
            went = set(order[: new.match.advance])
            for each in now.replacements:
                went = went - {each.leaver} | {each.entrant} if each.leaver in went else went
            weigh(rounds[0], conflict, old.winners, new.winners, went)
    return found
