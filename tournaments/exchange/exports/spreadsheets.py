"""Rows as files that a spreadsheet opens correctly, with text kept as text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, count, islice
from typing import Final, NamedTuple

import orjson
import xlsxwriter

Cell = str | int | float | date | None

CONTENT_TYPES: Final = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
HEADING_STYLE: Final = {"bold": True, "bottom": 1, "bg_color": "#EFE8D6"}
_ROWS_IN_A_SHEET: Final = 1_048_575


class Struck(float):
    """A figure that does not count. A workbook strikes it out."""


class Report(NamedTuple):
    """A table to export: its title, column names and rows."""

    title: str
    columns: Sequence[str]
    # Read once, as the file is written.
    rows: Iterable[Sequence[Cell]]
    # The names of further cells at the end of each row. Only JSON has them, since people read the other formats.
    ids: Sequence[str] = ()

    def visible_rows(self) -> Iterator[Sequence[Cell]]:
        """Yield the rows without their ids."""
        return (row[: len(self.columns)] for row in self.rows)


def render(report: Report, format: str) -> Iterator[bytes]:
    """Return the chunks of a report's file in this format: "xlsx", "csv" or "json"."""
    return to_xlsx(report) if format == "xlsx" else to_csv(report) if format == "csv" else to_json(report)


def _batches(rows: Iterable[Sequence[Cell]]) -> Iterator[list[Sequence[Cell]]]:
    rest = iter(rows)
    return iter(lambda: list(islice(rest, 1000)), [])


def to_json(report: Report) -> Iterator[bytes]:
    """Yield a report as a JSON list, with an object for each row."""
    yield b"["
    names = (*report.columns, *report.ids)
    for index, batch in enumerate(_batches(report.rows)):
        objects = [dict(zip(names, row, strict=True)) for row in batch]
        yield b"," * bool(index) + orjson.dumps(objects, default=float)[1:-1]
    yield b"]\n"


def to_csv(report: Report) -> Iterator[bytes]:
    return rows_to_csv(chain([report.columns], report.visible_rows()))


def rows_to_csv(rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    # Without the byte-order mark, Excel reads the file in the computer's old code page.
    yield "\ufeff".encode()
    for batch in _batches(rows):
        text = io.StringIO()
        csv.writer(text).writerows([_csv_cell(cell) for cell in row] for row in batch)
        yield text.getvalue().encode()


def _csv_cell(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return round(cell, 4) if isinstance(cell, float) else cell
    # Where Excel splits on semicolons it ignores our quotes, so a formula could begin after one too.
    parts = cell.split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in parts)


def to_xlsx(*reports: Report) -> Iterator[bytes]:
    """Yield a workbook with a sheet for each report, or several if it has more rows than a sheet can hold."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        heading = workbook.add_format(HEADING_STYLE)
        styles = {
            float: workbook.add_format({"num_format": "0.00"}),
            Struck: workbook.add_format({"num_format": "0.00", "font_strikeout": True}),
            date: workbook.add_format({"num_format": "yyyy-mm-dd"}),
        }
        for report in reports:
            rows = report.visible_rows()
            for part in count(1):
                sheet = workbook.add_worksheet(report.title if part == 1 else f"{report.title} {part}")
                widths, line = [len(column) + 2 for column in report.columns], 0
                for column, title in enumerate(report.columns):
                    sheet.write_string(0, column, title, heading)
                for line, row in enumerate(islice(rows, _ROWS_IN_A_SHEET), 1):
                    for column, cell in enumerate(row):
                        if isinstance(cell, str):
                            sheet.write_string(line, column, cell)
                            widths[column] = max(widths[column], len(cell))
                        elif cell is not None:
                            sheet.write(line, column, cell, styles.get(type(cell)))
                for column, width in enumerate(widths):
                    sheet.set_column(column, column, min(max(width, 9), 45) + 2)
                sheet.freeze_panes(1, 0)
                sheet.autofilter(0, 0, line, len(widths) - 1)
                if line < _ROWS_IN_A_SHEET:
                    break
    yield file.getvalue()
