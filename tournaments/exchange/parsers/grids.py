"""A file's cells as text, whatever its format."""

import csv
import io
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import IO, Final, NamedTuple

import orjson

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.exchange.parsers import workbook
from tournaments.exchange.parsers.encodings import decode
from tournaments.exchange.parsers.faults import Where, bad_file

_SWOLLEN: Final = gettext_noop(
    "The workbook unpacks to far more than its rows could need. Copy just its cells to a new one."
)
# Room for a title and a header.
_MOST_ROWS: Final = limits.SHEET_ROWS + 1
_SEPARATORS: Final = "\t;,|،؛"


class Row(NamedTuple):
    """A row's line number and its cells as text."""

    line: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def filled(self) -> Iterator[tuple[int, str]]:
        """Yield each cell that is not empty, with its column. Most are, where each member has a column."""
        return compress(enumerate(self.cells), self.cells)


class Grid(NamedTuple):
    """The rows of one sheet of a workbook, or of a text file."""

    # The sheet's name. A text file has none.
    title: str
    # Without the empty ones.
    rows: Sequence[Row]
    # The file itself, unless it was a workbook.
    text: str = ""
    encoding: str = ""
    # The names of all the workbook's sheets that are not empty.
    siblings: Sequence[str] = ()

    @property
    def name(self) -> str:
        """The sheet's name, if the workbook has several."""
        return self.title if self.siblings[1:] else ""

    def check_width(self, row: Row, header: Row | None) -> None:
        """Raise ValueError if a row of a text file has filled cells beyond the header's last column."""
        if self.text and header and any(row.cells[len(header.cells) :]):
            raise ValueError(
                _("it has more cells than the header. Put a value with a separator in it in quotation marks")
            )

    def where(self, row: Row) -> Where:
        return Where(self.name, row.line)


def read_grids(data: bytes, recognized: Callable[[Sequence[str]], int], encoding: str | None) -> list[Grid]:
    """Return a grid for each non-empty sheet of a workbook, or one for a text file.

    `recognized` counts the known headings in a row, which is how a text file's separator is chosen.
    """
    if len(data) > limits.SHEET_BYTES:
        raise bad_file(too_large())
    is_workbook = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    grids = _workbook(data) if is_workbook else [_text(*decode(data, encoding), recognized)]
    if not any(grid.rows for grid in grids):
        raise bad_file(_("The file is empty."))
    return [grid for grid in grids if grid.rows]


def read_file(file: IO[bytes]) -> bytes:
    """Read an upload up to one byte past the size limit, which is enough to tell that it is too large."""
    return file.read(limits.SHEET_BYTES + 1)


def too_large() -> str:
    """Return the error message for a file that is over the size limit."""
    return _("The file is over {size} MB. Split it into smaller ones.").format(size=limits.SHEET_BYTES >> 20)


def _too_long() -> Refused:
    return bad_file(
        ngettext(
            "The file has more than {count:,} row. Split it into smaller ones.",
            "The file has more than {count:,} rows. Split it into smaller ones.",
            limits.SHEET_ROWS,
        ).format(count=limits.SHEET_ROWS)
    )


def _unclosed(line: int) -> Refused:
    return bad_file(_("Line {line} cannot be read: a quotation mark is never closed.").format(line=line))


def _text(text: str, encoding: str, recognized: Callable[[Sequence[str]], int]) -> Grid:
    if "\0" in text:
        before = text.partition("\0")[0]
        raise bad_file(_("Line {line} has a character that is not text.").format(line=before.count("\n") + 1))

    def parse(separator: str, strict: bool = False) -> Iterable[tuple[int, list[str]]]:
        reader, line = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True), 1
        try:
            for cells in reader:
                if strict and reader.line_num - line > 50:
                    raise _unclosed(line)
                yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            if strict:
                raise bad_file(
                    _(
                        "Line {line} cannot be read: a cell is far too long, or a quotation mark is never closed."
                    ).format(line=line)
                ) from None

    def fit(separator: str) -> tuple[int, int]:
        top = [cells for __, cells in islice(parse(separator), 40)]
        header, split = max(top, key=recognized, default=[]), sum(len(cells) > 1 for cells in top)
        # Under a header of one cell, a comma is part of a name.
        return recognized(header), -split if recognized(header) and len(header) == 1 and separator != "\t" else split

    rows = _rows(parse(max(_SEPARATORS, key=fit), strict=True))
    if rows and "\n" in rows[-1].cells[-1] and text.count('"') % 2:
        raise _unclosed(rows[-1].line)
    return Grid("", rows, text, encoding)


def _rows(lines: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    most = limits.SHEET_COLUMNS
    filled = (Row(line, [*map(str.strip, cells[:most])]) for line, cells in lines if any(cells))
    rows = list(islice((row for row in filled if any(row.cells)), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        raise _too_long()
    return rows


def _workbook(data: bytes) -> list[Grid]:
    damaged = bad_file(_("The workbook is damaged, or has a password. Save it again as XLSX, ODS or CSV."))
    try:
        if (
            data.startswith(b"PK")
            and sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.UNPACKED_BYTES
        ):
            raise bad_file(_(_SWOLLEN))
        # Empty rows between the others do not count against the limit, within reason.
        command = [sys.executable, "-P", workbook.__file__, str(3 * _MOST_ROWS), str(limits.SHEET_COLUMNS)]
        done = subprocess.run(command, input=data, capture_output=True, timeout=30)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, UnicodeError):
        raise damaged from None
    except subprocess.TimeoutExpired:
        raise bad_file(_(_SWOLLEN)) from None
    if done.returncode:
        causes = {workbook.UNREADABLE: damaged, workbook.TOO_MANY_ROWS: _too_long()}
        raise causes.get(done.returncode, bad_file(_(_SWOLLEN)))
    sheets = [(name, _rows(enumerate(rows, 1))) for name, rows in orjson.loads(done.stdout)]
    if sum(len(rows) for __, rows in sheets) > _MOST_ROWS + len(sheets) - 1:
        raise _too_long()
    names = [name for name, rows in sheets if rows]
    return [Grid(name, rows, siblings=names) for name, rows in sheets]
