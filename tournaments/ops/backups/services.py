"""Backing up and restoring the site.

A backup is an SQLite file with the site's secret in one more table, whichever database the site runs on.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Final

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from tournaments.common.errors import Refused
from tournaments.config import data, disk
from tournaments.ops import upgrading
from tournaments.ops.backups import checksum, scratch, transfer

_SECRET: Final = "backup_secret"
_PEOPLES_DATA: Final = {"tournaments_account", "tournaments_club", "games_game"}


def back_up(path: Path) -> None:
    """Write a backup to this path. The file appears whole or not at all."""
    if path.is_file() and path.stat().st_size and not _is_backup(path):
        raise Refused(f"{path} is not a Trickbook backup, so it was not replaced. Choose another name.")
    if not path.resolve().parent.is_dir():
        raise Refused(f"There is no folder {path.resolve().parent}.")
    with scratch.file_in(_place_with_room(path)) as copy:
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            with _opened(copy) as target:
                connection.connection.backup(target)
        else:
            _migrate(copy)
            transfer.to_file(copy)
        with _opened(copy) as target:
            target.execute(f"CREATE TABLE {_SECRET} AS SELECT ? AS secret", [settings.SECRET_KEY])
            target.execute("PRAGMA journal_mode=DELETE")
        checksum.add(copy)
        if not _is_pipe(path) and copy.parents[1] == path.resolve().parent:
            return _move(copy, path)
        # From here on it has no name, so that not even `kill -9` can leave it behind.
        whole = copy.open("rb")
    with whole:
        _deliver(whole, path)


def back_up_daily(folder: Path, keep: int) -> Path:
    """Write today's backup into a folder, then delete all but the newest `keep` of its daily backups.

    Nothing is deleted unless the new one was written, nor any file with another kind of name.
    """
    if keep < 1:
        raise Refused("--keep must be at least 1.")
    if not folder.is_dir():
        raise Refused(f"There is no folder {folder}. With --keep, give a folder and not a file.")
    back_up(path := folder / f"trickbook-{timezone.now():%Y-%m-%d}.backup")
    # After a clock has been wrong, today's need not have the latest date.
    others = sorted(set(folder.glob("trickbook-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup")) - {path})
    for old in others[::-1][keep - 1 :]:
        old.unlink(missing_ok=True)
    return path


def _place_with_room(path: Path) -> Path:
    """Choose the folder in which to build a backup.

    The data folder is used if it has room, since SQLite's writers wait during the copy and the destination may be slow.
    """
    if connection.vendor == "sqlite":
        size = (settings.DATA_FOLDER / data.DATABASE).stat().st_size
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            (size,) = cursor.fetchone()
    if disk.has_room(settings.DATA_FOLDER, size):
        return Path(settings.DATA_FOLDER)
    return Path(tempfile.gettempdir()) if _is_pipe(path) else path.resolve().parent


def keep_a_copy(reason: str) -> Path:
    """Make a backup in the data folder's `backups/`, named for the time and the reason, and return its path."""
    back_up(path := _kept_as(reason))
    return path


def restore(path: Path, overwrite: bool) -> Path | None:
    """Restore a backup, and return the path where any data that it replaced has been kept."""
    if not overwrite:
        data.require_not_moved()
    _require_nobody_connected()
    occupied = _holds_data()
    if occupied and not overwrite:
        place = settings.DATA_FOLDER if connection.vendor == "sqlite" else "The database"
        raise Refused(f"{place} already holds data. Restore into an empty one, or add --overwrite.")
    with scratch.file_in(settings.DATA_FOLDER) as copy:
        with path.open("rb") as source, copy.open("wb") as target:
            shutil.copyfileobj(source, target)
        # Written now, so that a full disk stops the restore before anything is replaced.
        (secret := copy.with_name("restored-secret")).write_text(_unpack(copy, path) or settings.SECRET_KEY)
        _migrate(copy)
        if connection.vendor == "sqlite":
            kept = _replace_file(copy, occupied)
        else:
            upgrading.update()
            kept = keep_a_copy("restore") if occupied else None
            transfer.from_file(copy)
        _move(secret, settings.DATA_FOLDER / data.SECRET)
    note_which_database()
    return kept


def note_which_database() -> None:
    """Marks a data folder whose site is on PostgreSQL, so that a command without DATABASE_URL is refused."""
    if connection.vendor == "postgresql":
        (settings.DATA_FOLDER / data.MOVED).touch()
    else:
        (settings.DATA_FOLDER / data.MOVED).unlink(missing_ok=True)


def _require_nobody_connected() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity "
                "WHERE datname = current_database() AND usename IS NOT NULL AND pid <> pg_backend_pid()"
            )
            if cursor.fetchone()[0]:
                raise Refused("Something else is connected to this database. Stop `serve` on every machine first.")


def _holds_data() -> bool:
    try:
        with connection.cursor() as cursor:
            for table in _PEOPLES_DATA.intersection(connection.introspection.table_names()):
                cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
                if cursor.fetchone():
                    return True
    except DatabaseError:
        # A damaged file is the usual reason to restore.
        if connection.vendor == "sqlite":
            return True
        raise
    return False


def _unpack(copy: Path, path: Path) -> str:
    """Check the copy of a backup, then remove the secret from it and return that.

    A plain copy of the database file is accepted too. It has no secret, so the result is empty.
    """
    if any(each.is_file() and each.stat().st_size for each in (Path(f"{path}-wal"), Path(f"{path}-journal"))):
        raise Refused(
            f"{path} has unfinished changes in a file beside it. Run `backup` on its folder, and restore that."
        )
    try:
        checksum.verify(copy)
        with _opened(copy) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            database.execute("SELECT count(*) FROM django_migrations, games_event WHERE 0")
            if not _is_backup(copy):
                return ""
            (secret,) = database.execute(f"SELECT secret FROM {_SECRET}").fetchone()
            database.execute(f"DROP TABLE {_SECRET}")
            database.executescript("PRAGMA user_version=0; PRAGMA application_id=0")
    except sqlite3.DatabaseError as error:
        if disk.is_full(error):
            raise
        raise Refused(f"{path} is not a whole Trickbook backup: {error}. Nothing was changed.") from None
    return str(secret)


def _replace_file(copy: Path, occupied: bool) -> Path | None:
    database = settings.DATA_FOLDER / data.DATABASE
    companions = [Path(f"{database}-{suffix}") for suffix in ("wal", "shm", "journal")]
    try:
        kept = keep_a_copy("restore") if occupied else None
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if disk.is_full(error):
            raise
        # It is damaged, so it is kept as it is.
        kept = _kept_as("restore")
        for old in filter(Path.exists, (database, *companions)):
            with old.open("rb") as damaged:
                _deliver(damaged, Path(f"{kept}{old.name.removeprefix(data.DATABASE)}"))
    connection.close()
    for old in companions:
        old.unlink(missing_ok=True)
    _move(copy, database)
    return kept


def _migrate(copy: Path) -> None:
    """Migrate an SQLite file, in a process of its own because migrations work on the default database."""
    environment = {**os.environ, "TRICKBOOK_DATA": str(copy.parent), "DATABASE_URL": ""}
    command = [sys.executable, "-m", "tournaments.ops.cli", "upgrade"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise Refused(done.stderr.strip().splitlines()[-1].removeprefix("CommandError: "))


def _is_backup(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as database:
            return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [_SECRET]).fetchone())
    except sqlite3.DatabaseError:
        return False


def _kept_as(reason: str) -> Path:
    (folder := settings.DATA_FOLDER / "backups").mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y%m%d-%H%M%S.%f}-before-{reason}.sqlite3"


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous=OFF")
        yield database


def _is_pipe(path: Path) -> bool:
    """Return whether the path exists but is not a regular file, such as /dev/stdout."""
    return path.exists() and not path.is_file()


def _deliver(source: IO[bytes], path: Path) -> None:
    """Copies to any disk, where the file appears whole or not at all."""
    try:
        if _is_pipe(path):
            with path.open("wb") as pipe:
                return shutil.copyfileobj(source, pipe)
        with scratch.file_in(path.resolve().parent) as draft:
            with draft.open("wb") as file:
                shutil.copyfileobj(source, file)
            _move(draft, path)
    except OSError as error:
        if disk.is_full(error):
            raise Refused(f"{path} was not written: its disk is full or cannot be written to ({error}).") from None
        raise


def _move(draft: Path, path: Path) -> None:
    """Puts a finished file from a scratch folder in place, for its owner's eyes only."""
    if draft.parents[1] != path.resolve().parent:
        # The path is a link, perhaps to another disk.
        with draft.open("rb") as source:
            return _deliver(source, path)
    # A memory stick's file system may have no permissions to set.
    with suppress(PermissionError):
        draft.chmod(0o600)
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path.resolve())
