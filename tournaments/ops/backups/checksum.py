"""Notices a backup that was cut short or damaged. SQLite's own check sees neither a short last page nor changed text.

The checksum is kept in two fields of the header that SQLite leaves to applications (sqlite.org/fileformat.html)."""

import sqlite3
import zlib
from pathlib import Path
from typing import IO, Final

_HEADER_BYTES: Final = 100
_PAGE_SIZE: Final = slice(16, 18)
_CHANGE_COUNTER: Final = slice(24, 28)
_PAGE_COUNT: Final = slice(28, 32)
# The user version holds the checksum, and the application id holds the change counter that it was made at.
_CHECKSUM: Final = slice(60, 64)
_CHECKED_AT: Final = slice(68, 72)


def add(path: Path) -> None:
    """Write a checksum of the file's pages into its SQLite header."""
    with path.open("rb+") as file:
        header = bytearray(file.read(_HEADER_BYTES))
        header[_CHECKSUM], header[_CHECKED_AT] = _of_the_rest(file), header[_CHANGE_COUNTER]
        file.seek(0)
        file.write(header)


def verify(path: Path) -> None:
    """Raise `sqlite3.DatabaseError` if the file is not a database, is cut short, or fails its checksum.

    A file with no checksum, or one that SQLite has written to since, is checked only for its length.
    """
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
        if not header.startswith(b"SQLite format 3\0"):
            raise sqlite3.DatabaseError("file is not a database")
        page_size = int.from_bytes(header[_PAGE_SIZE])
        # A page size of 65,536 is written as 1.
        length = int.from_bytes(header[_PAGE_COUNT]) * (65_536 if page_size == 1 else page_size)
        if path.stat().st_size < max(length, _HEADER_BYTES):
            raise sqlite3.DatabaseError("its end is missing")
        if header[_CHECKED_AT] == header[_CHANGE_COUNTER] and header[_CHECKSUM] != _of_the_rest(file):
            raise sqlite3.DatabaseError("it has been damaged since it was made")


def _of_the_rest(file: IO[bytes]) -> bytes:
    checksum = 0
    while piece := file.read(1 << 20):
        checksum = zlib.crc32(piece, checksum)
    return checksum.to_bytes(4)
