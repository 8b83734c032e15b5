"""The `export` command, which writes out a tournament's, season's or club's data."""

from typing import Any

from django.core.management import CommandParser

from tournaments.clubs.members.services import token_in
from tournaments.common.errors import Refused
from tournaments.common.numbers import whole_number
from tournaments.competition.results.state import TournamentState
from tournaments.exchange.exports.archive import archive
from tournaments.exchange.exports.club import members_report, season_report
from tournaments.exchange.exports.spreadsheets import render
from tournaments.exchange.exports.tournament import export
from tournaments.management.arguments import add_output, club_called, format_in, tournament_called, write
from tournaments.management.base import DatabaseCommand
from tournaments.models import Season


class Command(DatabaseCommand):
    help = "Exports a tournament's results, sheets or whole workbook; a season's table; or a club's members or archive."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=("results", "sheets", "tournament", "season", "members", "club"))
        parser.add_argument("id", help="the tournament's or season's id or link, or the club's slug")
        add_output(parser)

    def handle(self, **options: Any) -> None:
        what, id = options["what"], options["id"]
        only = {"tournament": "xlsx", "club": "zip"}.get(what)
        if only and options["format"] not in (None, only):
            raise Refused(f"A whole {what} comes as {only} only.")
        format = only or format_in(options)
        match what:
            case "club":
                chunks = archive(club_called(id))
            case "members":
                chunks = render(members_report(club_called(id)), format)
            case "season":
                chunks = render(season_report(_season(token_in(id))), format)
            case _:
                chunks = export(TournamentState.of(tournament_called(id)), what, format)
        write(chunks, options["output"], format)


def _season(id: str) -> Season:
    season = Season.objects.filter(pk=pk).first() if (pk := whole_number(id)) else None
    if season is None:
        raise Refused(f"There is no season {id}.")
    return season
