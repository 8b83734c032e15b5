"""Working out the layout of a roster, which is a table of people with or without a header, or just a list of names."""

import re
from collections.abc import Sequence

from engine.translation import gettext as _
from tournaments.common import limits
from tournaments.common.names import EMAIL, plain_letters, unmarked_lines, unquoted
from tournaments.exchange.parsers.faults import bad_file
from tournaments.exchange.parsers.grids import Grid, Row, read_grids
from tournaments.exchange.parsers.headings import Header, columns_in, find_header, is_about, rows_below
from tournaments.exchange.parsers.layout import FileOptions, Layout, read_roles, sheet_called, which_sheet
from tournaments.exchange.parsers.recipients import is_to_line, recipients
from tournaments.exchange.parsers.roster import ROLES, has_names, is_nothing, may_be_two
from tournaments.exchange.parsers.roster_header import (
    is_figure,
    known_header,
    names_someone,
    unknown_header,
    usual_headings,
)
from tournaments.exchange.parsers.roster_people import numbered_people, with_more_people


def find_layout(data: bytes, options: FileOptions, pairs: bool | None = None) -> Layout:
    """Work out which sheet of a file has the roster, where its header is, and what each column holds.

    The options overrule what the file seems to say. `pairs` says whether it is for a tournament of pairs or of single
    players; with None it is for a club.
    """
    grid = _sheet(read_grids(data, _recognized, options.encoding), options)
    header = known_header(grid)
    if header is None and is_to_line(grid.text) and (rows := recipients(grid.text)):
        return Layout(grid._replace(rows=rows), None, ["name", "email"])
    if header is None and _is_plain_list(grid, options.columns):
        grid = grid._replace(rows=_plain_rows(grid.text))
    elif header and _heads_a_list_with_emails(header, grid):
        grid = grid._replace(rows=_plain_rows(grid.text))
        header = Header(next(row for row in grid.rows if row.line >= header.row.line), {"name": 0, "email": 1})
    width = max(len(row.cells) for row in grid.rows[:200])
    given = None if options.columns is None else read_roles(options.columns, ROLES, width)
    question = None
    if header is None or (given and names_someone(header, given)):
        header, question = unknown_header(grid, given)
    if options.header is not None:
        header, question = (header or Header(grid.rows[0], {})) if options.header else None, None
    if given is not None:
        return Layout(grid, header and header.row, given, question)
    columns = header.columns if header and has_names(header.columns) else _by_content(grid, header, width)
    by_column = {column: role for role, column in columns.items()}
    layout = Layout(grid, header and header.row, [by_column.get(each, "") for each in range(width)], question)
    return with_more_people(layout, rows_below(grid, header)[: limits.ROSTER], pairs) if header else layout


def _recognized(cells: Sequence[str]) -> int:
    return len(columns_in(cells, ROLES)) + len(numbered_people(cells))


def _sheet(grids: Sequence[Grid], options: FileOptions) -> Grid:
    if options.sheet:
        return sheet_called(grids, options.sheet)
    headed = [(grid, find_header(grid, (*ROLES, "score"))) for grid in grids]
    named = [grid for grid, header in headed if header and has_names(header.columns)]
    lists = [grid for grid, header in headed if header and has_names(header.columns) and "score" not in header.columns]
    if lists[1:]:
        message = _("The sheets “{one}” and “{other}” both list people. Which is to be imported?")
        raise which_sheet(message.format(one=lists[0].name, other=lists[1].name), lists)
    return (lists or named or grids)[0]


def _is_plain_list(grid: Grid, columns: str | None) -> bool:
    """Return whether the text is typed or pasted lines of names, rather than a table.

    In such lines a comma may be part of a name, as in "Nowak, Jan".
    """
    split = [row for row in grid.rows if sum(map(bool, row.cells)) > 1]
    if not grid.text or 2 * len(split) <= len(grid.rows):
        return bool(grid.text)
    if re.search(r"<[^<>@]+@", split[0].cells[0]) and not any(map(str.isdecimal, split[0].cells)):
        # A name with its address in brackets is a line of a list, whatever follows it.
        return True
    last = split[-1].cells
    return not (
        re.search(r'^"|[\t|@؛]|;(?!\r?\n)|[,،][^\s]', grid.text)
        or any(map(is_figure, last))
        or sum(map(bool, last)) > 2
        or "," in (columns or "")
        or usual_headings(grid.rows[0]) > 0
    )


def _heads_a_list_with_emails(header: Header, grid: Grid) -> bool:
    """Return whether a lone heading stands above typed lines like "Ala <ala@example.org>"."""
    lone = len(header.row.cells) == 1 and "name" in header.columns and bool(grid.text)
    return lone and any(EMAIL.search(row.cells[0][:500]) for row in rows_below(grid, header))


def _plain_rows(text: str) -> list[Row]:
    emails = [next(iter(EMAIL.findall(line[:500])), "") for line in text.splitlines()]
    lines = enumerate(zip(map(unquoted, unmarked_lines(text)), emails, strict=True), 1)
    rows = [Row(line, [name, email] if any(emails) else [name]) for line, (name, email) in lines if name or email]
    if not rows:
        raise bad_file(_("There are no names in it."))
    return rows


def _by_content(grid: Grid, header: Header | None, width: int) -> dict[str, int]:
    """Guess the columns from their cells, when no heading marks the names.

    It finds the column of emails, and takes the only column of other text for the names.
    """
    rows = rows_below(grid, header)[:200]
    cells = [[cell for row in rows if not is_nothing(cell := row.cell(column))] for column in range(width)]
    columns = dict(header.columns) if header else {}
    email = next((at for at, each in enumerate(cells) if 2 * sum("@" in cell for cell in each) >= len(each) > 0), None)
    if email is not None:
        columns.setdefault("email", email)
    lettered = [
        at
        for at, each in enumerate(cells)
        if any(re.search(r"[^\W\d]", plain_letters(cell)) for cell in each[1:] or each)
    ]
    texts = [at for at in lettered if at not in columns.values()]
    if len(texts) == 1 and not (header and is_about(header.row.cell(texts[0]), "detail")):
        columns["name"] = texts[0]
    # A column headed "Pair" may hold the pairs themselves.
    teams = cells[columns["team"]] if "team" in columns else []
    # Or its heading may be merged over the partners' two columns.
    merged = bool(teams) and texts == [columns["team"] + 1] and len(set(teams)) == len(teams)
    if (merged and header and not header.row.cell(texts[0])) or (
        not texts and 2 * sum(map(may_be_two, teams)) > len(teams)
    ):
        columns["name"] = columns.pop("team")
    return columns
