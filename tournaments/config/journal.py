"""Signal handlers that keep SQLite on a rollback journal, whatever its version.

A write-ahead log (WAL) keeps erased text, and most versions can corrupt one that several processes share.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from django import db
from django.db.backends.base.base import BaseDatabaseWrapper


def use_rollback_journal(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Takes a file out of WAL mode, with all that its log holds."""
    if connection.vendor == "sqlite":
        # That fails while another program has the file open in WAL mode, and then a later connection does it.
        with suppress(db.OperationalError), connection.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=TRUNCATE")


def empty_wal(**_: Any) -> None:
    """Checkpoint and empty SQLite's write-ahead log, if there is one.

    It runs after each request, for as long as another program keeps the file in WAL mode.
    """
    connection = db.connection
    if connection.vendor == "sqlite" and Path(f"{connection.settings_dict['NAME']}-wal").exists():
        with suppress(db.OperationalError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
