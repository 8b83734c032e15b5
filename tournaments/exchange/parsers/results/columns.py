"""A sheet's header, and what each column holds, judged by its heading and its cells."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from tournaments.exchange.parsers.grids import Grid, Row
from tournaments.exchange.parsers.headings import Header, find_header, is_about, role_of, rows_below, words_in
from tournaments.exchange.parsers.results.dates import is_date
from tournaments.exchange.parsers.results.scores import is_absent, number_in
from tournaments.exchange.parsers.series import Heading, read_heading

_SAMPLE_ROWS: Final = 1000
_TIMESTAMP: Final = {
    " ".join(words_in(each))
    for each in "timestamp, date time, datetime, evening, night, sygnatura czasowa, termin, wieczór, الطابع الزمني, "
    "طابع زمني, السهرة".split(",")
}


class Holds(Enum):
    NOTHING = auto()
    NUMBERS = auto()
    DATES = auto()
    TEXT = auto()


class Column(NamedTuple):
    """One column of a sheet: its heading, and a sample of its cells."""

    at: int
    title: str
    heading: Heading
    holds: Holds
    cells: Sequence[str]

    @property
    def may_hold_names(self) -> bool:
        return self.holds in (Holds.TEXT, Holds.NOTHING)

    @property
    def may_hold_numbers(self) -> bool:
        return self.holds in (Holds.NUMBERS, Holds.NOTHING)

    @property
    def is_timestamp(self) -> bool:
        return " ".join(words_in(self.title[:80])) in _TIMESTAMP


def known_headings(cells: Sequence[str]) -> int:
    """Count the cells of a row that are known headings. A single cell is a title, whatever it says."""
    return sum(map(_is_known, cells[:100])) if cells[1:] else 0


def _is_known(cell: str) -> bool:
    if not any(map(str.isalpha, cell[:80])):
        return False
    return bool(role_of(cell) or read_heading(cell).role or is_about(cell, "round") or is_about(cell, "table"))


def find_headings(grid: Grid) -> Row | None:
    """Return the row near the top that reads most like headings, or None if the first full row is data."""
    plain = find_header(grid, ("date", "game", "name", "first", "last", "score"))
    if plain and {"date", "game", "score"} < plain.columns.keys():
        return plain.row
    best, most, widest = None, 0, 0
    for row in grid.rows[:30]:
        cells = [cell for cell in row.cells if cell]
        numbers = [number for cell in cells if (number := number_in(cell)) is not None and not cell[-1].isalpha()]
        known = known_headings(cells)
        # Places may be headed 1, 2, 3.
        counts = known and numbers[1:] and numbers == [*range(1, len(numbers) + 1)]
        if (numbers and not counts) or any(map(is_date, cells[:20])):
            # "Club night, 15 March 2024" is a title.
            widest = max(widest, len(cells) if numbers or cells[2:] else 0)
        elif cells[1:] and len(cells) + 2 * known > most and (len(cells) > widest or known > 1):
            best, most = row, len(cells) + 2 * known
    if best and not known_headings(best.cells) and not widest:
        # In a file of nothing but names, a name does not come again if it is a heading.
        below = {cell for row in grid.rows[:200] if row.line > best.line for cell in row.cells if cell}
        return best if below.isdisjoint(best.cells) else None
    return best


def columns_of(grid: Grid, header: Row | None) -> list[Column]:
    """Describe each of a sheet's columns."""
    step = len(grid.rows) // _SAMPLE_ROWS + 1
    rows = rows_below(grid._replace(rows=[*grid.rows[:100], *grid.rows[100::step]]), header and Header(header, {}))
    # A row of one cell is a title between the games.
    rows = [row for row in rows if len(row.cells) - row.cells.count("") > 1] or rows
    width = max(len(row.cells) for row in [*rows, header or grid.rows[0]])
    found = []
    for at in range(width):
        title, cells = header.cell(at) if header else "", [row.cell(at) for row in rows]
        found.append(Column(at, title, read_heading(title), _holds(cells), cells))
    return found


def _holds(cells: Sequence[str]) -> Holds:
    filled = [cell for cell in cells if not is_absent(cell)][:40]
    if not filled:
        return Holds.NOTHING
    if 2 * sum(number_in(cell) is None and is_date(cell) for cell in filled) >= len(filled):
        return Holds.DATES
    # A mistyped score still begins like one.
    numbers = sum(number_in(cell) is not None or cell.lstrip("-−+")[:1].isdecimal() for cell in filled)
    return Holds.NUMBERS if 2 * numbers >= len(filled) else Holds.TEXT
