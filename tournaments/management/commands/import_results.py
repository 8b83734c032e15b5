"""The `import_results` command, which stores past games' final scores from a spreadsheet."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import orjson
from django.core.management import CommandParser

from tournaments.clubs.members.services import by_name
from tournaments.common.names import name_key
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.results.dates import ORDERS
from tournaments.exchange.parsers.results.options import LAYOUTS, PAIRINGS, RANKINGS, ROLES, ZEROS, Options
from tournaments.exchange.past_results.services import PastImported, find_layouts, import_results
from tournaments.management.arguments import add_pool, club_called
from tournaments.management.base import DatabaseCommand
from tournaments.management.importers import (
    add_import_options,
    content_of,
    naming_the_option,
    remarks,
    without_collecting,
)
from tournaments.models import Club


class Command(DatabaseCommand):
    help = "Stores past games' final scores or places, from a spreadsheet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV, XLSX or ODS file")
        add_pool(parser)
        parser.add_argument("--layout", choices=LAYOUTS, help="how it holds its games. Default: as the file shows")
        add_import_options(parser, "date,,name,score", ROLES)
        parser.add_argument("--rank-by", choices=RANKINGS, help="which score wins, or that the numbers are places")
        parser.add_argument("--pairing", choices=PAIRINGS, help="which of four are partners, where no column says")
        parser.add_argument("--zero", choices=ZEROS, help="what 0 means in a player's column")
        parser.add_argument("--date-order", choices=ORDERS, help="which comes first, where the file does not show")
        parser.add_argument("--date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="for a file with none")
        parser.add_argument(
            "--json", action="store_true", help="print the games as stored, each with its sides best first"
        )

    def handle(self, **options: Any) -> None:
        club, given = club_called(options["club"]), Options.of(options)
        with naming_the_option(), without_collecting():
            layouts = find_layouts(club=club, data=content_of(options["file"]), options=given)
            imported = import_results(
                club=club, layouts=layouts, options=given, answers=Answers.of(options), dry_run=options["dry_run"]
            )
        self.report(remarks(layouts, options, imported.notes, imported.near))
        summary = "Dry run: nothing was stored. " * options["dry_run"] + imported.summary
        if options["json"]:
            self.stdout.write(orjson.dumps(_as_stored(club, imported)).decode())
            self.report(summary)
        else:
            self.stdout.write(summary)


def _as_stored(club: Club, imported: PastImported) -> list[dict[str, Any]]:
    """Return every game of the file, with the name of the member that each of its names stands for."""
    members = by_name(club)

    @cache
    def stored(name: str) -> str:
        member = imported.players.get(name) or members.get(name_key(imported.near.meant(name)))
        return member.name if member else name

    return [{"date": game.day, "sides": [[*map(stored, side.names)] for side in game.sides]} for game in imported.games]
