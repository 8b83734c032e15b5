"""Standings as CSV, XLSX and JSON."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

import orjson

from engine.translation import gettext as _
from tournaments.competition.results.rows import EntrantRow, RoundRow
from tournaments.competition.results.selectors import figures_of
from tournaments.competition.results.state import TournamentState
from tournaments.exchange.exports.spreadsheets import Cell, Report, render

COLUMNS: Final = (
    *("rank", "name", "points", "score", "games", "above_mean", "wins", "opponents_points"),
    *("stage", "reached", "status", "match_score"),
)


def standings_report(state: TournamentState, stage: int | None = None) -> Report:
    columns = (*COLUMNS, *team_column(state))
    return Report("Standings", columns, _rows(state, stage, columns))


def team_column(state: TournamentState) -> tuple[str, ...]:
    """Return the heading of the last column, which a report has only if some pair has a team name."""
    return ("team",) if any(entry.team for entry in state.entries.values()) else ()


def _rows(state: TournamentState, stage: int | None, columns: Sequence[str]) -> Iterator[Sequence[Cell]]:
    for row in named(figures_of(state, stage), state.entries):
        yield [row[name] for name in columns]


def export_standings(state: TournamentState, format: str, stage: int | None = None) -> Iterator[bytes]:
    """Yield the standings as a CSV, XLSX or JSON file. The JSON also has ids, and each round's tables."""
    report = standings_report(state, stage)
    if format == "json":
        fields = (*report.columns, "entrant", "players")
        rows = [{name: row[name] for name in fields} for row in named(figures_of(state, stage), state.entries)]
        yield orjson.dumps(_document(state, rows), option=orjson.OPT_APPEND_NEWLINE)
    else:
        yield from render(report, format)


def named(figures: Sequence[dict[str, Any]], entries: dict[int, EntrantRow]) -> list[dict[str, Any]]:
    """Return the rows of standings with each entrant's name, team name and players' ids added.

    A published edition may lack a column that was added later, which becomes None. It may also have an entrant who
    never played and was later removed, who is called "Someone".
    """
    blank: dict[str, Any] = {**dict.fromkeys(COLUMNS), "name": _("Someone"), "team": "", "players": []}
    names = {
        entrant: {"name": entry.name, "team": entry.team, "players": entry.players}
        for entrant, entry in entries.items()
    }
    return [{**blank, **row, **names.get(row["entrant"], {})} for row in figures]


def _document(state: TournamentState, rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
    tournament = state.tournament
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "game": tournament.game,
        "final": tournament.published_at is not None and state.complete,
        "standings": rows,
        "rounds": [_round(state, stage.stage.number, round) for stage in state.stages for round in stage.rounds],
    }


def _round(state: TournamentState, stage: int, round: RoundRow) -> dict[str, Any]:
    def names(entrants: Sequence[int | None]) -> list[str]:
        return [state.entries[entrant].name if entrant else "Bot" for entrant in entrants]

    tables = [
        {
            "id": table.id,
            "number": table.number,
            "entrants": names(table.result.entrants),
            "entrant_ids": table.result.entrants,
            "scores": table.result.scores,
            "deals": table.result.deals,
            "finished": table.finished,
            "totals_only": table.totals_only,
            "forfeited": names([*table.result.forfeited]),
            "forfeited_ids": [*table.result.forfeited],
        }
        for table in round.tables
    ]
    found = {
        "id": round.id,
        "number": round.number,
        "stage": stage,
        "tables": tables,
        "sitting_out": names(round.sitting_out),
        "sitting_out_ids": round.sitting_out,
    }
    if round.fixtures:
        found["fixtures"] = [
            {
                "id": each.id,
                "entrants": names(each.entrants),
                "entrant_ids": each.entrants,
                "forfeited": names(each.gone),
                "forfeited_ids": each.gone,
                "walkover": each.walkover,
            }
            for each in round.fixtures
        ]
    return found
