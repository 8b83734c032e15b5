"""The data that the first release stored, and what it showed of it. Every person and secret in it is invented."""

import json
import lzma
from pathlib import Path

FOLDER = Path(__file__).parent / "c309024"


def unpack(name, path):
    path.write_bytes(lzma.decompress((FOLDER / f"{name}.xz").read_bytes()))
    return path


def unpack_data_folder(data):
    """Fill a data folder as the release left it, with no migration applied since."""
    data.mkdir(exist_ok=True)
    unpack("trickbook.sqlite3", data / "trickbook.sqlite3")
    (data / "secret").write_text(read_club()["secret"])
    return data


def read_club():
    """Read the tournaments' keys, and the passwords, tokens and links."""
    return json.loads((FOLDER / "club.json").read_text(encoding="utf-8"))


def read_expected():
    """Read the release's answers to API requests."""
    return json.loads(lzma.decompress((FOLDER / "expected.json.xz").read_bytes()))
