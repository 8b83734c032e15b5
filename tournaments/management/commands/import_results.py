from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from tournaments.errors import Refused
from tournaments.management.arguments import add_pool, club_called, content_of
from tournaments.management.base import DatabaseCommand
from tournaments.reading.dates import ORDERS
from tournaments.services.past import import_results


class Command(DatabaseCommand):
    help = "Stores past games' final scores, from rows of date, game, player and score."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV, XLSX or ODS file")
        add_pool(parser)
        parser.add_argument("--date-order", choices=ORDERS, help="which comes first, where the file does not show")
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and store nothing")

    def handle(self, **options: Any) -> None:
        settings = {name: options[name] for name in ("game", "partners", "date_order", "dry_run")}
        try:
            imported = import_results(club=club_called(options["club"]), data=content_of(options["file"]), **settings)
        except Refused as error:
            if error.code == "ambiguous_dates":
                raise Refused(f"{error} Add --date-order dmy, mdy or ymd: day, month or year first.") from None
            raise
        self.stdout.write("Dry run: nothing was stored. " * options["dry_run"] + imported.summary)
