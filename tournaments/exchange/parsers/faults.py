"""The errors that refuse an uploaded file or ask about it, and a collector for its bad rows."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Final, NamedTuple

from engine.translation import gettext as _
from engine.translation import ngettext
from games.escaping import escape_controls
from tournaments.common.errors import Refused

_MOST_IN_A_MESSAGE: Final = 1000
_MOST_OF_A_KIND: Final = 5


class Where(NamedTuple):
    """The sheet and line of a row in an uploaded file."""

    # Empty unless the workbook has several.
    sheet: str
    line: int

    def __str__(self) -> str:
        if self.sheet:
            return _("Sheet {sheet}, line {line}").format(sheet=self.sheet, line=self.line)
        return _("Line {line}").format(line=self.line)

    @property
    def reference(self) -> str:
        """A phrase that points to this row from another row's message, such as "see line 7"."""
        if self.sheet:
            return _("see sheet {sheet}, line {line}").format(sheet=self.sheet, line=self.line)
        return _("see line {line}").format(line=self.line)


def bad_file(cause: str) -> Refused:
    """Return the error that refuses a whole file for this cause."""
    return Refused(cause, code="bad_file", field="file")


def first_few(found: Iterable[tuple[Where, str]]) -> list[str]:
    """Return the first few notes of one kind, each with its line, and say whether there are more."""
    notes = [escape_controls(f"{where}: {note}.") for where, note in islice(found, _MOST_OF_A_KIND + 1)]
    if len(notes) > _MOST_OF_A_KIND:
        notes[-2:] = [" ".join((notes[-2], _("There are more like it.")))]
    return notes


class Choice(NamedTuple):
    """One answer to a question: the value to give its option, and what that means."""

    value: str
    title: str


class Question(Refused):
    """The refusal of a file that could be read in several ways. Giving `option` answers it."""

    def __init__(self, message: str, choices: Sequence[Choice], *, code: str, option: str) -> None:
        super().__init__(message, code=code, field=option)
        self.option, self.choices = option, choices


class BadRows(Refused):
    """The error that refuses a file and lists its bad rows."""

    def __init__(self, rows: list[str]) -> None:
        lines = [
            _("Nothing was imported. Rows to put right: {rows:,}.").format(rows=len(rows)),
            *rows[:_MOST_IN_A_MESSAGE],
        ]
        if more := len(rows[_MOST_IN_A_MESSAGE:]):
            lines.append(ngettext("…and {count:,} more.", "…and {count:,} more.", more).format(count=more))
        super().__init__("\n".join(lines), code="bad_rows", field="file")
        self.rows = rows


class RowErrors:
    """Collects every bad row, so that one attempt shows them all."""

    def __init__(self) -> None:
        self._found: list[tuple[int, str]] = []

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, where: Where, cause: object) -> None:
        self._found.append((where.line, escape_controls(f"{where}: {str(cause).rstrip('.')}.")))

    @contextmanager
    def at(self, where: Where) -> Iterator[None]:
        """Record a ValueError or Refused raised in the block as an error in this row, and carry on."""
        try:
            yield
        except (ValueError, Refused) as error:
            self.add(where, error)

    def raise_any(self) -> None:
        """Raise BadRows if any errors were recorded."""
        if self._found:
            raise BadRows([text for _, text in sorted(self._found, key=lambda each: each[0])])
