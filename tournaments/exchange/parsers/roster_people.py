"""Which columns of a roster belong to which person, where a row has several, as under "Player 1" and "Player 2"."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.common.names import plain_letters
from tournaments.exchange.parsers.grids import Row
from tournaments.exchange.parsers.headings import is_another_player, mentions, role_of
from tournaments.exchange.parsers.layout import Layout, about_columns
from tournaments.exchange.parsers.series import read_heading

NAMING: Final = ("name", "first", "last", "partner")
_WHOSE: Final = re.compile(r"\d{1,2}|\b(?:[a-d]|one|two|three|four)\b|(?P<partner>partner(?:'s|a|ki)?\b|\w*شريك)")
_IN_WORDS: Final = {
    " 1 ": re.compile(r"first player|pierwszego (?:gracza|zawodnika)|ا?للاعب الاول"),
    " 2 ": re.compile(r"second player|drugiego (?:gracza|zawodnika)|ا?للاعب الثاني"),
    r" \1 ": re.compile(r"\bp?(\d)(?:st|nd|rd|th)?\b"),
}
_SEVERAL: Final = re.compile("players|members|names|gracze|zawodnicy|uczestnicy|sklad|لاعبون|لاعبين|لاعبان|اسما")
_PARTNER: Final = ("partner",)


class _Part(NamedTuple):
    """What a heading says of one of a row's people."""

    # "name", "first", "last" or "email"; or empty.
    role: str = ""
    # Whose it is, such as ("2",). They sort in the people's order.
    tags: tuple[str, ...] = ()


def _part(heading: str) -> _Part:
    """Split a heading into what it holds and whose that is.

    >>> [tuple(_part(each)) for each in ("Player 2 first name", "Nazwisko partnera", "Drugi gracz", "Phone 2")]
    [('first', ('2',)), ('last', ('partner',)), ('name', ('2',)), ('', ())]
    """
    if "@" in heading:
        return _Part()
    text = re.sub(r"[()\[\]_]", " ", plain_letters(heading[:80]))
    for number, words in _IN_WORDS.items():
        text = words.sub(number, text)
    whose = _WHOSE.search(text)
    role = role_of(_WHOSE.sub(" ", text)) if whose else role_of(heading)
    if whose and role in ("first", "last", "email"):
        return _Part(role, _PARTNER if whose["partner"] and not re.search(r"\d", text) else _tags(text))
    read = read_heading(text if whose and role == "name" and not whose["partner"] else heading)
    if read.role in ("name", "partner") and (read.tags or role_of(heading) == "partner"):
        return _Part("name", read.tags or _PARTNER)
    return _Part(role) if not whose and role in ("name", "first", "last", "email") else _Part()


def _tags(text: str) -> tuple[str, ...]:
    return read_heading(" ".join(each[0] for each in _WHOSE.finditer(text))).tags


def numbered_people(headings: Sequence[str]) -> list[int]:
    """Return the columns that are headed like "Player 1", "Player B" or "Surname 2"."""
    parts = enumerate(map(_part, headings[:100] if headings[1:] else ()))
    return [column for column, part in parts if part.role in NAMING and part.tags not in ((), _PARTNER)]


def _in_order(layout: Layout, columns: Sequence[int]) -> list[int]:
    """Sort columns by their headings' numbers, if those tell all of them apart."""
    tags = {column: [tag.zfill(2) for tag in _part(layout.heading(column)).tags] for column in columns}
    return sorted(columns, key=tags.__getitem__) if len(set(map(tuple, tags.values()))) == len(tags) else sorted(tags)


def _name_columns(layout: Layout) -> list[dict[str, int]]:
    roles = ("name", "first", "last")
    people = [
        {role: column for role, column in zip(roles, columns, strict=True) if column is not None}
        for columns in zip_longest(*(_in_order(layout, layout.columns(role)) for role in roles))
    ]
    people[1:1] = [{"name": column} for column in layout.columns("partner")]
    return people


def _whose(layout: Layout, person: dict[str, int]) -> tuple[str, ...]:
    return _part(layout.heading(min(person.values()))).tags


def columns_by_person(layout: Layout) -> list[dict[str, int]]:
    """Return the columns of the name and email of each of a row's people, by role. A partner comes second."""
    people = _name_columns(layout)
    emails = layout.columns("email")
    whose = {_whose(layout, each): each for each in people}
    tags = [_part(layout.heading(column)).tags for column in emails]
    if len(whose) == len(people) and len(set(tags)) == len(tags) and whose.keys() >= set(tags):
        owners = [whose[each] for each in tags]
    else:
        owners = sorted(people, key=lambda each: min(each.values())) if len(emails) == len(people) else people
    for owner, column in zip(owners, emails, strict=False):
        owner["email"] = column
    return people


def with_more_people(layout: Layout, rows: Sequence[Row], pairs: bool | None) -> Layout:
    """Give a role to the columns, such as "Player 2", that hold more people. Ask about those that only may."""
    if layout.question:
        return layout
    # In Arabic, "the first player's name" has the words of "first name".
    layout = _changed(layout, {each: "name" for each in layout.columns("first") if each in _parts(layout, "name")})
    if apart := _first_and_last_names(layout):
        layout = _with_emails(_changed(layout, dict.fromkeys(layout.columns("first", "last"), "") | apart))
    merged = _under_a_merged_heading(layout, rows)
    more = sorted([*merged, *(column for column in layout.columns("") if _may_name_people(layout, column, rows))])
    if not more:
        return _with_emails(layout)
    read = _as_people(layout, more)
    sure = _is_a_team(layout, rows, pairs) if merged else pairs or _are_players(layout, more)
    if read and sure and not layout.columns("first", "last"):
        return read
    choices = [read.choice(_("They are more people"))] if read else []
    choices += [layout.choice(_("It is the last name"), {more[0]: "last"})] * (not layout.columns("last"))
    message = _("The column “{heading}” seems to name people too.").format(heading=layout.called(more[0]))
    return layout._replace(question=about_columns(message, *choices, layout.choice(_("Leave them out"))))


def _as_people(layout: Layout, more: Sequence[int]) -> Layout | None:
    """Return the layout in which each of these columns holds a person, or None if their headings rule that out."""
    parts = [_part(layout.heading(each)) for each in more]
    if layout.columns("first", "last"):
        alone = len(more) == 1 and not layout.columns("partner")
        return _with_emails(_changed(layout, {more[0]: "partner"})) if alone else None
    surnames = any(each.role == "last" for each in parts) and (_parts(layout, "first") or _parts(layout, "name"))
    if surnames or (layout.columns("partner") and any(each.tags == _PARTNER for each in parts)):
        return None
    people = _in_order(layout, [*layout.columns("name", "partner"), *more])
    roles = ["name", "partner"] if len(people) == 2 else ["name"] * len(people)
    return _with_emails(_changed(layout, dict(zip(people, roles, strict=True))))


def _changed(layout: Layout, roles: dict[int, str]) -> Layout:
    return layout._replace(roles=[roles.get(column, role) for column, role in enumerate(layout.roles)])


def _parts(layout: Layout, role: str) -> dict[int, tuple[str, ...]]:
    """Return the columns whose heading says that they hold this, each with whose it is."""
    parts = enumerate(map(_part, layout.header.cells[: len(layout.roles)] if layout.header else ()))
    return {column: part.tags for column, part in parts if part.role == role}


def _first_and_last_names(layout: Layout) -> dict[int, str]:
    """Return the roles of the columns of names, if each person has one for a first name and one for a last."""
    role = "first" if _parts(layout, "first") else "name"
    firsts, lasts = _parts(layout, role), _parts(layout, "last")
    if sorted(firsts.values()) != sorted(lasts.values()):
        return {}
    # One partner's two columns cannot be told from those of the person under "Name".
    if role == "first" and layout.columns("name") and list(firsts.values()) == [_PARTNER]:
        return {}
    return dict.fromkeys(firsts, role) | dict.fromkeys(lasts, "last")


def _with_emails(layout: Layout) -> Layout:
    """Give a role to the columns of emails, if there is one for each person or they say whose they are."""
    people, emails = _name_columns(layout), _parts(layout, "email")
    if len(people) < 2:
        return layout
    whose = {_whose(layout, each) for each in people}
    if len(emails) == len(people) or (len(set(emails.values())) == len(emails) and whose >= set(emails.values())):
        return _changed(layout, dict.fromkeys(emails, "email"))
    # Of fewer addresses than people, one that has a number is not surely the first person's.
    return _changed(layout, {column: "" for column, tags in emails.items() if tags not in ((), ("1",))})


def _repeats_a_heading(layout: Layout, column: int) -> bool:
    own = layout.columns("name", "first", "last")
    return any(layout.heading(each).casefold() == layout.heading(column).casefold() for each in own)


def _may_name_people(layout: Layout, column: int, rows: Sequence[Row]) -> bool:
    heading = layout.heading(column)
    part = _part(heading)
    headed = (
        (part.role in NAMING and part.tags)
        or (heading and _repeats_a_heading(layout, column))
        or is_another_player(heading)
        or read_heading(heading).rank == 2
    )
    return bool(headed) and part.role != "email" and any(re.search(r"[^\W\d]", row.cell(column)) for row in rows)


def _under_a_merged_heading(layout: Layout, rows: Sequence[Row]) -> list[int]:
    """Return the columns with no heading that follow the names, and have another name in most rows."""
    found: list[int] = []
    headings = layout.header.cells if layout.header else ()
    # A cell beyond a text file's header comes of a stray separator.
    width = len(headings) if layout.grid.text else len(layout.roles)
    for start in layout.columns("name"):
        for column in range(start + 1, min(width, len(layout.roles))):
            names = {cell for row in rows if re.fullmatch(r"[^\W\d][^\d@]+", cell := row.cell(column))}
            if layout.heading(column) or layout.roles[column] or 2 * len(names) <= len(rows) * (not found):
                break
            found.append(column)
    return found


def _is_a_team(layout: Layout, rows: Sequence[Row], pairs: bool | None) -> bool:
    """Return whether each row is a whole team, so that a merged heading is not over a first and a last name."""
    teams = {row.cell(column) for column in layout.columns("team") for row in rows}
    several = any(_SEVERAL.search(plain_letters(layout.heading(each))) for each in layout.columns("name"))
    return len(teams) == len(rows) and bool(several or pairs)


def _are_players(layout: Layout, columns: Sequence[int]) -> bool:
    """Return whether the headings leave no doubt. Without a team, "Name 2" may be a second first name."""
    headings = [layout.heading(each) for each in columns]
    if not all(_part(layout.heading(each)).tags or _repeats_a_heading(layout, each) for each in columns):
        return False
    only_names = any(mentions(each, "own name") and not mentions(each, "player") for each in headings)
    return bool(layout.columns("team")) or not only_names
