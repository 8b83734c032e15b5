"""The `import_results` command, which stores past games' final scores from a spreadsheet."""

from datetime import date
from pathlib import Path
from typing import Any

import orjson
from django.core.management import CommandParser

from tournaments.exchange.parsers.dates import ORDERS
from tournaments.exchange.past_results.services import import_results
from tournaments.management.arguments import add_encoding, add_pool, club_called, content_of, naming_the_option
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Stores past games' final scores, from rows of date, game, player and score."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV, XLSX or ODS file")
        add_pool(parser)
        parser.add_argument("--date-order", choices=ORDERS, help="which comes first, where the file does not show")
        parser.add_argument(
            "--date", type=date.fromisoformat, dest="day", metavar="YYYY-MM-DD", help="for a file with none"
        )
        add_encoding(parser)
        parser.add_argument(
            "--json", action="store_true", help="print the games as read, each with its sides best first"
        )
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and store nothing")

    def handle(self, **options: Any) -> None:
        settings = {name: options[name] for name in ("game", "partners", "date_order", "day", "encoding", "dry_run")}
        with naming_the_option():
            imported = import_results(club=club_called(options["club"]), data=content_of(options["file"]), **settings)
        summary = "Dry run: nothing was stored. " * options["dry_run"] + imported.summary
        if options["json"]:
            self.stdout.write(
                orjson.dumps([{"date": each.day, "sides": each.sides} for each in imported.games]).decode()
            )
            self.report(summary)
        else:
            self.stdout.write(summary)
