"""Parsing a roster, which is a table of people with or without a header, or just a list of names."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.common.names import (
    EMAIL,
    clean_person_name,
    clean_team_name,
    name_key,
    plain_letters,
    read_name_line,
    unmarked_lines,
)
from tournaments.common.pairs import as_pair, joined_by_dash
from tournaments.exchange.parsers.faults import RowErrors, Where, bad_file
from tournaments.exchange.parsers.grids import Grid, Row, read_grids
from tournaments.exchange.parsers.headings import (
    NO_EMAIL,
    Header,
    columns_in,
    find_header,
    is_about,
    is_another_player,
    person_in,
    rows_below,
)

ROLES: Final = {
    "name": gettext_noop("Name"),
    "first": gettext_noop("First name"),
    "last": gettext_noop("Last name"),
    "email": gettext_noop("Email"),
    "partner": gettext_noop("Partner"),
    "team": gettext_noop("Team"),
    "seed": gettext_noop("Seed"),
}
_NOTHING: Final = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "no", "brak", "nie ma", "لا يوجد"}


class Person(NamedTuple):
    """One person as read from a row of a roster."""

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
    # What had to be guessed. A preview shows it; without one, nothing is imported until the user says.
    guess: Refused | None = None
    # Whether it is for a tournament of pairs, or of single players. None for a club.
    pairs: bool | None = None

    @property
    def sample(self) -> Sequence[Row]:
        """The first four rows, starting at the header, for the preview."""
        start = self.grid.rows.index(self.header) if self.header else 0
        return self.grid.rows[start : start + 4]


def read_roles(text: str | None) -> list[str] | None:
    """Split a list of column roles, such as ",last,first,email". Return None if none was given."""
    return None if text is None else [role.strip().lower() for role in text.split(",")]


def find_layout(
    data: bytes,
    roles: Sequence[str] | None = None,
    has_header: bool | None = None,
    encoding: str | None = None,
    pairs: bool | None = None,
) -> Layout:
    """Work out which sheet of a file has the roster, where its header is, and what each column holds.

    `roles` and `has_header` overrule what the file seems to say. `pairs` says whether it is for a tournament of
    pairs or of single players; with None it is for a club.
    """
    grids = read_grids(data, lambda cells: len(columns_in(cells, ROLES)), encoding)
    headed = [(grid, find_header(grid, (*ROLES, "score"))) for grid in grids]
    named = [grid for grid, header in headed if header and _names(header.columns)]
    lists = [grid for grid, header in headed if header and _names(header.columns) and "score" not in header.columns]
    if lists[1:]:
        raise bad_file(
            _("The sheets {one} and {other} both list people. Hide all but one.").format(
                one=lists[0].name, other=lists[1].name
            )
        )
    grid = (lists or named or grids)[0]
    header = find_header(grid, ROLES)
    if header is None and _is_plain_list(grid, roles):
        grid = grid._replace(rows=_plain_rows(grid.text))
    width = max(len(row.cells) for row in grid.rows[:200])
    guess = None
    if header is None or not _names(header.columns):
        if header is None:
            header, guess = _unknown_header(grid)
        columns = _by_content(grid, header, width)
    else:
        columns = header.columns
    if has_header is not None:
        header, guess = (header or Header(grid.rows[0], {})) if has_header else None, None
    if roles is None:
        by_column = {column: role for role, column in columns.items()}
        roles = [by_column.get(each, "") for each in range(width)]
        more = _more_people(grid, header, roles) if header else []
        if pairs and header and more and "name" not in roles:
            more = [*_first_players(header, roles), *more]
        wanted = [role for role in ("name", "partner") if role not in roles]
        if pairs and more and len(more) == len(wanted) and not {"first", "last"} & {*roles}:
            roles = [wanted[more.index(column)] if column in more else role for column, role in enumerate(roles)]
        elif header and more and not guess:
            cause = _(
                "The column “{heading}” seems to name people too. Give each a row, or say which column is which."
            ).format(heading=header.row.cells[more[0]][:40])
            guess = Refused(cause, code="ambiguous_columns", field="columns")
    return Layout(grid, header and header.row, roles, guess, pairs)


def read_people(layout: Layout) -> list[Person]:
    """Return the people in a roster. Refuse it if its layout is unclear or any row is bad."""
    grid, faults, people = layout.grid, RowErrors(), []
    columns = {role: column for column, role in enumerate(layout.roles) if role}
    if unknown := next((role for role in columns if role not in ROLES), None):
        roles = _(", ").join(ROLES)
        raise bad_file(_("A column can be {roles} or nothing, but not {text}.").format(roles=roles, text=unknown[:20]))
    if len(columns) < sum(map(bool, layout.roles)):
        raise bad_file(_("Two columns are given the same meaning."))
    if not _names(columns):
        raise bad_file(_("It is not clear which column has the names. Head it “Name”, or say which column is which."))
    if layout.guess:
        raise layout.guess
    rows = rows_below(grid, layout.header and Header(layout.header, columns))
    if len(rows) > limits.ROSTER:
        raise bad_file(
            ngettext(
                "A roster has at most {count:,} person.", "A roster has at most {count:,} people.", limits.ROSTER
            ).format(count=limits.ROSTER)
        )
    for row in rows:
        with faults.at(grid.where(row)):
            grid.check_width(row, layout.header)
            # A row with only its number, or a note, is nobody.
            if any(row.cell(column) for role, column in columns.items() if role != "seed"):
                people.append(_person(grid.where(row), row, columns))
    meant = _meant_as_pairs(people, layout.pairs)
    for at, person in enumerate(people):
        with faults.at(person.where):
            people[at] = _named(person, at in meant, layout.header is None)
    faults.raise_any()
    if not people:
        raise bad_file(_("There are no names in it."))
    return people


def _meant_as_pairs(people: Sequence[Person], pairs: bool | None) -> set[int]:
    """Return the indexes of the rows whose name is to be read as a pair's. Refuse a roster that leaves it in doubt."""
    alone = {at: each for at, each in enumerate(people) if not each.partner}
    slashed = {at for at, each in alone.items() if " / " in each.name}
    if pairs:
        # Someone whom another row pairs off is one person, whatever their name.
        partners = {name_key(each.partner) for each in people}
        sizes = Counter(
            team for team, __ in {(name_key(each.team), name_key(each.name)) for each in people if each.team}
        )
        return slashed | {
            at
            for at, each in alone.items()
            if name_key(each.name) not in partners and sizes[name_key(each.team)] < 2 and _may_be_two(each.name)
        }
    joined = {at for at, each in alone.items() if as_pair(each.name)} - slashed
    if 2 * len(joined | slashed) <= len(people) or not joined:
        return slashed
    dashes_only = not slashed and all(joined_by_dash(people[at].name) for at in joined)
    if pairs is None and not dashes_only:
        return joined | slashed
    if pairs is False and dashes_only:
        return set()
    text = people[min(joined)].name[:80]
    raise bad_file(_("“{text}” seems to be two people. Write a pair like “Ala / Omar”.").format(text=text))


def _may_be_two(name: str) -> bool:
    """Whether a name has any sign of being two. Without one, its row only lacks a partner."""
    return bool(as_pair(name) or re.search(r"[/&+:]|\sو|\s(?:and|i|-)\s", name))


def _named(person: Person, pair: bool, headless: bool) -> Person:
    """Return the person with their names cleaned, and with `pair`, parted into their own and their partner's."""
    if pair:
        (name, partner), team = read_name_line(person.name, pairs=True)
        return person._replace(name=name, partner=partner, team=person.team or team)
    name = read_name_line(person.name, pairs=False).names[0] if headless else clean_person_name(person.name)
    return person._replace(name=name)


def team_name(person: Person) -> str:
    """Return the team name in a person's row. A number, a letter or the players' names only say who is with whom."""
    players = as_pair(person.team) or ()
    theirs = {name_key(each) for each in (person.name, person.name.split()[0])}
    if re.fullmatch(r"[\d\W]*|\w", person.team) or not theirs.isdisjoint(map(name_key, players)):
        return ""
    return clean_team_name(person.team)


def _person(where: Where, row: Row, columns: dict[str, int]) -> Person:
    def optional(role: str) -> str:
        cell = row.cell(columns.get(role))
        return "" if _is_nothing(cell) else cell

    name, partner, seed = person_in(row, columns), optional("partner"), optional("seed")
    if not name:
        raise ValueError(_("there is no name"))
    if seed and not re.fullmatch(r"\d{1,5}([.,]0*)?", seed):
        raise ValueError(_("the seed “{text}” is not a whole number").format(text=seed[:20]))
    number = int(re.split("[.,]", seed)[0]) if seed else None
    return Person(
        where,
        name,
        _email(optional("email")),
        partner and clean_person_name(partner),
        optional("team"),
        number,
    )


def _email(cell: str) -> str:
    email = re.sub(r"^(?:.*<|mailto:)|[>;,]+$", "", cell).strip("\u200e\u200f\u200b ")
    try:
        if email:
            validate_email(email)
    except ValidationError:
        raise ValueError(_("“{text}” is not an email address").format(text=cell[:40])) from None
    if not email.isprintable():
        raise ValueError(_("“{text}” is not an email address").format(text=cell[:40]))
    if len(email) > limits.EMAIL_LENGTH:
        raise ValueError(_("the email address is too long"))
    return email


def _names(columns: dict[str, int]) -> bool:
    return not columns.keys().isdisjoint(("name", "first", "last"))


def _is_plain_list(grid: Grid, roles: Sequence[str] | None) -> bool:
    """Return whether the text is typed or pasted lines of names, rather than a table.

    In such lines a comma may be part of a name, as in "Nowak, Jan".
    """
    split = [row for row in grid.rows if sum(map(bool, row.cells)) > 1]
    if not grid.text or 2 * len(split) <= len(grid.rows):
        return bool(grid.text)
    if re.search(r"<[^<>@]+@", split[0].cells[0]) and not any(map(str.isdecimal, split[0].cells)):
        # A message's To line only looks like a table.
        return True
    last = split[-1].cells
    return not (
        re.search(r'^"|[\t|@؛]|;(?!\r?\n)|[,،][^\s]', grid.text)
        or any(map(_is_figure, last))
        or sum(map(bool, last)) > 2
        or len(roles or ()) > 1
        or _usual_headings(grid.rows[0]) > 0
    )


def _plain_rows(text: str) -> list[Row]:
    emails = [next(iter(EMAIL.findall(line[:500])), "") for line in text.splitlines()]
    lines = enumerate(zip(unmarked_lines(text), emails, strict=True), 1)
    rows = [Row(line, [name, email] if any(emails) else [name]) for line, (name, email) in lines if name or email]
    if not rows:
        raise bad_file(_("There are no names in it."))
    return rows


def _is_nothing(cell: str) -> bool:
    return cell.casefold() in _NOTHING or bool(NO_EMAIL.fullmatch(cell))


def _is_figure(cell: str) -> bool:
    """Return whether a cell is a number, date, phone number or email, and so cannot be a heading."""
    return "@" in cell or bool(re.fullmatch(r"[^\w]*\d[\d\W]*", cell[:40]))


def _usual_headings(row: Row) -> float:
    """Return the share of a row's cells that are common headings with no role, such as "Phone"."""
    cells = [cell for cell in row.cells if cell]
    # A list of one column is not headed "Town".
    known = sum(is_about(cell, "nickname") or (bool(cells[1:]) and is_about(cell, "detail")) for cell in cells)
    return 0 if any(map(_is_figure, cells)) else known / len(cells)


def _unknown_header(grid: Grid) -> tuple[Header | None, Refused | None]:
    """Look for the header of a table in which no heading gives a role.

    Return the header or None, and the question to ask the user if that is only a guess.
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
        if not _is_nothing(cell)
        and 2 * sum(map(_is_figure, cells := [each for row in below if (each := row.cell(column))])) >= len(cells) > 0
    ]
    if unlike and _usual_headings(top):
        return Header(top, {}), None
    if not unlike and any(_is_figure(cell) for row in below for cell in row.cells):
        return None, None
    cause = _("It is not clear whether line {line}, “{text}”, is a header or a person.").format(
        line=top.line, text=", ".join(filter(None, top.cells))[:60]
    )
    return Header(top, {}) if unlike else None, Refused(cause, code="ambiguous_header", field="header")


def _more_people(grid: Grid, header: Header, roles: Sequence[str]) -> list[int]:
    """Return the unused columns, such as "Player 2", that seem to hold people too."""
    headings = [each.casefold() for each in header.row.cells]
    names = {heading for heading, role in zip(headings, roles, strict=False) if role in ("name", "first", "last")}
    return [
        column
        for column, (heading, role) in enumerate(zip(headings, roles, strict=False))
        if not role and heading and (heading in names or is_another_player(heading))
        if any(row.cell(column) for row in rows_below(grid, header))
    ]


def _first_players(header: Header, roles: Sequence[str]) -> list[int]:
    """Return the unused columns that are headed like "Player 1"."""
    as_second = [re.sub(r"(?i)[1١]|\b(?:a|one)\b", "2", heading) for heading in header.row.cells]
    return [
        column
        for column, (heading, second, role) in enumerate(zip(header.row.cells, as_second, roles, strict=False))
        if not role and second != heading and is_another_player(second)
    ]


def _by_content(grid: Grid, header: Header | None, width: int) -> dict[str, int]:
    """Guess the columns from their cells, when no heading marks the names.

    It finds the column of emails, and takes the only column of other text for the names.
    """
    rows = rows_below(grid, header)[:200]
    cells = [[cell for row in rows if not _is_nothing(cell := row.cell(column))] for column in range(width)]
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
    if not texts and 2 * sum(map(_may_be_two, teams)) > len(teams):
        columns["name"] = columns.pop("team")
    return columns
