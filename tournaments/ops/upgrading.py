"""Bringing the database up to date with this version."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.common.errors import Refused

_MIGRATING = 0x7721C6B0


def state() -> str:
    """Return whether the database is `empty`, `old` or `current`. Refuse one from a newer version."""
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if any(key[0] in ("games", "tournaments") for key in applied.keys() - executor.loader.graph.nodes.keys()):
        raise Refused("The data is from a newer Trickbook. Install that version, or a later one.")
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return "current"
    return "old" if applied else "empty"


def update(before: Callable[[], None] = lambda: None) -> None:
    """Apply any pending migrations, first calling `before` if there is older data to change."""
    with _one_machine_at_a_time():
        found = state()
        if found == "old":
            before()
        if found != "current":
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATING])
