"""A knockout's bracket prepared for display, with names, seeds and scores."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.competition.draw.bracket import Match, Source
from tournaments.competition.draw.knockout import MatchState
from tournaments.competition.formats.descriptions import match_names, match_titles, stakes
from tournaments.competition.results.rows import TableRow
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Entrant, Tournament

_DUEL_PLACES = (gettext_noop("Winner: {match}"), gettext_noop("Loser: {match}"))
_PLACES = (
    gettext_noop("1st: {match}"),
    gettext_noop("2nd: {match}"),
    gettext_noop("3rd: {match}"),
    gettext_noop("4th: {match}"),
    gettext_noop("5th: {match}"),
    gettext_noop("6th: {match}"),
)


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
        self._state = TournamentState.of(tournament)
        stage = self._state.stages[-1]
        self.problem = ""
        self.drawn = bool(stage.rounds)
        self.matches: Sequence[Match] = stage.stage.bracket if self.drawn else ()
        if stage.plan.knockout and not self.drawn:
            outlines, self.problem = Schedule(tournament).forecast()
            self.matches = () if self.problem else stage.plan.bracket(outlines[-1].field, tournament.table_sizes)
        self._match_states = stage.match_states
        self._seeds = {entrant: seed for seed, entrant in enumerate(stage.group_of, 1)}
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
            state = "played" if table.finished else "playing"
        berths = [self._berth(source, index, match_state, table) for index, source in enumerate(match.sources)]
        return MatchDetail(match, self._titles[match.number], stakes(match, self.matches), state, table, berths)

    def _berth(self, source: Source, index: int, match_state: MatchState | None, table: TableRow | None) -> MatchSlot:
        entrant = match_state.entrants[index] if match_state else None
        if match_state is None or entrant is None:
            return MatchSlot(source, None, self._origin(source), source.place + 1 if source.match is None else None)
        scores = dict(zip(table.result.entrants, table.result.scores, strict=True)) if table else {}
        gone = entrant in match_state.played.gone if match_state.played else entrant not in self._state.present
        name, status, *_ = self._state.entries[entrant]
        gone = gone or status == Entrant.Status.DISQUALIFIED
        return MatchSlot(
            source, entrant, name, self._seeds.get(entrant), scores.get(entrant), entrant in match_state.winners, gone
        )

    def _origin(self, source: Source) -> str:
        if source.match is None:
            return _("Seed {number}").format(number=source.place + 1)
        if self.drawn and self._match_states[source.match].order:
            return _("Nobody")
        places = _DUEL_PLACES if len(self.matches[source.match].sources) == 2 else _PLACES
        return _(places[source.place]).format(match=self._titles[source.match])
