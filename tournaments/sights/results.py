"""A tournament's results and standings, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.rules import side_scores
from tournaments.models import Round, Seat, Tournament
from tournaments.standings.ranking import RoundResult, Standing, TableResult, rank


class TableLine(NamedTuple):
    key: str
    number: int
    entrants: Sequence[int]
    # So far, if the table is still playing.
    scores: Sequence[int]
    finished: bool
    deals: int

    @property
    def counts(self) -> bool:
        return self.finished and self.deals > 0


class RoundLine(NamedTuple):
    number: int
    tables: list[TableLine]
    sitting_out: list[int]


@dataclass(frozen=True)
class Standings:
    tournament: Tournament
    names: dict[int, str]
    rounds: Sequence[RoundLine]
    rows: Sequence[Standing]

    def movement(self) -> dict[int, int]:
        """Places gained since the round before the latest one with a result."""
        decided = [round for round in self.rounds if any(table.counts for table in round.tables)]
        if len(decided) < 2:
            return {}
        before = {row.entrant: row.rank for row in _rank(self.names, self.rounds[: decided[-1].number - 1])}
        return {row.entrant: before[row.entrant] - row.rank for row in self.rows}


def rounds_of(tournament: Tournament) -> list[RoundLine]:
    """The rounds that have started."""
    started = tournament.rounds.started().values_list("pk", "number")
    rounds = {pk: RoundLine(number, [], []) for pk, number in started}
    seated: defaultdict[int, dict[int, None]] = defaultdict(dict)
    for table, entrant in Seat.objects.filter(table__round__in=rounds).values_list("table", "entrant"):
        seated[table][entrant] = None
    for pk, round, key, number, totals, finished_at, deals in tournament.tables.filter(round__in=rounds).values_list(
        "pk", "round", "key", "number", "game__totals", "game__finished_at", "game__deals_finished"
    ):
        scores = side_scores(totals, tournament.partners)
        rounds[round].tables.append(TableLine(key, number, list(seated[pk]), scores, bool(finished_at), deals))
    for round, entrant in Round.sitting_out.through.objects.filter(round__in=rounds).values_list("round", "entrant"):
        rounds[round].sitting_out.append(entrant)
    return list(rounds.values())


def standings_of(tournament: Tournament) -> Standings:
    rounds = rounds_of(tournament)
    entrants = tournament.entrants.order_by("player__name_key").values_list("pk", "player__name", "partner__name")
    names = {pk: f"{name} / {partner}" if partner else name for pk, name, partner in entrants}
    return Standings(tournament, names, rounds, _rank(names, rounds))


def _rank(names: dict[int, str], rounds: Sequence[RoundLine]) -> list[Standing]:
    return rank(names, [_result(round) for round in rounds])


def _result(round: RoundLine) -> RoundResult:
    """A table ended before any deal had finished counts as sat out."""
    void = [entrant for table in round.tables if table.finished and not table.deals for entrant in table.entrants]
    return RoundResult(
        tables=[TableResult(table.entrants, table.scores) for table in round.tables if table.counts],
        excused=round.sitting_out + void,
        playing=[entrant for table in round.tables if not table.finished for entrant in table.entrants],
    )
