"""The `restore` command, which loads a backup into the site's database."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from tournaments.management import base
from tournaments.ops import launcher
from tournaments.ops.backups import services as backups_services


class Command(base.Command):
    help = "Puts a backup into this site's database, SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the data here, keeping a copy of it")

    def handle(self, **options: Any) -> None:
        with launcher.sole_use_of_data():
            kept = backups_services.restore(options["file"], options["overwrite"])
        replaced = f" The data that it replaced is in {kept}" if kept else ""
        self.report(f"Restored {options['file']} into {base.data_place()}.{replaced}")
