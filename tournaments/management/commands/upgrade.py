"""The `upgrade` command, which migrates the database without serving."""

from typing import Any

from tournaments.management import base


class Command(base.Command):
    help = "Brings the database up to date with this version, as `serve` does, without serving."

    def handle(self, **options: Any) -> None:
        self.upgrade()
