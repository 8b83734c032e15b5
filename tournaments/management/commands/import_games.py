"""The `import_games` command, which stores a file of game records in a club."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from tournaments.common.address import absolute
from tournaments.exchange.records.services import import_games
from tournaments.management.arguments import club_called
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Stores a file of records as a club's unrated games, and prints each new game's link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a .json or .jsonl file")
        parser.add_argument("--club", required=True, metavar="SLUG")

    def handle(self, **options: Any) -> None:
        club = club_called(options["club"])
        with options["file"].open("rb") as file:
            imported = import_games(club=club, file=file, report=self.report)
        for table in imported.added:
            self.stdout.write(absolute(table.get_absolute_url()))
        self.stdout.write(imported.summary)
