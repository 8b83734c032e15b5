"""A knockout's bracket prepared for display, with names, seeds and scores."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.translation import gettext as _
from tournaments.competition.draw.bracket import Match, Source
from tournaments.competition.draw.fixtures import OpenBracket
from tournaments.competition.draw.knockout import MatchState
from tournaments.competition.draw.titles import match_names, match_titles, origin_of, stakes
from tournaments.competition.fixtures.selectors import Knockout, knockout_of
from tournaments.competition.results.recent import recent_state
from tournaments.competition.results.rows import TableRow
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Entrant, Tournament


class MatchSlot(NamedTuple):
    """One slot in a bracket match: the entrant who fills it, or else where they will come from."""

    source: Source
    entrant: int | None
    # The entrant's, or else where they will come from.
    name: str
    seed: int | None = None
    score: int | None = None
    won: bool = False
    gone: bool = False
    team: str = ""


class MatchDetail(NamedTuple):
    """A bracket match prepared for display."""

    match: Match
    title: str
    stakes: str
    # waiting, playing, played, walkover or needless.
    state: str
    table: TableRow | None
    berths: Sequence[MatchSlot]


class BracketDetail:
    """A tournament's knockout bracket, which can be sliced into lists of `MatchDetail`.

    Before the knockout is drawn, it has only the shape forecast for the current entrants.
    """

    def __init__(self, tournament: Tournament) -> None:
        self._state = recent_state(tournament)
        stage = self._state.stages[-1]
        self.problem = ""
        self.drawn = bool(stage.rounds or (stage.listed_beforehand and stage.previous and stage.previous.rounds))
        self.matches: Sequence[Match] = stage.stage.bracket if self.drawn else ()
        if stage.plan.knockout and not self.drawn:
            outlines, self.problem = Schedule(tournament).forecast()
            self.matches = () if self.problem else stage.plan.bracket(outlines[-1].field, tournament.table_sizes)
        known = self.drawn and stage.plan.knockout
        seeded, self._match_states, __ = knockout_of(stage) if known else Knockout(OpenBracket((), ()), ())
        self._seeds = {entrant: seed for seed, entrant in enumerate(seeded.seeds, 1)}
        self._group_places, self._undecided = stage.group_places, seeded.undecided
        self._tables = {table.match: table for round in stage.rounds for table in round.tables}
        self.rounds = match_titles(self.matches)
        self._titles = match_names(self.matches)

    def __len__(self) -> int:
        return len(self.matches)

    def __getitem__(self, numbers: slice) -> list[MatchDetail]:
        return [self.see(match) for match in self.matches[numbers]]

    def see(self, match: Match) -> MatchDetail:
        """Return the `MatchDetail` for one match."""
        match_state, table = self._match_states[match.number] if self.drawn else None, self._tables.get(match.number)
        state = (
            "needless"
            if match_state and match_state.skipped
            else "walkover"
            if match_state and match_state.played
            else "waiting"
        )
        if table:
            state = "played" if table.settled else "playing"
        berths = [self._berth(source, index, match_state, table) for index, source in enumerate(match.sources)]
        return MatchDetail(match, self._titles[match.number], stakes(match, self.matches), state, table, berths)

    def decides_title(self, seen: MatchDetail) -> bool:
        """Whether this match's winner is the champion: it is the final, or the rematch if that is needed."""
        *__, last = (each for each in self.matches if each.kind in ("final", "rematch"))
        if self.drawn and self._match_states[last.number].skipped:
            return seen.match.kind == "final"
        return seen.match == last

    def _berth(self, source: Source, index: int, match_state: MatchState | None, table: TableRow | None) -> MatchSlot:
        entrant = match_state.entrants[index] if match_state else None
        if match_state is None or entrant is None:
            return MatchSlot(source, None, self._origin(source), source.place + 1 if source.match is None else None)
        scores = dict(zip(table.result.entrants, table.result.scores, strict=True)) if table else {}
        gone = entrant in match_state.played.gone if match_state.played else entrant not in self._state.present
        name, status, *_ = entry = self._state.entries[entrant]
        gone = gone or status == Entrant.Status.DISQUALIFIED
        return MatchSlot(
            source,
            entrant,
            name,
            self._seeds.get(entrant),
            scores.get(entrant),
            entrant in match_state.winners,
            gone,
            entry.team,
        )

    def _origin(self, source: Source) -> str:
        if self.drawn and (
            source.place not in self._undecided if source.match is None else self._match_states[source.match].order
        ):
            return _("Nobody")
        return origin_of(source, self.matches, self._titles, self._group_places)
