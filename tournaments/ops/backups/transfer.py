"""Copies every row between the site's PostgreSQL database and an SQLite file with the same migrations."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, Final

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from games.lookups import stored_fields

_FILE: Final = "file"
_BATCH: Final = 2000
# `migrate` fills their tables in each database, and no row of ours refers to them.
_MADE_BY_MIGRATE: Final = ("auth", "contenttypes")


def to_file(path: Path) -> None:
    """Copy every row into an SQLite file, as of one moment and without blocking anyone."""
    with _opened(path), transaction.atomic(), transaction.atomic(_FILE), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        _copy("default", _FILE)


def from_file(path: Path) -> None:
    """Replace every row of the database with those of an SQLite file, in one transaction."""
    tables = [connection.ops.quote_name(model._meta.db_table) for model in _models()]
    with _opened(path), transaction.atomic(), connection.cursor() as cursor:
        # Triggers refuse to empty the logs.
        for statement in (
            *(f"ALTER TABLE {table} DISABLE TRIGGER USER" for table in tables),
            f"TRUNCATE {', '.join(tables)}",
            *(f"ALTER TABLE {table} ENABLE TRIGGER USER" for table in tables),
        ):
            cursor.execute(statement)
        _copy(_FILE, "default")
        for statement in (*connection.ops.sequence_reset_sql(no_style(), _models()), f"ANALYZE {', '.join(tables)}"):
            cursor.execute(statement)


def _models() -> list[type[Model]]:
    """Every installed model, so that a new app is backed up without being listed."""
    return [each for each in apps.get_models(include_auto_created=True) if each._meta.app_label not in _MADE_BY_MIGRATE]


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    settings: Any = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[_FILE] = connections.configure_settings(settings)["default"]
    try:
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE], connections.settings[_FILE]


def _copy(source: str, target: str) -> None:
    """Copy every model's rows from one database alias to another.

    It uses plain SQL, because `bulk_create` would stamp the rows with new times.
    """
    into = connections[target]
    for model in _models():
        fields = stored_fields(model)
        table, *columns = map(into.ops.quote_name, [model._meta.db_table, *(str(each.column) for each in fields)])
        insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(fields))})"
        stored = model._base_manager.using(source).order_by("pk").values_list(*(each.attname for each in fields))
        rows = (
            [field.get_db_prep_save(value, into) for field, value in zip(fields, row, strict=True)]
            for row in stored.iterator(_BATCH)
        )
        with into.cursor() as cursor:
            while batch := list(islice(rows, _BATCH)):
                cursor.executemany(insert, batch)
