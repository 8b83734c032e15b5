"""Telling when the database's disk is full."""

import errno
import resource
import shutil
import sqlite3
import tempfile
from pathlib import Path
from typing import Final

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection, transaction

from tournaments.config import data

# Enough for a few moves and their journal.
SPARE_BYTES: Final = 1 << 20
_SYSTEM_CODES: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
# SQLite reports a quota, or a limit on the size of files, as a failed write.
_SQLITE_CODES: Final = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_READONLY)
_POSTGRESQL_CODE: Final = "53100"


def is_full(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, says that a disk takes no more."""
    return error is not None and (
        getattr(error, "errno", None) in _SYSTEM_CODES
        or getattr(error, "sqlite_errorcode", None) in _SQLITE_CODES
        or getattr(error, "sqlstate", None) == _POSTGRESQL_CODE
        or is_full(error.__cause__ or error.__context__)
    )


def has_room(folder: Path, size: int) -> bool:
    """Whether `size` more bytes would leave some to spare."""
    try:
        # Free space says nothing of quotas, or of a disk that has gone read-only.
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"x")
    except OSError:
        return False
    return shutil.disk_usage(folder).free >= size + SPARE_BYTES


def database_can_grow() -> bool:
    """Return whether the database has room to store more."""
    if connection.vendor == "postgresql":
        return bool(cache.get_or_set("postgresql-can-grow", _postgresql_can_grow, 2))
    largest_file, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    needed = (settings.DATA_FOLDER / data.DATABASE).stat().st_size + SPARE_BYTES
    return has_room(settings.DATA_FOLDER, 0) and (largest_file == resource.RLIM_INFINITY or needed <= largest_file)


def _postgresql_can_grow() -> bool:
    """Return whether PostgreSQL has room, by trying a write and rolling it back.

    Its disk may be on another machine, so there is no other way to know.
    """
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TEMPORARY TABLE room AS SELECT 1")
            transaction.set_rollback(True)
    except DatabaseError as error:
        return not is_full(error)
    return True
