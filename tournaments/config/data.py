"""The data folder: the database, the secret, the task queue and the running server's addresses."""

import fcntl
import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from tournaments.common.errors import Refused

DATABASE = "trickbook.sqlite3"
SECRET = "secret"
QUEUE = "queue"
PULSES = "pulses"
# Present once the site has run on PostgreSQL.
MOVED = "moved-to-postgresql"


def data_folder() -> Path:
    return Path(os.environ.get("TRICKBOOK_DATA") or user_data_path("trickbook")).expanduser().resolve()


def prepare() -> None:
    """Create whatever is missing of the data folder, queue, database file and secret, readable only by their owner."""
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / QUEUE).mkdir(mode=0o700, exist_ok=True)
    if not (folder / DATABASE).exists():
        (folder / DATABASE).touch(mode=0o600)
    if not (os.environ.get("TRICKBOOK_SECRET") or _has_secret(folder)):
        # Locked, so that two first starts agree on one secret.
        with locked(folder, fcntl.LOCK_EX):
            if not _has_secret(folder):
                _make_secret(folder)


def require_not_moved() -> None:
    """Refuses to use the SQLite file of a site that has moved to PostgreSQL."""
    if (marker := data_folder() / MOVED).exists() and not os.environ.get("DATABASE_URL"):
        raise Refused(
            "This site’s data is in PostgreSQL, but DATABASE_URL is not set. Set it, and try again. To go back to "
            f"SQLite, restore a backup with --overwrite; or delete {marker} to use the old file as it was left."
        )


@contextmanager
def locked(folder: Path, operation: int) -> Iterator[None]:
    """Holds `flock` on a folder, which needs no room on its disk."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, operation)
        yield
    finally:
        os.close(descriptor)


def _has_secret(folder: Path) -> bool:
    try:
        # A crash can leave a new file empty, or full of zeros.
        return bool((folder / SECRET).read_text().replace("\0", "").strip())
    except FileNotFoundError:
        return False
    except UnicodeError:
        raise Refused(f"{folder / SECRET} is damaged. Delete it; organizers then have to sign in again.") from None


def _make_secret(folder: Path) -> None:
    was_empty = (folder / SECRET).exists()
    with tempfile.TemporaryDirectory(dir=folder) as drafts:
        (draft := Path(drafts, SECRET)).touch(0o600)
        with draft.open("w") as file:
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(folder / SECRET)
    if was_empty:
        print(f"{folder / SECRET} was empty, so a new one was made. Organizers have to sign in again.", file=sys.stderr)


def read(path: Path) -> str:
    """Return a file's text, or an empty string if it is not there yet or cannot be read."""
    try:
        return path.read_text()
    except OSError:
        return ""
