"""A backup is an SQLite file with the site's secret in one more table, whichever database the site runs on."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from tournaments.errors import Refused
from tournaments.site import data, schema, transfer

_SECRET: Final = "backup_secret"
_PEOPLES_DATA: Final = {"tournaments_account", "tournaments_club", "games_game"}


def back_up(path: Path) -> None:
    """The file appears whole or not at all."""
    if path.is_file() and path.stat().st_size and not _is_backup(path):
        raise Refused(f"{path} is not a Trickbook backup, so it was not replaced. Choose another name.")
    # First to the local disk: SQLite's writers may be waiting, and the destination may be slow.
    with _scratch() as copy:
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
        _deliver(copy, path)


def keep_a_copy(reason: str) -> Path:
    back_up(path := _kept_as(reason))
    return path


def restore(path: Path, overwrite: bool) -> Path | None:
    """Gives the place where any data that it replaced has been kept."""
    _require_nobody_connected()
    occupied = _holds_data()
    if occupied and not overwrite:
        place = settings.DATA_FOLDER if connection.vendor == "sqlite" else "The database"
        raise Refused(f"{place} already holds data. Restore into an empty one, or add --overwrite.")
    with _scratch() as copy:
        with path.open("rb") as source, copy.open("wb") as target:
            shutil.copyfileobj(source, target)
        secret = _unpack(copy, path) or settings.SECRET_KEY
        _migrate(copy)
        if connection.vendor == "sqlite":
            kept = _replace_file(copy, occupied)
        else:
            schema.update()
            kept = keep_a_copy("restore") if occupied else None
            transfer.from_file(copy)
        copy.write_text(secret)
        _deliver(copy, settings.DATA_FOLDER / data.SECRET)
    return kept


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
    """Checks it, and takes out the secret. A copy of the database file itself will do, and has none."""
    if any(each.is_file() and each.stat().st_size for each in (Path(f"{path}-wal"), Path(f"{path}-journal"))):
        raise Refused(
            f"{path} has unfinished changes in a file beside it. Run `backup` on its folder, and restore that."
        )
    try:
        with _opened(copy) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            database.execute("SELECT count(*) FROM django_migrations, games_event WHERE 0")
            if not _is_backup(copy):
                return ""
            (secret,) = database.execute(f"SELECT secret FROM {_SECRET}").fetchone()
            database.execute(f"DROP TABLE {_SECRET}")
    except sqlite3.DatabaseError as error:
        raise Refused(f"{path} is not a whole Trickbook backup: {error}. Nothing was changed.") from None
    return str(secret)


def _replace_file(copy: Path, occupied: bool) -> Path | None:
    database = settings.DATA_FOLDER / data.DATABASE
    companions = [Path(f"{database}-{suffix}") for suffix in ("wal", "shm", "journal")]
    try:
        kept = keep_a_copy("restore") if occupied else None
    except (DatabaseError, sqlite3.DatabaseError):
        # It is damaged, so it is kept as it is.
        kept = _kept_as("restore")
        for old in filter(Path.exists, (database, *companions)):
            _deliver(old, Path(f"{kept}{old.name.removeprefix(data.DATABASE)}"))
    connection.close()
    for old in companions:
        old.unlink(missing_ok=True)
    _deliver(copy, database)
    return kept


def _migrate(copy: Path) -> None:
    """In a process of its own, because migrations work on the default database."""
    environment = {**os.environ, "TRICKBOOK_DATA": str(copy.parent), "DATABASE_URL": ""}
    command = [sys.executable, "-m", "tournaments.site.cli", "upgrade"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True)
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
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=settings.DATA_FOLDER) as folder:
        yield Path(folder, data.DATABASE)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous=OFF")
        yield database


def _deliver(source: Path, path: Path) -> None:
    with source.open("rb") as original:
        if path.exists() and not path.is_file():
            # A pipe, such as /dev/stdout.
            with path.open("wb") as pipe:
                return shutil.copyfileobj(original, pipe)
        path = path.resolve()
        if not path.parent.is_dir():
            raise Refused(f"There is no folder {path.parent}.")
        with tempfile.TemporaryDirectory(prefix=".trickbook-", dir=path.parent) as folder:
            (draft := Path(folder, path.name)).touch(0o600)
            with draft.open("wb") as file:
                shutil.copyfileobj(original, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
