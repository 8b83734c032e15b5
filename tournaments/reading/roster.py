"""A list of people: a table with or without a header, or just names."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from engine.words import later, say, say_count
from tournaments import limits
from tournaments.names import EMAIL, clean_name, plain_letters, read_name_line, unmarked_lines
from tournaments.reading.faults import Faults, Where
from tournaments.reading.grids import Grid, Row, bad_file, read_grids
from tournaments.reading.headings import Header, columns_in, find_header, person_in, rows_below

ROLES: Final = {
    "name": later("Name"),
    "first": later("First name"),
    "last": later("Last name"),
    "email": later("Email"),
    "partner": later("Partner"),
    "team": later("Team"),
    "seed": later("Seed"),
}
_NOTHING: Final = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "no", "brak", "nie ma", "لا يوجد"}


class Person(NamedTuple):
    where: Where
    name: str
    email: str = ""
    partner: str = ""
    team: str = ""
    seed: int | None = None


class Layout(NamedTuple):
    """How a table was read, for the user to confirm or change."""

    grid: Grid
    header: Row | None
    # By column. Empty where it is not used.
    roles: Sequence[str]

    @property
    def sample(self) -> Sequence[Row]:
        start = self.grid.rows.index(self.header) if self.header else 0
        return self.grid.rows[start : start + 4]


def read_roles(text: str | None) -> list[str] | None:
    """Like ",last,first,email"."""
    return None if text is None else [role.strip().lower() for role in text.split(",")]


def find_layout(data: bytes, roles: Sequence[str] | None = None, has_header: bool | None = None) -> Layout:
    """`roles` and `has_header` overrule what the file seems to say."""
    grids = read_grids(data, lambda cells: len(columns_in(cells, ROLES)))
    headed = [(grid, find_header(grid, (*ROLES, "score"))) for grid in grids]
    named = [grid for grid, header in headed if header and _names(header.columns)]
    lists = [grid for grid, header in headed if header and _names(header.columns) and "score" not in header.columns]
    if lists[1:]:
        raise bad_file(
            say(
                "The sheets {one} and {other} both list people. Hide all but one.",
                one=lists[0].name,
                other=lists[1].name,
            )
        )
    grid = (lists or named or grids)[0]
    header = find_header(grid, ROLES)
    if header is None and _is_plain_list(grid):
        grid = grid._replace(rows=_plain_rows(grid.text))
    width = max(len(row.cells) for row in grid.rows[:200])
    if header is None or not _names(header.columns):
        header, columns = _by_content(grid, header, width)
    else:
        columns = header.columns
    if has_header is not None:
        header = (header or Header(grid.rows[0], {})) if has_header else None
    by_column = {column: role for role, column in columns.items()}
    return Layout(
        grid, header and header.row, [by_column.get(each, "") for each in range(width)] if roles is None else roles
    )


def read_people(layout: Layout) -> list[Person]:
    grid, faults, people = layout.grid, Faults(), []
    columns = {role: column for column, role in enumerate(layout.roles) if role}
    if unknown := next((role for role in columns if role not in ROLES), None):
        roles = say(", ").join(ROLES)
        raise bad_file(say("A column can be {roles} or nothing, but not {text}.", roles=roles, text=unknown[:20]))
    if len(columns) < sum(map(bool, layout.roles)):
        raise bad_file(say("Two columns are given the same meaning."))
    if not _names(columns):
        raise bad_file(say("It is not clear which column has the names. Head it “Name”, or say which column is which."))
    rows = rows_below(grid, layout.header and Header(layout.header, columns))
    if len(rows) > limits.ROSTER:
        raise bad_file(
            say_count("A roster has at most {count:,} person.", "A roster has at most {count:,} people.", limits.ROSTER)
        )
    for row in rows:
        with faults.at(grid.where(row)):
            grid.check_width(row, layout.header)
            # A row with only its number, or a note, is nobody.
            if any(row.cell(column) for role, column in columns.items() if role != "seed"):
                people.append(_person(grid.where(row), row, columns, layout.header is None))
    faults.raise_any()
    if not people:
        raise bad_file(say("There are no names in it."))
    return people


def _person(where: Where, row: Row, columns: dict[str, int], headless: bool) -> Person:
    def optional(role: str) -> str:
        cell = row.cell(columns.get(role))
        return "" if cell.casefold() in _NOTHING else cell

    name, partner, seed = person_in(row, columns), optional("partner"), optional("seed")
    if not name or EMAIL.fullmatch(name):
        raise ValueError(say("there is no name"))
    if " / " in name and not partner:
        name, partner = read_name_line(name, pairs=True)
    elif headless:
        (name,) = read_name_line(name, pairs=False)
    if seed and not re.fullmatch(r"\d{1,5}([.,]0*)?", seed):
        raise ValueError(say("the seed “{text}” is not a whole number", text=seed[:20]))
    number = int(re.split("[.,]", seed)[0]) if seed else None
    return Person(
        where, clean_name(name), _email(optional("email")), partner and clean_name(partner), optional("team"), number
    )


def _email(cell: str) -> str:
    email = re.sub(r"^(?:.*<|mailto:)|[>;,]+$", "", cell).strip("\u200e\u200f\u200b ")
    try:
        if email:
            validate_email(email)
    except ValidationError:
        raise ValueError(say("“{text}” is not an email address", text=cell[:40])) from None
    if len(email) > limits.EMAIL_LENGTH:
        raise ValueError(say("the email address is too long"))
    return email


def _names(columns: dict[str, int]) -> bool:
    return not columns.keys().isdisjoint(("name", "first", "last"))


def _is_plain_list(grid: Grid) -> bool:
    """Typed or pasted lines, in which a comma may be part of a name."""
    split = sum(sum(map(bool, row.cells)) > 1 for row in grid.rows)
    numbered = grid.rows[-1].cells[0].isdecimal()
    tabular = "\t" in grid.text or ";" in grid.text.replace(";\n", "") or '"' in grid.text[:1]
    return bool(grid.text) and not (split * 2 > len(grid.rows) and (tabular or numbered or "@" in grid.text))


def _plain_rows(text: str) -> list[Row]:
    emails = [next(iter(EMAIL.findall(line[:500])), "") for line in text.splitlines()]
    lines = enumerate(zip(unmarked_lines(text), emails, strict=True), 1)
    rows = [Row(line, [name, email] if any(emails) else [name]) for line, (name, email) in lines if name or email]
    if not rows:
        raise bad_file(say("There are no names in it."))
    return rows


def _by_content(grid: Grid, header: Header | None, width: int) -> tuple[Header | None, dict[str, int]]:
    """With no heading for the names: the column of emails, and the only column of other text."""
    rows = rows_below(grid, header)[:200]
    cells = [[cell for row in rows if (cell := row.cell(column))] for column in range(width)]
    columns = dict(header.columns) if header else {}
    email = next((at for at, each in enumerate(cells) if 2 * sum("@" in cell for cell in each) >= len(each) > 0), None)
    if email is not None:
        columns.setdefault("email", email)
        if header is None and (top := rows[0].cell(email)) and "@" not in top and top.casefold() not in _NOTHING:
            header = Header(rows[0], {})
    lettered = [
        at
        for at, each in enumerate(cells)
        if any(re.search(r"[^\W\d]", plain_letters(cell)) for cell in each[1:] or each)
    ]
    if len(texts := [at for at in lettered if at not in columns.values()]) == 1:
        columns["name"] = texts[0]
    return header, columns
