"""Selectors for standings as they are shown and exported, for the whole field or for one stage."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Final, NamedTuple

from django.utils import translation
from django.utils.functional import cached_property

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common.alphabet import ties_alphabetical
from tournaments.common.not_found import NotFound
from tournaments.competition.draw.titles import group_title, match_titles
from tournaments.competition.formats.descriptions import stage_title
from tournaments.competition.results.recent import recent_state
from tournaments.competition.results.rows import TableRow
from tournaments.competition.results.state import StageState, TournamentState
from tournaments.competition.standings.head_to_head import Record, records
from tournaments.competition.standings.places import Placed, overall
from tournaments.competition.standings.ranking import Outcome, deciding_metric
from tournaments.models import Entrant, Tournament

Status = Entrant.Status
_DECIDED_ON: Final = {
    # Translators: this and the other reasons end "Behind {name} {reason}." and "Ahead of {name} {reason}."
    "results": gettext_noop("on having a result at all"),
    "minimum": gettext_noop("on the minimum of games"),
    "points": gettext_noop("on points"),
    "attendance": gettext_noop("on forfeits and absences"),
    "above_mean": gettext_noop("on score difference"),
    "wins": gettext_noop("on wins"),
    "opponents_points": gettext_noop("on opponents’ average points"),
    "score": gettext_noop("on total score"),
}


class Line(NamedTuple):
    """One entrant's row in the standings."""

    rank: int
    stage: StageState
    placed: Placed
    # Lines under one heading are ranked against each other on the figures shown.
    heading: str

    @property
    def entrant(self) -> int:
        return self.placed.row.entrant


class Step(NamedTuple):
    """One round of an entrant's record. With no outcome, they missed it or are still playing."""

    round: int
    title: str
    outcome: Outcome | None
    table: TableRow | None


class Standings:
    """The standings prepared for display, with movement, cuts and the reason for each place."""

    def __init__(self, state: TournamentState, stage: int | None = None, for_reader: bool = True) -> None:
        """Cover the whole field or, given a stage's number, only that stage, group by group.

        With `for_reader`, those who share a place are in the reader's alphabetical order.
        """
        self._for_reader = for_reader
        self.tournament_state = state
        self.stage = state.stages[stage - 1] if stage else None
        self.names = {entrant: entry.name for entrant, entry in state.entries.items()}

    @cached_property
    def lines(self) -> list[Line]:
        if not self._for_reader:
            return self._ranked()
        return ties_alphabetical(
            self._ranked(), lambda line: (line.rank, line.stage, line.heading), lambda line: self.names[line.entrant]
        )

    def _ranked(self) -> list[Line]:
        state, stage = self.tournament_state, self.stage
        if stage and stage.plan.groups > 1 and stage.rounds:
            drawn = sorted(
                (each for each in stage.placed if each.row.entrant in stage.group_of), key=lambda each: each[2:]
            )
            return [Line(each.place, stage, each, group_title(each.group)) for each in drawn]
        if stage:
            ranked = overall([stage.placed], state.with_status(Status.DISQUALIFIED))
            return [Line(rank, stage, placed, "") for rank, _, placed in ranked]
        titles = [
            stage_title(each.plan, state.tournament.table_sizes) if state.begun[1:] else "" for each in state.stages
        ]
        return [Line(rank, state.stages[number], placed, titles[number]) for rank, number, placed in state.ranked]

    @cached_property
    def movement(self) -> dict[int, int]:
        """The places that each entrant has gained since the round before the latest one with a result.

        It is empty for a knockout, which has its bracket instead.
        """
        stage = self.stage or self.tournament_state.begun[-1]
        decided = [round for round in stage.rounds if any(table.finished for table in round.tables)]
        if len(decided) < 2 or stage.plan.knockout:
            return {}
        earlier = Standings(
            self.tournament_state.after(decided[-1].number - 1),
            stage.stage.number if self.stage else None,
            for_reader=False,
        )
        before = {line.entrant: line.rank for line in earlier.lines}
        return {line.entrant: before.get(line.entrant, line.rank) - line.rank for line in self.lines}

    @cached_property
    def through(self) -> dict[int, str]:
        """The entrants who make the next cut, each mapped to `in` or `lot`.

        `lot` marks those who are level across the line, while the cut has not yet been made. It is empty if the
        tournament was published before the next stage began.
        """
        stage = self.stage or self.tournament_state.begun[-1]
        following = stage.following
        if not following or following.plan.cut is None or not any(each.row.has_result for each in stage.placed):
            return {}
        if self.tournament_state.tournament.published_at and self.tournament_state.complete and not following.rounds:
            return {}
        if following.rounds and not (following.group_places and stage.unfinished_groups):
            return dict.fromkeys(following.group_of, "in")
        if self.tournament_state.went_through is not None:
            return dict.fromkeys(self.tournament_state.went_through, "in")
        through, by_lot = following.cut()
        marks = dict.fromkeys(through, "in") | dict.fromkeys(by_lot, "lot")
        if not stage.plan.fixtures:
            return marks
        # A group is marked from its first result, and a group that has sent its qualifiers on keeps them.
        begun = {each.group for each in stage.placed if each.row.has_result} - following.groups_drawn
        marks = {each: mark for each, mark in marks.items() if stage.group_of.get(each) in begun}
        return marks | dict.fromkeys(following.group_of, "in")

    def reached(self, line: Line) -> str:
        """Return the title of the entrant's furthest knockout match or of their group, or else ""."""
        if match_state := line.stage.last_matches.get(line.entrant):
            return self._match_titles[match_state.match.number]
        grouped = line.stage.plan.groups > 1 and line.entrant in line.stage.group_of
        return group_title(line.placed.group) if grouped else ""

    def match_score(self, line: Line) -> int | None:
        """Return the entrant's score in their furthest knockout match, or None if it is unplayed or they forfeited."""
        match_state = line.stage.last_matches.get(line.entrant)
        played = match_state.played if match_state else None
        return (played.scores or {}).get(line.entrant) if played and line.entrant not in played.gone else None

    def head_to_head(self, stage: StageState) -> bool:
        """Whether a stage is a table of games between two sides, and so shows Played, Won, Lost and Difference."""
        return stage.stage.number in self._records

    def any_drawn(self, stage: StageState) -> bool:
        return stage.stage.number in self._with_draws

    def record(self, line: Line) -> Record | None:
        """Return the entrant's record in the row's stage, or None unless that stage is head to head."""
        return self._records[line.stage.stage.number][line.entrant] if self.head_to_head(line.stage) else None

    def steps(self, line: Line) -> list[Step]:
        """Return the entrant's record, round by round, and in a league game by game."""
        found = []
        for stage in [self.stage] if self.stage else self.tournament_state.begun[: line.stage.stage.number]:
            placed = stage.by_entrant.get(line.entrant)
            outcomes = {outcome.round: outcome for outcome in placed.row.outcomes} if placed else {}
            if stage.plan.league:
                games = self._league_games.get(line.entrant, ())
                found += [Step(1, "", outcomes.get(table.number), table) for table in games]
                continue
            for round in stage.rounds:
                table, outcome = self._tables[round.number].get(line.entrant), outcomes.get(round.number)
                title = self._match_titles[table.match] if table and table.match is not None else ""
                idle = (
                    stage.plan.knockout
                    or line.entrant in round.sitting_out
                    or line.entrant in self._to_come[round.number]
                )
                if outcome or table or not idle:
                    found.append(Step(round.number, title, outcome, table))
        return found

    def reason(self, line: Line, other: Line) -> str:
        """Return a phrase for what separates two neighbouring rows, such as "on points", or "" if they are level."""
        entries, scoring = self.tournament_state.entries, self.tournament_state.tournament.scoring
        if line.rank == other.rank:
            return ""
        if Status.DISQUALIFIED in (entries[line.entrant].status, entries[other.entrant].status):
            return _("by disqualification")
        if line.stage is not other.stage:
            return _("on the stage reached")
        if line.stage.plan.knockout:
            if line.placed.merit[0] != other.placed.merit[0]:
                return _("on the round reached")
            match_state, theirs = line.stage.last_matches[line.entrant], line.stage.last_matches[other.entrant]
            both = ((line.entrant, match_state), (other.entrant, theirs))
            if any(entrant in (each.played.gone if each.played else each.entrants) for entrant, each in both):
                return _("by forfeit or absence")
            scores = match_state.played.scores if match_state is theirs and match_state.played else None
            level = scores and scores[line.entrant] == scores[other.entrant]
            return _("on seeding, after a tie at the table") if level else _("on the place at the table")
        if line.placed.group != other.placed.group and line.placed.place != other.placed.place:
            return _("on the place in the group")
        metric = deciding_metric(line.placed.row, other.placed.row, scoring)
        return _(_DECIDED_ON[metric]) if metric else _("on the group")

    def lot_for(self, line: Line) -> bool | None:
        """Return whether the entrant won the drawing of lots at a cut, or None if they were not in one."""
        for stage in reversed(self.tournament_state.begun):
            if stage.rounds and line.entrant in stage.rounds[0].by_lot:
                return line.entrant in stage.group_of
        return None

    def neighbours(self, index: int) -> Sequence[Line]:
        """Return the rows just above and below row `index`. In one stage's standings, only those of its group."""
        line = self.lines[index]
        near = self.lines[max(index - 1, 0) : index + 2]
        return [other for other in near if other is not line and not (self.stage and other.heading != line.heading)]

    @cached_property
    def _records(self) -> dict[int, dict[int, Record]]:
        state = self.tournament_state
        return {
            stage.stage.number: records(table for round in stage.rounds for table in round.result.tables)
            for stage in (state.begun if state.tournament.table_sizes.preferred == 2 else ())
            if not (stage.plan.knockout or stage.plan.duplicate)
            if all(len(table.result.entrants) == 2 for round in stage.rounds for table in round.tables)
        }

    @cached_property
    def _with_draws(self) -> set[int]:
        return {number for number, found in self._records.items() if any(each.drawn for each in found.values())}

    @cached_property
    def _match_titles(self) -> list[str]:
        return match_titles(self.tournament_state.stages[-1].stage.bracket)

    @cached_property
    def _league_games(self) -> dict[int, list[TableRow]]:
        games: dict[int, list[TableRow]] = {}
        for table in (table for round in self.tournament_state.stages[0].rounds for table in round.tables):
            for entrant in table.entrants:
                games.setdefault(entrant, []).append(table)
        return games

    @cached_property
    def _to_come(self) -> dict[int, set[int]]:
        return {round.number: set(round.to_come) for round in self.tournament_state.rounds}

    @cached_property
    def _tables(self) -> dict[int, dict[int, TableRow]]:
        return {
            round.number: {entrant: table for table in round.tables for entrant in table.entrants}
            for stage in self.tournament_state.stages
            for round in (() if stage.plan.league else stage.rounds)
        }


def get_state_after(
    tournament: Tournament, after: int | None, stage: int | None, recent: bool = False
) -> TournamentState:
    """Return the tournament's state as it stood after round `after`, or with None as it stands now.

    Raise `NotFound` if that round has not started, or if `stage` had not begun by then. `recent` is for standings,
    which `recent_state` is enough for.
    """
    state = recent_state(tournament) if recent else TournamentState.of(tournament)
    if after is not None:
        if not 1 <= after <= len(state.rounds):
            raise NotFound(_("Round {number} has not started.").format(number=after))
        state = state.as_of_round(after)
    if stage and stage > len(state.begun):
        raise NotFound(_("Stage {number} has not begun.").format(number=stage))
    return state


def figures_of(state: TournamentState, stage: int | None = None, for_reader: bool = False) -> list[dict[str, Any]]:
    """Return the standings as a dict for each row, as editions store them and exports use them.

    Points and tie-breaks are those of the stage reached. Score and games cover every stage shown. A knockout is not
    ranked by points, so its rows have the score in their last match instead.
    """
    standings, scores, games = Standings(state, stage, for_reader), Counter[int](), Counter[int]()
    for each in [standings.stage] if standings.stage else state.begun:
        for placed in each.placed:
            scores[placed.row.entrant] += placed.row.score
            games[placed.row.entrant] += placed.row.games
    lines = standings.lines
    # Editions store these rows, and exports are in English.
    with translation.override("en"):
        reached = {line.entrant: standings.reached(line) for line in lines}
    return [
        {
            "rank": line.rank,
            "entrant": line.entrant,
            "points": _ranked_on(line, line.placed.row.points),
            "score": scores[line.entrant],
            "games": games[line.entrant],
            "above_mean": _ranked_on(line, line.placed.row.above_mean),
            "wins": line.placed.row.wins,
            "opponents_points": _ranked_on(line, line.placed.row.opponents_points),
            "stage": line.stage.stage.number,
            "reached": reached[line.entrant],
            "status": state.entries[line.entrant].status,
            "match_score": standings.match_score(line),
        }
        for line in lines
    ]


def _ranked_on(line: Line, figure: Fraction) -> float | None:
    return None if line.stage.plan.knockout else float(figure)
