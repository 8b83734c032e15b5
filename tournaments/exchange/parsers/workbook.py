"""A script that reads a workbook on standard input, and writes its visible sheets' cells as JSON on standard output.

Every cell is written as text. It runs in a process of its own because the library lays a sheet out as a full rectangle,
and aborts if that does not fit: one far-off cell in a 5 KB file can ask for gigabytes.
"""

import datetime
import io
import resource
import sys
from collections.abc import Sequence
from contextlib import suppress

import orjson
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

MEMORY = 1500 << 20
UNREADABLE, TOO_MANY_ROWS, TOO_WIDE = 3, 4, 5


def text(cell: object) -> str:
    """Return a cell's value as text."""
    match cell:
        case float() if cell.is_integer():
            return str(int(cell))
        case float():
            # Never three decimals, which could be taken for thousands.
            return f"{cell:.6f}"
        case datetime.date():
            return cell.isoformat()
        case CellError():
            return cell.value
        case _:
            return str(cell)


def texts(row: Sequence[object]) -> list[str]:
    """Return a row's cells as text, without the empty ones at its end."""
    end = len(row)
    while end and row[end - 1] == "":
        end -= 1
    return [text(cell) for cell in row[:end]]


def main(most_rows: int, most_columns: int) -> None:
    # macOS does not let a process limit its memory.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for each in book.sheets_metadata:
            if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
                if (most_rows := most_rows - sheet.height) < 0:
                    sys.exit(TOO_MANY_ROWS)
                rows = sheet.iter_rows(preserve_errors=True) if sheet.height else iter(())
                sheets.append([each.name, [texts(row[:most_columns]) for row in rows]])
    except CalamineError as error:
        sys.exit(TOO_WIDE if "limit exceeded" in str(error) else UNREADABLE)
    sys.stdout.buffer.write(orjson.dumps(sheets))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
