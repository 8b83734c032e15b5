"""Private folders for unfinished copies of the database, which must not outlive the command that made them."""

import fcntl
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from tournaments.config import data

_PREFIX: Final = "scratch-trickbook-"


@contextmanager
def file_in(parent: Path) -> Iterator[Path]:
    """Yield the path for a copy, in a private temporary folder inside `parent`. Abandoned ones are removed first."""
    remove_abandoned(parent)
    # The lock tells `remove_abandoned` that a scratch folder here is in use. It ends with the process.
    with data.locked(parent, fcntl.LOCK_SH), tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent) as folder:
        yield Path(folder, data.DATABASE)


def remove_abandoned(parent: Path) -> None:
    """Removes what `kill -9` or a power cut has left, unless a command is at work in this folder now."""
    with suppress(OSError), data.locked(parent, fcntl.LOCK_EX | fcntl.LOCK_NB):
        # The first release gave them shorter names.
        older = [copy.parent for copy in parent.glob(f"scratch-????????/{data.DATABASE}")]
        for folder in (*parent.glob(f"{_PREFIX}*"), *older):
            shutil.rmtree(folder, ignore_errors=True)
