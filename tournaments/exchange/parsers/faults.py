from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from engine.words import say, say_count
from games.controls import escape_controls
from tournaments.common.errors import Refused

_MOST_IN_A_MESSAGE: Final = 1000


class Where(NamedTuple):
    # Empty unless the workbook has several.
    sheet: str
    line: int

    def __str__(self) -> str:
        if self.sheet:
            return say("Sheet {sheet}, line {line}", sheet=self.sheet, line=self.line)
        return say("Line {line}", line=self.line)

    @property
    def reference(self) -> str:
        if self.sheet:
            return say("see sheet {sheet}, line {line}", sheet=self.sheet, line=self.line)
        return say("see line {line}", line=self.line)


def bad_file(cause: str) -> Refused:
    return Refused(cause, code="bad_file", field="file")


class BadRows(Refused):
    def __init__(self, rows: list[str]) -> None:
        lines = [say("Nothing was imported. Rows to put right: {rows:,}.", rows=len(rows)), *rows[:_MOST_IN_A_MESSAGE]]
        if more := len(rows[_MOST_IN_A_MESSAGE:]):
            lines.append(say_count("…and {count:,} more.", "…and {count:,} more.", more))
        super().__init__("\n".join(lines), code="bad_rows", field="file")
        self.rows = rows


class Faults:
    """Collects every bad row, so that one attempt shows them all."""

    def __init__(self) -> None:
        self._found: list[tuple[int, str]] = []

    def add(self, where: Where, cause: object) -> None:
        self._found.append((where.line, escape_controls(f"{where}: {str(cause).rstrip('.')}.")))

    @contextmanager
    def at(self, where: Where) -> Iterator[None]:
        try:
            yield
        except (ValueError, Refused) as error:
            self.add(where, error)

    def raise_any(self) -> None:
        if self._found:
            raise BadRows([text for _, text in sorted(self._found, key=lambda each: each[0])])
