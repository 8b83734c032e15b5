"""The `standings` command, which exports a tournament's standings."""

from typing import Any

from django.core.management import CommandParser

from tournaments.competition.results.state import TournamentState
from tournaments.exchange.exports.standings import export_standings
from tournaments.management.arguments import add_output, format_in, tournament_called, write
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Exports a tournament's standings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", help="the tournament's id, or its link")
        add_output(parser)

    def handle(self, **options: Any) -> None:
        format = format_in(options)
        write(export_standings(TournamentState.of(tournament_called(options["id"])), format), options["output"], format)
