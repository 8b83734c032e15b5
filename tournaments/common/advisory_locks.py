"""Named PostgreSQL advisory locks, for things that have no row to lock."""

from zlib import crc32

from django.db import connection


def advisory_lock(name: str) -> None:
    """Take a named lock until the transaction ends, for something that has no row to lock.

    It does nothing on SQLite, which has only one writer anyway.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])
