"""The people in an email's To line."""

import csv
import re
from typing import Final

from tournaments.common.names import EMAIL
from tournaments.exchange.parsers.grids import Row

_FIELD: Final = re.compile(r"(?im)^ *(?:to|cc|bcc|do|dw|udw|إلى|نسخة) *: *")
_TWO_ON_A_LINE: Final = re.compile(
    r"@[^\s<>]{1,255}> *[,;،؛][^\n<]{0,300}<[^\s<>]{1,64}@|@[\w.-]{1,255} *[,;] [^\n<]{1,300}<\S{1,64}@"
)


def is_to_line(text: str) -> bool:
    """Return whether a text lists people as a mail program does, several to a line."""
    return "@" in text and bool(_FIELD.match(text.lstrip()) or _TWO_ON_A_LINE.search(text[:5000]))


def recipients(text: str) -> list[Row]:
    """Return a row of name and email for each person. Either may be empty.

    >>> [each.cells for each in recipients('To: "Kos, Ala" <a@example.org>, Sam\\nBell <s@example.org>')]
    [['Kos, Ala', 'a@example.org'], ['Sam Bell', 's@example.org']]
    """
    text = _FIELD.sub("", text).replace("،", ",").replace("؛", ";")
    # Outlook parts people with semicolons, and then leaves a name's comma unquoted.
    separator = ";" if re.search(r"@[\w.-]{1,255}>? *;", text) else ","
    rows, unfinished, lines = [], "", text.rstrip().splitlines()
    for number, line in enumerate(lines, 1):
        *whole, last = next(csv.reader([unfinished + line], delimiter=separator, skipinitialspace=True)) or [""]
        # A long line is folded at any space, even one within a name.
        folded = bool(whole and last.strip() and "@" not in last and number < len(lines))
        unfinished = f'"{last}" ' if folded else ""
        for cell in filter(str.strip, whole if folded else [*whole, last]):
            address = EMAIL.search(cell[:500].rpartition("<")[2])
            name = EMAIL.sub("", cell[:500]).strip(" '\"<>()[]").removesuffix("mailto:").strip(" '\"<[")
            rows.append(Row(number, [name, address[0] if address else ""]))
    return rows
