"""Standings as CSV, XLSX and JSON."""

from typing import Any, Final

import orjson
from django.http import Http404, HttpResponseBase

from tournaments.files.downloads import download
from tournaments.files.spreadsheets import Cell, to_csv, to_xlsx
from tournaments.models import Tournament
from tournaments.sights.results import Standings, standings_of

CONTENT_TYPES: Final = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
COLUMNS: Final = ("rank", "name", "points", "score", "games", "above_mean", "wins", "opponents_points")


def export_standings(standings: Standings, format: str) -> bytes:
    if format == "json":
        return orjson.dumps(_document(standings), option=orjson.OPT_APPEND_NEWLINE)
    rows = [list(row.values()) for row in plain_rows(standings)]
    return to_csv(COLUMNS, rows) if format == "csv" else to_xlsx("Standings", COLUMNS, rows)


def download_standings(tournament: Tournament, format: str) -> HttpResponseBase:
    if format not in CONTENT_TYPES:
        raise Http404(f"Standings come as {', '.join(CONTENT_TYPES)}.")
    content = export_standings(standings_of(tournament), format)
    return download(content, CONTENT_TYPES[format], f"{tournament.name} standings", format)


def plain_rows(standings: Standings) -> list[dict[str, Cell]]:
    return [
        {
            "rank": row.rank,
            "name": standings.names[row.entrant],
            "points": float(row.points),
            "score": row.score,
            "games": row.games,
            "above_mean": float(row.above_mean),
            "wins": row.wins,
            "opponents_points": float(row.opponents_points),
        }
        for row in standings.rows
    ]


def _document(standings: Standings) -> dict[str, Any]:
    tournament, names = standings.tournament, standings.names
    return {
        "name": tournament.name,
        "game": tournament.game,
        "final": tournament.published_at is not None,
        "standings": plain_rows(standings),
        "rounds": [
            {
                "number": round.number,
                "tables": [
                    {
                        "number": table.number,
                        "entrants": [names[entrant] for entrant in table.entrants],
                        "scores": table.scores,
                        "deals": table.deals,
                        "finished": table.finished,
                    }
                    for table in round.tables
                ],
                "sitting_out": [names[entrant] for entrant in round.sitting_out],
            }
            for round in standings.rounds
        ],
    }
