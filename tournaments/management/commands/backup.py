"""The `backup` command, which copies the site's data to one file."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.db import connection

from tournaments.management.base import DatabaseCommand, data_place
from tournaments.ops import upgrading
from tournaments.ops.backups import services as backups_services


class Command(DatabaseCommand):
    help = "Writes a consistent copy of everything to one file. The site can go on serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="or with --keep, a folder")
        parser.add_argument("--keep", type=int, metavar="N", help="name it for today, and keep only the newest N days")

    def prepare(self) -> None:
        # An SQLite file is copied as it is, whatever its age.
        if connection.vendor != "sqlite" or upgrading.state() == "empty":
            super().prepare()

    def handle(self, **options: Any) -> None:
        path = options["file"]
        if options["keep"] is None:
            backups_services.back_up(path)
        else:
            path = backups_services.back_up_daily(path, options["keep"])
        self.report(f"Backed up {data_place()} to {path}. Keep it private: it holds emails and hands.")
