"""The `import_players` command, which adds the people of a roster to a club."""

import sys
from pathlib import Path
from typing import Any

import orjson
from django.core.management import CommandParser

from tournaments.common.errors import Refused
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.layout import FileOptions
from tournaments.exchange.parsers.roster import ROLES
from tournaments.exchange.parsers.roster_layout import find_layout
from tournaments.exchange.rosters.services import import_roster, pairs_in
from tournaments.management.arguments import club_called, tournament_called
from tournaments.management.base import DatabaseCommand
from tournaments.management.importers import (
    add_import_options,
    content_of,
    naming_the_option,
    remarks,
    without_collecting,
)


class Command(DatabaseCommand):
    help = "Adds the people of a roster to a club."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV, XLSX or ODS file, or a list of names")
        parser.add_argument("--club", required=True, metavar="SLUG")
        parser.add_argument("--tournament", metavar="ID", help="also enter them in this one, paired and seeded")
        add_import_options(parser, ",last,first,email", ROLES)
        parser.add_argument(
            "--new-email", action="append", metavar="ADDRESS", help="its row is the member of that name, not a namesake"
        )
        parser.add_argument("--json", action="store_true", help="print each person's name and email")

    def handle(self, **options: Any) -> None:
        club = club_called(options["club"])
        tournament = tournament_called(options["tournament"]) if options["tournament"] else None
        if tournament and tournament.club != club:
            raise Refused("That tournament is another club’s.")
        with naming_the_option(), without_collecting():
            roster = import_roster(
                club=club,
                layout=find_layout(content_of(options["file"]), FileOptions.of(options), pairs_in(tournament)),
                tournament=tournament,
                answers=Answers.of(options),
                new_emails=options["new_email"] or (),
                dry_run=options["dry_run"],
            )
        self.report(remarks(roster.layouts, options, roster.notes, roster.near))
        summary = "Dry run: nothing was stored. " * options["dry_run"] + roster.summary
        if options["json"]:
            rows = [{"name": each.person.name, "email": each.person.email} for each in roster.matches]
            sys.stdout.buffer.write(orjson.dumps(rows, option=orjson.OPT_APPEND_NEWLINE))
            self.report(summary)
        else:
            lines = [f"{'new' if each.new else 'member':7}{each.player.name}" for each in roster.matches]
            self.stdout.write("\n".join([*lines, summary]))
