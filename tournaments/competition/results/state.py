"""The state of a tournament and of each of its stages, from which draws, standings and brackets are computed."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Self

from django.utils.functional import cached_property

from tournaments.competition.draw.fixtures import GroupPlace, OpenBracket, group_places
from tournaments.competition.draw.knockout import MatchState, Played, Replacement, last_matches, play_through, progress
from tournaments.competition.results.fixture_rows import with_fixtures
from tournaments.competition.results.rows import EntrantRow, RoundRow, entries_of, load_rounds
from tournaments.competition.standings.league import rank_league
from tournaments.competition.standings.places import Cut, Placed, Ranked, best_first, make_cut, overall, place_in_groups
from tournaments.competition.standings.points import DUPLICATE, Scoring
from tournaments.competition.standings.ranking import rank
from tournaments.models import Entrant, Fixture, RoundPlan, Stage, Tournament

Status = Entrant.Status


class TournamentState:
    """A tournament's entrants and rounds held in memory, with the stages and ranking that follow from them."""

    def __init__(
        self, tournament: Tournament, entries: dict[int, EntrantRow], rounds: Sequence[RoundRow], complete: bool = True
    ) -> None:
        self.tournament = tournament
        self.entries = entries
        self.rounds = rounds
        # False for a look back at an earlier round.
        self.complete = complete
        # In a look back at a stage's last round: who started the next stage.
        self.went_through: Collection[int] | None = None

    @classmethod
    def of(cls, tournament: Tournament, with_preview: bool = False) -> Self:
        """Load a tournament's state from its started rounds, and with `with_preview` from its preview too."""
        found = tournament.rounds.all() if with_preview else tournament.rounds.started()
        # Rounds first: an entrant who is in one can no longer be removed.
        rounds = load_rounds(found, tournament.partners)
        state = cls(tournament, entries_of(tournament), rounds)
        if any(stage.fixtures for stage in state.stage_rows):
            state.rounds = with_fixtures(tournament, rounds, state.left)
        return state

    def after(self, number: int) -> "TournamentState":
        """Return the state with only the first `number` rounds, and the entrants' statuses as they are now."""
        return self.with_rounds(self.rounds[:number], complete=number >= len(self.rounds))

    def as_of_round(self, number: int) -> "TournamentState":
        """Return the state after round `number`, with the statuses that entrants had when the next round started.

        Who has come or gone since then makes no difference.
        """
        earlier = self.after(number)
        if not earlier.complete:
            following = self.rounds[number]
            statuses = RoundPlan.objects.values_list("statuses", flat=True).get(
                round__in=self.tournament.rounds.filter(number=number + 1)
            )
            earlier.entries = {
                pk: entry._replace(status=statuses.get(str(pk), Status.PRESENT)) for pk, entry in self.entries.items()
            }
            if following.stage_id != earlier.rounds[-1].stage_id:
                earlier.went_through = [each.entrant for each in following.joined]
        return earlier

    def with_rounds(self, rounds: Sequence[RoundRow], complete: bool = True) -> "TournamentState":
        """Return a copy of this state that has the given rounds instead."""
        other = TournamentState(self.tournament, self.entries, rounds, complete)
        other.stage_rows = self.stage_rows
        return other

    @cached_property
    def stage_rows(self) -> list[Stage]:
        """The tournament's `Stage` model instances."""
        return list(self.tournament.stages.all())

    @cached_property
    def stages(self) -> list["StageState"]:
        return [StageState(self, stage) for stage in self.stage_rows]

    @property
    def begun(self) -> list["StageState"]:
        """The stages that have begun. The first stage counts even before round 1."""
        return [stage for stage in self.stages if stage.rounds] or self.stages[:1]

    @property
    def grouped_stage(self) -> int | None:
        """The number of the stage being played, if its standings are best read group by group."""
        latest = self.current.stage
        return latest.number if latest.groups > 1 and not (self.tournament.published_at and self.complete) else None

    @property
    def current(self) -> "StageState":
        """The latest stage to have begun, unless a group of the stage before it is still playing its fixtures."""
        latest = self.begun[-1]
        before = latest.previous
        return before if before and latest.group_places and before.unfinished_groups else latest

    def with_status(self, status: str) -> set[int]:
        return {entrant for entrant, entry in self.entries.items() if entry.status == status}

    @cached_property
    def present(self) -> set[int]:
        return self.with_status(Status.PRESENT)

    @cached_property
    def left(self) -> set[int]:
        """Those who have withdrawn or been disqualified."""
        return self.with_status(Status.WITHDRAWN) | self.with_status(Status.DISQUALIFIED)

    @cached_property
    def ranked(self) -> list[Ranked]:
        """The overall ranking, across all the stages that have begun."""
        return overall([stage.placed for stage in self.begun], self.with_status(Status.DISQUALIFIED))


class StageState:
    """One stage of a `TournamentState`: its field, rounds, ranking and knockout matches."""

    def __init__(self, state: TournamentState, stage: Stage) -> None:
        self.tournament_state = state
        self.stage = stage
        self.plan = stage.plan
        self.table_sizes = self.plan.adapt_table_sizes(state.tournament.table_sizes)
        self.rounds = [round for round in state.rounds if round.stage_id == stage.pk]
        self._joined = {entrant: group for round in self.rounds for entrant, group in round.joined}

    @cached_property
    def group_of(self) -> dict[int, int]:
        """Its field, in order of seeding, with the group of each."""
        if self.rounds and self.group_places:
            return {entrant: 0 for entrant in self.open_bracket.seeds if entrant}
        return self._joined

    @property
    def previous(self) -> "StageState | None":
        return self.tournament_state.stages[self.stage.number - 2] if self.stage.number > 1 else None

    @property
    def following(self) -> "StageState | None":
        return next(iter(self.tournament_state.stages[self.stage.number :]), None)

    @cached_property
    def scoring(self) -> Scoring:
        scoring = self.tournament_state.tournament.scoring
        if self.plan.knockout:
            # Its points decide nothing, and whoever is out has not missed a round.
            return Scoring(tie_breaks=scoring.tie_breaks)
        return replace(scoring, ranking=DUPLICATE) if self.plan.duplicate else scoring

    @cached_property
    def replacements(self) -> list[Replacement]:
        """The replacements of qualifiers in this stage. A look back at a round leaves out those made after it."""
        over = None if self.tournament_state.complete else self.tournament_state.rounds[-1]
        return [each for round in self.rounds if round is not over for each in round.replacements]

    @cached_property
    def field(self) -> set[int]:
        """The entrants with a place in a stage that has begun, present or not. For a knockout, use `match_states`."""
        field = set(self.tournament_state.entries if self.stage.open_to_latecomers else self.group_of)
        for each in self.replacements:
            field = field - {each.leaver} | {each.entrant}
        return field

    @cached_property
    def rested_before(self) -> frozenset[int]:
        """Those who sat out more than others did in the earlier stages, and so wait their turn in this one."""
        earlier = (round for stage in self.tournament_state.stages[: self.stage.number - 1] for round in stage.rounds)
        counts = Counter(entrant for round in earlier for entrant in round.sitting_out)
        fewest = min((counts[entrant] for entrant in self.tournament_state.present), default=0)
        return frozenset(entrant for entrant, count in counts.items() if count > fewest)

    @cached_property
    def unfinished_groups(self) -> set[int]:
        """The groups that have a fixture still to play, or a result still to confirm. A stage without groups is one."""
        tables = (table for round in self.rounds for table in round.tables if not table.settled)
        fixtures = (each for round in self.rounds for each in round.fixtures if not each.walkover)
        return {each.group or 0 for each in tables} | {each.group or 0 for each in fixtures}

    @property
    def listed_beforehand(self) -> bool:
        """Whether it is a knockout whose fixtures are published with those of the stage before it."""
        plan, before = self.plan, self.previous
        return bool(plan.fixtures and plan.knockout and before and before.plan.fixtures)

    @cached_property
    def group_places(self) -> Sequence[GroupPlace]:
        """The place that earns each seed, in a listed knockout whose matches wait only for their own groups."""
        plan, before = self.plan, self.previous
        if before and before.rounds and self.listed_beforehand and plan.cut_per_group and plan.seeding == "previous":
            return group_places(before.plan.groups, plan.cut or 0, tuple(self.stage.bracket))
        return ()

    @cached_property
    def groups_drawn(self) -> set[int]:
        """With `group_places`: the groups whose qualifiers are fixed, as a match that they feed has begun."""
        before = self.previous
        return {before.group_of[each] for each in self._joined} if before and self.group_places else set()

    @cached_property
    def open_bracket(self) -> OpenBracket:
        """The knockout's bracket, with the seeds that are known so far."""
        before = self.previous
        if not (before and self.group_places):
            return OpenBracket(self.stage.bracket, list(self._joined))
        undecided = before.unfinished_groups - self.groups_drawn
        through = [each for each in self.cut().through if before.group_of[each] not in undecided | self.groups_drawn]
        earned, taken = {}, Counter[int]()
        for entrant in [*self._joined, *through]:
            group = before.group_of[entrant]
            earned[GroupPlace(group, taken[group])] = entrant
            taken[group] += 1
        waiting = {seed for seed, place in enumerate(self.group_places) if place.group in undecided}
        return OpenBracket(self.stage.bracket, [earned.get(place) for place in self.group_places], waiting)

    @cached_property
    def match_states(self) -> list[MatchState]:
        """The knockout's matches with their entrants and results so far. Empty unless it is a drawn knockout."""
        if self.plan.fixtures and self.plan.knockout and (self.rounds or self.group_places):
            return self.with_walkovers(self.open_bracket)
        return self.recorded_matches

    @cached_property
    def recorded_matches(self) -> list[MatchState]:
        """As `match_states`, without the walkovers that only last while nobody takes a leaver's place."""
        if not (self.plan.knockout and self.rounds):
            return []
        played, settled = self._results
        return play_through(self.stage.bracket, self.open_bracket.seeds, played, self.replacements, settled)

    def with_walkovers(self, bracket: OpenBracket) -> list[MatchState]:
        """Return the matches of a knockout with fixtures, with a walkover wherever too few are left to play."""
        absent = dict(Fixture.objects.filter(stage=self.stage).exclude(absent=[]).values_list("match", "absent"))
        played, settled = self._results
        return bracket.play_through(played, self.replacements, settled, self.tournament_state.left, absent)

    @cached_property
    def _results(self) -> tuple[dict[int, Played], dict[int, Sequence[int | None]]]:
        """By match: what is recorded of it, and its old finishing order if that stands despite a correction."""
        played = {}
        for round in self.rounds:
            tables = {table.match: table for table in round.tables}
            for match, entrants, gone in round.matches:
                played[match] = Played(entrants, gone, {})
                if table := tables.get(match):
                    sides = zip(table.result.entrants, table.result.scores, strict=False)
                    scores = {entrant: score for entrant, score in sides if entrant is not None}
                    played[match] = Played(
                        entrants, [*gone, *table.result.forfeited], scores if table.settled else None
                    )
        settled = {conflict["match"]: conflict["order"] for round in self.rounds for conflict in round.conflicts}
        return played, settled

    @cached_property
    def last_matches(self) -> dict[int, MatchState]:
        """The furthest knockout match of each entrant, by entrant id."""
        return last_matches(self.match_states)

    @cached_property
    def placed(self) -> list[Placed]:
        """The stage's ranking, best first.

        The first stage also includes entrants still to be drawn, except in a look back at an earlier round.
        """
        state, inside = self.tournament_state, self.group_of.keys() | self.last_matches.keys()
        if self.previous is None and state.complete:
            drawn = {each.entrant for round in state.rounds for each in round.joined}
            drawn |= {each.entrant for round in state.rounds for each in round.replacements}
            inside = drawn | (state.entries.keys() - state.with_status(Status.WITHDRAWN))
        field = [entrant for entrant in state.entries if entrant in inside]
        if self.plan.league:
            games = {table.number: table.result for round in self.rounds for table in round.tables if table.finished}
            rows = rank_league(field, games, self.scoring, self.plan.min_games, self.plan.best)
        else:
            rows = rank(field, [round.result for round in self.rounds], self.scoring)
        if not self.plan.knockout:
            return place_in_groups(rows, self.group_of, state.with_status(Status.DISQUALIFIED))
        by_name, here = {row.entrant: row for row in rows}, state.present if state.complete else state.entries
        return best_first(
            [Placed(by_name[each], progress(each, self.last_matches.get(each), each in here)) for each in field]
        )

    @cached_property
    def by_entrant(self) -> dict[int, Placed]:
        """The rows of `placed`, by entrant id."""
        return {each.row.entrant: each for each in self.placed}

    def cut(self, there: Collection[int] | None = None) -> Cut:
        """Return the cut into this stage: who would start it now, and who was split by lot.

        Only entrants in `there` are eligible, by default those who are present. The first stage has no cut.
        """
        assert self.previous
        state, before, plan = self.tournament_state, self.previous, self.plan
        there = state.present if there is None else there
        if plan.cut_per_group:
            eligible = before.field.intersection(there, before.group_of)
        else:
            # Where too few are left, a cut reaches down into the stages before.
            gone_home = {each.leaver for each in before.replacements} - before.field
            eligible = before.field.intersection(there) if plan.cut is None else set(there) - gone_home
        stages = [stage.placed for stage in state.stages[: before.stage.number]]
        placed = [each._replace(merit=(number, each.merit)) for _, number, each in overall(stages, ())]
        lots = {each: state.entries[each].lot for each in eligible}
        cut = make_cut(placed, plan.cut, plan.cut_per_group, lots)
        # Whoever sat out a stage's only round would be placed in it without playing.
        seated = plan.seated(len(cut.through), self.table_sizes)
        if seated < len(cut.through) and (seated == len(self.group_of) if self.rounds else plan.round_count == 1):
            return make_cut(placed, seated, False, lots)
        return cut
