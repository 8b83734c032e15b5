"""Working out the layout of a roster, which is a table of people with or without a header, or just a list of names."""

import re
from collections.abc import Sequence

from engine.translation import gettext as _
from tournaments.common.names import (
    EMAIL,
    plain_letters,
    unmarked_lines,
)
from tournaments.exchange.parsers.faults import Choice, Question, bad_file
from tournaments.exchange.parsers.grids import Grid, Row, read_grids
from tournaments.exchange.parsers.headings import (
    Header,
    columns_in,
    find_header,
    is_about,
    is_another_player,
    mentions,
    role_of,
    rows_below,
)
from tournaments.exchange.parsers.layout import (
    FileOptions,
    Layout,
    about_columns,
    read_roles,
    sheet_called,
    which_sheet,
)
from tournaments.exchange.parsers.recipients import is_to_line, recipients
from tournaments.exchange.parsers.roster import ROLES, has_names, is_nothing, may_be_two
from tournaments.exchange.parsers.series import read_heading


def find_layout(data: bytes, options: FileOptions, pairs: bool | None = None) -> Layout:
    """Work out which sheet of a file has the roster, where its header is, and what each column holds.

    The options overrule what the file seems to say. `pairs` says whether it is for a tournament of pairs or of single
    players; with None it is for a club.
    """
    grid = _sheet(
        read_grids(data, lambda cells: len(columns_in(cells, ROLES)) + len(_series(cells)), options.encoding), options
    )
    header = _known_header(grid)
    if header is None and is_to_line(grid.text):
        return Layout(grid._replace(rows=recipients(grid.text)), None, ["name", "email"])
    if header is None and _is_plain_list(grid, options.columns):
        grid = grid._replace(rows=_plain_rows(grid.text))
    width = max(len(row.cells) for row in grid.rows[:200])
    given = None if options.columns is None else read_roles(options.columns, ROLES, width)
    question = None
    if header is None:
        header, question = _unknown_header(grid, given)
    if options.header is not None:
        header, question = (header or Header(grid.rows[0], {})) if options.header else None, None
    if given is not None:
        return Layout(grid, header and header.row, given, question)
    columns = header.columns if header and has_names(header.columns) else _by_content(grid, header, width)
    by_column = {column: role for role, column in columns.items()}
    layout = Layout(grid, header and header.row, [by_column.get(each, "") for each in range(width)], question)
    return _with_more_people(layout, header, pairs) if header else layout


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


def _known_header(grid: Grid) -> Header | None:
    """Return the header, if any of its headings gives a role or several are like "Player 1"."""
    header = find_header(grid, ROLES)
    numbered = next((row for row in grid.rows[:4] if _series(row.cells)[1:]), None)
    if numbered and not (header and (header.row.line < numbered.line or len(header.columns) > 1)):
        return Header(numbered, columns_in(numbered.cells, ROLES))
    return header


def _series(headings: Sequence[str]) -> list[int]:
    """Return the columns that are headed like "Player 1" or "Player B"."""
    found = (
        (column, read_heading(each)) for column, each in enumerate(headings[:100]) if headings[1:] and "@" not in each
    )
    return [column for column, heading in found if heading.role in ("name", "partner") and heading.tags]


def _with_more_people(layout: Layout, header: Header, pairs: bool | None) -> Layout:
    """Give a role to the columns, such as "Player 2", that hold more people. Ask about those that only may."""
    headings, rows = header.row.cells, rows_below(layout.grid, header)
    own = {headings[column].casefold() for column in layout.columns("name", "first", "last") if column < len(headings)}
    series = _series(headings)
    more = [
        column
        for column in layout.columns("")
        if (heading := layout.heading(column))
        and (
            column in series
            or heading.casefold() in own
            or is_another_player(heading)
            or read_heading(heading).rank == 2
        )
        and any(re.search(r"[^\W\d]", row.cell(column)) for row in rows)
    ]
    if not more or layout.question:
        return layout
    people = sorted([*layout.columns("name", "partner"), *more])
    roles = dict(zip(people, ("name", "partner") if len(people) == 2 else ["name"] * len(people), strict=True))
    emails = [column for column, heading in enumerate(headings) if role_of(heading) == "email"]
    # Of fewer addresses than people, one that has a number is not surely the first person's.
    numbered = {column: "" for column in emails if re.search("[2-9]", headings[column])}
    roles |= dict.fromkeys(emails, "email") if len(emails) == len(people) else numbered
    # "Name 2" may be a second first name.
    plain = all(column in series for column in more) and (
        layout.columns("team")
        or not any(mentions(headings[each], "own name") and not mentions(headings[each], "player") for each in more)
    )
    if (plain or pairs) and not layout.columns("first", "last"):
        return layout._replace(roles=[roles.get(column, role) for column, role in enumerate(layout.roles)])
    choices = [layout.choice(_("They are more people"), roles)] * (not layout.columns("first", "last"))
    choices += [layout.choice(_("It is the last name"), {more[0]: "last"})] * (not layout.columns("last"))
    message = _("The column “{heading}” seems to name people too.").format(heading=layout.called(more[0]))
    return layout._replace(question=about_columns(message, *choices, layout.choice(_("Leave them out"))))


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
        or any(map(_is_figure, last))
        or sum(map(bool, last)) > 2
        or "," in (columns or "")
        or _usual_headings(grid.rows[0]) > 0
    )


def _plain_rows(text: str) -> list[Row]:
    emails = [next(iter(EMAIL.findall(line[:500])), "") for line in text.splitlines()]
    lines = enumerate(zip(unmarked_lines(text), emails, strict=True), 1)
    rows = [Row(line, [name, email] if any(emails) else [name]) for line, (name, email) in lines if name or email]
    if not rows:
        raise bad_file(_("There are no names in it."))
    return rows


def _is_figure(cell: str) -> bool:
    """Return whether a cell is a number, date, phone number or email, and so cannot be a heading."""
    return "@" in cell or bool(re.fullmatch(r"[^\w]*\d[\d\W]*", cell[:40]))


def _usual_headings(row: Row) -> float:
    """Return the share of a row's cells that are common headings with no role, such as "Phone"."""
    cells = [cell for cell in row.cells if cell]
    # A list of one column is not headed "Town".
    known = sum(is_about(cell, "nickname") or (bool(cells[1:]) and is_about(cell, "detail")) for cell in cells)
    return 0 if any(map(_is_figure, cells)) else known / len(cells)


def _unknown_header(grid: Grid, roles: Sequence[str] | None) -> tuple[Header | None, Question | None]:
    """Look for the header of a table in which no heading gives a role.

    Return the header or None, and the question to ask the user if that is only a guess. `roles` are those given.
    """
    rows = rows_below(grid, None)[:200]
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    # Above a table's first full row there may be a title.
    top = wide[0] if 2 * len(wide) > len(rows) else rows[0] if rows else None
    if top is None or not rows[1:]:
        return None, None
    if _usual_headings(top) > 0.5:
        return Header(top, {}), None
    if top not in wide[:1] or any(map(_is_figure, top.cells)):
        return None, None
    below = [row for row in rows if row.line > top.line]
    # The columns in which it has a word, and most rows have a figure.
    unlike = [
        column
        for column, cell in enumerate(top.cells)
        if not is_nothing(cell)
        and 2 * sum(map(_is_figure, cells := [each for row in below if (each := row.cell(column))])) >= len(cells) > 0
    ]
    # Whoever says which column is which has left out the town or the rating, whose heading then gives the row away.
    unused = [cell for cell, role in zip(top.cells, roles or (), strict=False) if not role]
    if (unlike and (roles or _usual_headings(top))) or any(is_about(cell, "detail") for cell in unused):
        return Header(top, {}), None
    if not unlike and any(_is_figure(cell) for row in below for cell in row.cells):
        return None, None
    cause = _("It is not clear whether line {line}, “{text}”, is a header or a person.").format(
        line=top.line, text=", ".join(filter(None, top.cells))[:60]
    )
    choices = [Choice("true", _("It is a header")), Choice("false", _("It is a person"))]
    return Header(top, {}) if unlike else None, Question(cause, choices, code="ambiguous_header", option="header")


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
    if not texts and 2 * sum(map(may_be_two, teams)) > len(teams):
        columns["name"] = columns.pop("team")
    return columns
