"""Reads files of game records. A file holds one record, laid out in any way, or one record a line."""

import io
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Final

import orjson

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext
from games.records.checking import Record, check_record
from games.records.errors import BadRecord

MAX_FILE_BYTES: Final = 50 * 1024 * 1024
TOO_LARGE: Final = gettext_noop("The file is over 50 MB: split it into smaller ones")
# The longest legal game is under 30 KB. Parsed JSON takes many times its size in memory.
MAX_RECORD_CHARS: Final = 1_000_000


def read_records(file: IO[bytes]) -> Iterator[tuple[int, Record | BadRecord]]:
    """Yield each record's line number, with the checked Record or the BadRecord that says what is wrong.

    Raises BadRecord if the file as a whole cannot be read.
    """
    text = _decode(file.read(MAX_FILE_BYTES + 1))
    lines = (pair for pair in enumerate(io.StringIO(text, newline=None), 1) if not pair[1].isspace())
    head = list(islice(lines, 3))
    if not head:
        raise BadRecord(_("The file is empty"))
    # Text that is not JSON as a whole is one record a line if any early line looks like a record.
    if len(head) == 1 or (any(_is_record(line) for __, line in head) and not _is_json(text)):
        for number, line in chain(head, lines):
            yield number, _judge(line, number)
    else:
        yield head[0][0], _judge(text, 1)


def _decode(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise BadRecord(_(TOO_LARGE))
    try:
        # Joining files leaves each one's byte-order mark at the start of a line.
        return data.decode(json.detect_encoding(data)).replace("\n\ufeff", "\n")
    except UnicodeDecodeError as error:
        raise BadRecord(
            _("The file is not Unicode text (byte {number}): save it as UTF-8").format(number=error.start + 1)
        ) from None


def _is_record(line: str) -> bool:
    return line.startswith("{") and line.rstrip().endswith("}")


def _is_json(text: str) -> bool:
    try:
        return len(text) <= MAX_RECORD_CHARS and orjson.loads(text) is not None
    except orjson.JSONDecodeError:
        return False


def _judge(text: str, first_line: int) -> Record | BadRecord:
    if len(text) > MAX_RECORD_CHARS:
        return BadRecord(
            ngettext(
                "One record cannot be over {count:,} character",
                "One record cannot be over {count:,} characters",
                MAX_RECORD_CHARS,
            ).format(count=MAX_RECORD_CHARS)
        )
    try:
        return check_record(orjson.loads(text.rstrip()))
    except orjson.JSONDecodeError as error:
        fault = (
            gettext_noop(
                "Not valid JSON at line {line}, column {column}: {cause}. For several records, write one a line"
            )
            if "after document" in error.msg
            else gettext_noop("Not valid JSON at line {line}, column {column}: {cause}")
        )
        return BadRecord(_(fault).format(line=first_line + error.lineno - 1, column=error.colno, cause=error.msg))
    except BadRecord as error:
        return error
