"""Rows as files that a spreadsheet opens correctly, with text kept as text."""

import csv
import io
from collections.abc import Sequence

import xlsxwriter

Cell = str | int | float


def to_csv(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header, *([_csv_cell(cell) for cell in row] for row in rows)])
    # Without the byte-order mark, Excel reads the file in the computer's old code page.
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return round(cell, 4)
    # Where Excel splits on semicolons it ignores our quotes, so a formula could begin after one too.
    parts = cell.split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in parts)


def to_xlsx(title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(title)
        sheet.write_row(0, 0, header, workbook.add_format({"bold": True, "bottom": 1}))
        decimals = workbook.add_format({"num_format": "0.00"})
        for line, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(line, column, cell)
                else:
                    sheet.write_number(line, column, cell, decimals if isinstance(cell, float) else None)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
