"""The `import_players` command, which adds the people of a roster to a club."""

import sys
from argparse import BooleanOptionalAction
from pathlib import Path
from typing import Any

import orjson
from django.core.management import CommandParser

from tournaments.common.errors import Refused
from tournaments.exchange.parsers.roster import ROLES, find_layout, read_people, read_roles
from tournaments.exchange.rosters.services import import_roster
from tournaments.management.arguments import add_encoding, club_called, content_of, naming_the_option, tournament_called
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Adds the people of a roster to a club."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV, XLSX or ODS file, or a list of names")
        parser.add_argument("--club", required=True, metavar="SLUG")
        parser.add_argument("--tournament", metavar="ID", help="also enter them in this one, paired and seeded")
        parser.add_argument(
            "--columns", help=f"which is which, like ,last,first,email. Each is empty or: {', '.join(ROLES)}"
        )
        parser.add_argument("--header", action=BooleanOptionalAction, help="whether it has a header row")
        add_encoding(parser)
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and store nothing")
        parser.add_argument("--json", action="store_true", help="print each person's name and email")

    def handle(self, **options: Any) -> None:
        club = club_called(options["club"])
        tournament = tournament_called(options["tournament"]) if options["tournament"] else None
        if tournament and tournament.club != club:
            raise Refused("That tournament is another club’s.")
        with naming_the_option():
            data, roles = content_of(options["file"]), read_roles(options["columns"])
            people = read_people(
                find_layout(
                    data, roles, options["header"], options["encoding"], tournament.partners if tournament else None
                )
            )
        roster = import_roster(club=club, people=people, tournament=tournament, dry_run=options["dry_run"])
        summary = "Dry run: nothing was stored. " * options["dry_run"] + roster.summary
        if options["json"]:
            rows = [{"name": each.person.name, "email": each.person.email} for each in roster.matches]
            sys.stdout.buffer.write(orjson.dumps(rows, option=orjson.OPT_APPEND_NEWLINE))
            self.report(summary)
        else:
            lines = [f"{'new' if each.new else 'member':7}{each.player.name}" for each in roster.matches]
            self.stdout.write("\n".join([*lines, summary]))
