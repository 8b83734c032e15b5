"""The self-contained standings as rows of cells, and as a CSV or XLSX file."""

import io
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple
from unicodedata import bidirectional

import xlsxwriter
from django.http import HttpResponseBase
from django.utils import translation

from engine.translation import gettext as _
from engine.translation import pgettext
from tournaments.common.not_found import NotFound
from tournaments.competition.results.rows import EntrantRow
from tournaments.exchange.embedding.selectors import Section, StandingsTable
from tournaments.exchange.exports.downloads import download
from tournaments.exchange.exports.spreadsheets import CONTENT_TYPES, HEADING_STYLE, Cell, rows_to_csv

FORMATS: Final = ("csv", "xlsx")
# A title, the decimals of its numbers, and the cells under it.
_Column = tuple[str, int | None, Sequence[Cell]]


class Grid(NamedTuple):
    """A section with nothing but text and numbers in its cells."""

    heading: str
    titles: Sequence[str]
    # By column: the decimals of a number, or None for text.
    decimals: Sequence[int | None]
    rows: Sequence[Sequence[Cell]]


def grids_of(table: StandingsTable) -> list[Grid]:
    """Return the table's sections, without the columns that are empty."""
    return [_grid(section, table.tournament.partners) for section in table.sections]


def _grid(section: Section, pairs: bool) -> Grid:
    rows = section.rows
    outcome: _Column = (_("Outcome"), None, [row.outcome for row in rows])
    figures: list[_Column] = [
        (column.title, column.decimals, [_rounded(row.figures[index], column.decimals) for row in rows])
        for index, column in enumerate(section.columns)
    ]
    rivals = [_("; ").join(_with_score(_name(each), score) for each, score in row.against) for row in rows]
    against: _Column = (_("Against"), None, rivals)
    columns: list[_Column] = [
        (pgettext("in the standings", "Place"), 0, [row.place for row in rows]),
        (_("Pair") if pairs else _("Player"), None, [_name(row.entry) for row in rows]),
        *([outcome, *figures, against] if section.knockout else [*figures, outcome]),
    ]
    titles, decimals, cells = zip(*(each for each in columns if set(each[2]) - {None, ""}), strict=True)
    return Grid(section.heading, titles, decimals, list(zip(*cells, strict=True)))


def _rounded(figure: Any, decimals: int) -> Cell:
    return None if figure is None else round(float(figure), decimals) + 0.0 if decimals else int(figure)


def _name(entry: EntrantRow) -> str:
    return f"{entry.team}: {entry.name}" if entry.team else entry.name


def _with_score(name: str, score: int | None) -> str:
    # Without the mark, right-to-left text would move a minus sign to the other side of its number.
    mixed = translation.get_language_bidi() or any(bidirectional(each) in ("R", "AL") for each in name)
    mark = "\u200e" if mixed else ""
    return name if score is None else f"{name} ({mark}{score})"


def download_table(table: StandingsTable, format: str) -> HttpResponseBase:
    """Return the table as a file in the active language, or raise `NotFound` for an unknown format."""
    if format not in FORMATS:
        raise NotFound(_("It comes as {formats}.").format(formats=_(", ").join(FORMATS)))
    lines, language = list(_lines(table)), str(translation.get_language())
    content = [_workbook(lines)] if format == "xlsx" else list(rows_to_csv(line.cells for line in lines))
    title = f"{table.tournament.name} standings {language}"
    response = download(iter(content), CONTENT_TYPES[format], title, format, streamed=False)
    response["Content-Language"] = language
    return response


class _Line(NamedTuple):
    # "title", "heading", "titles", "row" or "text".
    style: str
    cells: Sequence[Cell] = ()
    decimals: Sequence[int | None] = ()


def _lines(table: StandingsTable) -> Iterator[_Line]:
    yield _Line("title", [table.tournament.name])
    yield _Line("text", [" · ".join(table.subtitle)])
    yield _Line("heading", [table.status])
    for grid in grids_of(table):
        yield _Line("text")
        if grid.heading:
            yield _Line("heading", [grid.heading])
        yield _Line("titles", grid.titles, grid.decimals)
        yield from (_Line("row", row, grid.decimals) for row in grid.rows)
    yield _Line("text")
    yield from (_Line("text", [note]) for note in (table.caveat, *table.notes) if note)


def _workbook(lines: Sequence[_Line]) -> bytes:
    file, widths = io.BytesIO(), dict[int, int]()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet(_("Standings"))
        if translation.get_language_bidi():
            sheet.right_to_left()
        looks = {"title": {"bold": True, "font_size": 15}, "heading": {"bold": True}, "titles": HEADING_STYLE}
        styles = {name: workbook.add_format(look) for name, look in looks.items()}
        numbers = [workbook.add_format({"num_format": each, "align": "center"}) for each in ("0", "0.0", "0.00")]
        over_numbers = workbook.add_format({**HEADING_STYLE, "align": "center"})
        for number, line in enumerate(lines):
            for column, cell in enumerate(line.cells):
                decimals = line.decimals[column] if line.decimals else None
                if isinstance(cell, str):
                    sheet.write_string(
                        number, column, cell, styles.get(line.style) if decimals is None else over_numbers
                    )
                elif cell is not None:
                    sheet.write_number(number, column, cell, numbers[decimals or 0])
                if line.decimals:
                    widths[column] = max(widths.get(column, 0), len(str(cell)))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width, 60) + 3)
    return file.getvalue()
