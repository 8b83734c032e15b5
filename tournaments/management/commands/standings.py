import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from tournaments.errors import Refused
from tournaments.files.standings import CONTENT_TYPES, export_standings
from tournaments.management.base import DatabaseCommand
from tournaments.models import Tournament
from tournaments.services.members import token_in
from tournaments.sights.course import Course


class Command(DatabaseCommand):
    help = "Exports a tournament's standings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", help="the tournament's id, or its link")
        parser.add_argument("--format", choices=CONTENT_TYPES, help="default: the output's extension, or csv")
        parser.add_argument("--output", type=Path, help="default: standard output")

    def handle(self, **options: Any) -> None:
        wanted, output = token_in(options["id"]), options["output"]
        is_id = wanted.isdecimal() and len(wanted) < 16
        tournament = Tournament.objects.filter(**{"pk" if is_id else "key": wanted}).first()
        if tournament is None:
            raise Refused(f"There is no tournament {wanted}.")
        extension = output.suffix.lower().removeprefix(".") if output else ""
        format = options["format"] or (extension if extension in CONTENT_TYPES else "csv")
        if format == "xlsx" and not output and sys.stdout.isatty():
            raise Refused("A workbook cannot be shown in a terminal. Add --output FILE.")
        content = export_standings(Course.of(tournament), format)
        if output:
            output.write_bytes(content)
        else:
            sys.stdout.buffer.write(content)
