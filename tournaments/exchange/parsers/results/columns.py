"""A sheet's header, and what each column holds, judged by its heading and its cells."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import Final, NamedTuple

from tournaments.exchange.parsers.grids import Grid, Row
from tournaments.exchange.parsers.headings import Header, find_header, is_about, role_of, rows_below, words_in
from tournaments.exchange.parsers.results.dates import is_date
from tournaments.exchange.parsers.results.scores import is_absent, is_figure, number_in
from tournaments.exchange.parsers.series import Heading, read_heading

_SAMPLE_ROWS: Final = 1000
# What online forms call the time at which they were filled in.
_TIMESTAMP: Final = {
    " ".join(words_in(each))
    for each in "timestamp, start time, completion time, last modified time, submitted, submitted at, created, "
    "sygnatura czasowa, godzina rozpoczęcia, godzina ukończenia, "
    "الطابع الزمني, طابع زمني, وقت البدء, وقت الإكمال".split(",")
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


def with_one_header(grid: Grid) -> Grid:
    """Return a sheet with its header on one row, if it has two: merged cells, each over several headings."""
    for at, (top, bottom) in enumerate(pairwise(grid.rows[:10])):
        if bottom.line == top.line + 1 and _are_one_header(top, bottom):
            cells, over = [], ""
            for column in range(max(len(top.cells), len(bottom.cells))):
                over = top.cell(column) or (over if bottom.cell(column) else "")
                # Under "Players" or "Scores", the names are enough.
                names = _is_known(over) and bottom.cell(column) and not _is_known(bottom.cell(column))
                cells.append(bottom.cell(column) if names else f"{over} {bottom.cell(column)}".strip())
                over = over if bottom.cell(column) else ""
            return grid._replace(rows=[*grid.rows[:at], Row(bottom.line, cells), *grid.rows[at + 2 :]])
    return grid


def _are_one_header(top: Row, bottom: Row) -> bool:
    over, under = dict(top.filled()), dict(bottom.filled())
    if len(over) < 2 or under.keys() <= over.keys() or over.keys().isdisjoint(under):
        return False
    if any(
        is_figure(cell) or is_date(cell) or is_about(cell, "table") for cell in [*over.values(), *under.values()][:200]
    ):
        return False
    alone, starts = [cell for at, cell in over.items() if at not in under], [under[at] for at in over if at in under]
    # Either "Date" has nothing under it, or each merged cell begins the same headings again.
    return (
        any(map(_is_known, alone))
        or (len(starts) > 1 and len({*starts}) == 1)
        or (len(starts) > 2 and len({*starts[1:]}) == 1)
    )


def columns_of(grid: Grid, header: Row | None) -> list[Column]:
    """Describe each of a sheet's columns."""
    step = len(grid.rows) // _SAMPLE_ROWS + 1
    rows = rows_below(grid._replace(rows=[*grid.rows[:100], *grid.rows[100::step]]), header and Header(header, {}))
    # A row of one cell is a title between the games.
    rows = [row for row in rows if len(row.cells) - row.cells.count("") > 1] or rows
    width = max(len(row.cells) for row in [*rows, header or grid.rows[0]])
    found: list[Column] = []
    for at in range(width):
        title, cells = header.cell(at) if header else "", [row.cell(at) for row in rows]
        # "Date / Data" says one thing twice.
        title = title.partition(" / ")[0] if _is_known(title.partition(" / ")[0]) else title
        heading, holds = read_heading(title), _holds(cells)
        if not title and holds is Holds.TEXT and found and found[-1].heading.role == "team" and found[-1].heading.tags:
            # "Team 1" is merged over its two players' columns.
            found[-1] = found[-1]._replace(heading=found[-1].heading._replace(role="name"))
            heading = found[-1].heading._replace(role="partner")
        found.append(Column(at, title, heading, holds, cells))
    return found


def _holds(cells: Sequence[str]) -> Holds:
    filled = [cell for cell in cells if not is_absent(cell)][:40]
    if not filled:
        return Holds.NOTHING
    if 2 * sum(number_in(cell) is None and is_date(cell) for cell in filled) >= len(filled):
        return Holds.DATES
    return Holds.NUMBERS if 2 * sum(map(is_figure, filled)) >= len(filled) else Holds.TEXT
