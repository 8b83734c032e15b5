"""The data folder: the database, the secret, the task queue and the running server's addresses."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

DATABASE = "trickbook.sqlite3"
SECRET = "secret"
QUEUE = "queue"
PULSES = "pulses"


def data_folder() -> Path:
    return Path(os.environ.get("TRICKBOOK_DATA") or user_data_path("trickbook")).expanduser().resolve()


def prepare() -> None:
    """Creates whatever is missing, for its owner's eyes only."""
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / QUEUE).mkdir(mode=0o700, exist_ok=True)
    if not (folder / DATABASE).exists():
        (folder / DATABASE).touch(mode=0o600)
    if not (folder / SECRET).exists():
        # Linked into place, so that two first starts agree on one whole secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as file, suppress(FileExistsError):
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.link(file.name, folder / SECRET)


def read(path: Path) -> str:
    """Empty if the file is not there yet."""
    try:
        return path.read_text()
    except OSError:
        return ""
