"""Standings as CSV, XLSX and JSON."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

import orjson

from engine.words import say
from tournaments.competition.results.rows import Entry, RoundLine
from tournaments.competition.results.selectors import figures_of
from tournaments.competition.results.state import Course
from tournaments.exchange.exports.spreadsheets import Cell, Report, render

COLUMNS: Final = (
    *("rank", "name", "points", "score", "games", "above_mean", "wins", "opponents_points"),
    *("stage", "reached", "status", "match_score"),
)


def standings_report(course: Course, stage: int | None = None) -> Report:
    return Report("Standings", COLUMNS, _rows(course, stage))


def _rows(course: Course, stage: int | None) -> Iterator[Sequence[Cell]]:
    for row in named(figures_of(course, stage), course.entries):
        yield [row[name] for name in COLUMNS]


def export_standings(course: Course, format: str, stage: int | None = None) -> Iterator[bytes]:
    """JSON also has each round's tables."""
    report = standings_report(course, stage)
    if format == "json":
        rows = [dict(zip(COLUMNS, row, strict=True)) for row in report.rows]
        yield orjson.dumps(_document(course, rows), option=orjson.OPT_APPEND_NEWLINE)
    else:
        yield from render(report, format)


def named(figures: Sequence[dict[str, Any]], entries: dict[int, Entry]) -> list[dict[str, Cell]]:
    """Adds names. An edition may lack a later column, or have an entrant who never played and was later removed."""
    someone = say("Someone")
    blank = dict.fromkeys(COLUMNS)
    return [
        {**blank, **row, "name": entry.name if (entry := entries.get(row["entrant"])) else someone} for row in figures
    ]


def _document(course: Course, rows: Sequence[dict[str, Cell]]) -> dict[str, Any]:
    tournament = course.tournament
    return {
        "name": tournament.name,
        "game": tournament.game,
        "final": tournament.published_at is not None and course.complete,
        "standings": rows,
        "rounds": [_round(course, stage.stage.number, round) for stage in course.stages for round in stage.rounds],
    }


def _round(course: Course, stage: int, round: RoundLine) -> dict[str, Any]:
    def names(entrants: Sequence[int | None]) -> list[str]:
        return [course.entries[entrant].name if entrant else "Bot" for entrant in entrants]

    tables = [
        {
            "number": table.number,
            "entrants": names(table.result.entrants),
            "scores": table.result.scores,
            "deals": table.result.deals,
            "finished": table.finished,
            "totals_only": table.totals_only,
            "forfeited": names([*table.result.forfeited]),
        }
        for table in round.tables
    ]
    return {"number": round.number, "stage": stage, "tables": tables, "sitting_out": names(round.sitting_out)}
