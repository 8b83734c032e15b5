"""Base classes for the management commands."""

import sqlite3
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from tournaments.common.errors import Refused
from tournaments.config import disk
from tournaments.ops import upgrading
from tournaments.ops.backups import scratch
from tournaments.ops.backups import services as backups_services


def data_place() -> str:
    """Describe where the data is kept, for messages: the data folder, or the PostgreSQL database."""
    if connection.vendor == "sqlite":
        return str(settings.DATA_FOLDER)
    return f"the PostgreSQL database {connection.settings_dict['NAME']}"


class Command(BaseCommand):
    """A base command that reports refusals and database errors as a message, never a traceback."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            scratch.remove_abandoned(settings.DATA_FOLDER)
            self.prepare()
            return super().execute(*args, **options)
        except Refused as error:
            raise CommandError(error) from None
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if disk.is_full(error):
                raise CommandError(f"The disk is full or cannot be written to ({error}). Free some space.") from None
            raise CommandError(f"The database refused: {error}") from None

    def prepare(self) -> None:
        """Do any checks needed before the command runs. Subclasses override this."""

    def report(self, progress: str) -> None:
        """Write a progress message to standard error."""
        self.stderr.write(progress, style_func=str)

    def upgrade(self) -> None:
        """Apply any pending migrations, first backing up an older SQLite database."""

        def keep_a_copy() -> None:
            if connection.vendor == "sqlite":
                self.report(f"Updating the database. The old one is kept as {backups_services.keep_a_copy('upgrade')}")

        upgrading.update(before=keep_a_copy)


class DatabaseCommand(Command):
    """A base command that needs an up-to-date database."""

    # Whether it makes sense as the first thing ever run.
    starts_a_database = False

    def prepare(self) -> None:
        state = upgrading.state()
        if state == "old":
            raise Refused("The database is from an older Trickbook. Run `serve` or `upgrade` to update it.")
        if state == "empty" and not self.starts_a_database:
            raise Refused(f"There is no Trickbook data in {data_place()}. Are TRICKBOOK_DATA and DATABASE_URL right?")
        if state == "empty":
            upgrading.update()
