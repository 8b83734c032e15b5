from zlib import crc32

from django.db import connection


def one_at_a_time(name: str) -> None:
    """Until the transaction ends, for something that has no row to lock. SQLite has only one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])
