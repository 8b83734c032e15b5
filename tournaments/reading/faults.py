from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from tournaments.errors import Refused

_MOST_IN_A_MESSAGE: Final = 1000


class BadRows(Refused):
    def __init__(self, rows: list[str]) -> None:
        more = [f"…and {len(rows) - _MOST_IN_A_MESSAGE:,} more."] if rows[_MOST_IN_A_MESSAGE:] else []
        lines = [f"Nothing was imported. Rows to put right: {len(rows):,}.", *rows[:_MOST_IN_A_MESSAGE], *more]
        super().__init__("\n".join(lines), code="bad_rows", field="file")
        self.rows = rows


class Faults:
    """Collects every bad row, so that one attempt shows them all."""

    def __init__(self) -> None:
        self._found: list[tuple[int, str]] = []

    def add(self, where: str, cause: object) -> None:
        self._found.append((int(where.rpartition(" ")[2]), f"{where}: {str(cause).rstrip('.')}."))

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, Refused) as error:
            self.add(where, error)

    def raise_any(self) -> None:
        if self._found:
            raise BadRows([text for _, text in sorted(self._found, key=lambda each: each[0])])
