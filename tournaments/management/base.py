from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.errors import Refused


class Command(BaseCommand):
    """Fails with a message, never a traceback."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except Refused as error:
            raise CommandError(error) from None
        except DatabaseError as error:
            raise CommandError(f"The database refused: {error}") from None

    def prepare(self) -> None:
        pass

    def report(self, progress: str) -> None:
        self.stderr.write(progress, style_func=str)


class DatabaseCommand(Command):
    # Whether it makes sense as the first thing ever run.
    starts_a_database = False

    def prepare(self) -> None:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if executor.loader.applied_migrations:
            raise Refused("The database is from an older Trickbook. Run `serve` or `migrate` to update it.")
        if not self.starts_a_database:
            raise Refused(f"There is no Trickbook data in {settings.DATA_FOLDER}. Is TRICKBOOK_DATA right?")
        call_command("migrate", verbosity=0)
