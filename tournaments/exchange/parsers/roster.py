"""Reading the people in a roster, once its layout is known."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Final, NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext
from tournaments.common import limits
from tournaments.common.names import clean_person_name, clean_team_name, name_key, read_name_line, without_list_marks
from tournaments.common.pairs import as_pair, joined_by_dash
from tournaments.exchange.parsers.faults import RowErrors, Where, bad_file
from tournaments.exchange.parsers.grids import Row
from tournaments.exchange.parsers.headings import NO_EMAIL, Header, person_in, rows_below
from tournaments.exchange.parsers.layout import Layout, about_columns
from tournaments.exchange.parsers.roster_people import columns_by_person

ROLES: Final = {
    "name": gettext_noop("Name"),
    "first": gettext_noop("First name"),
    "last": gettext_noop("Last name"),
    "email": gettext_noop("Email"),
    "partner": gettext_noop("Partner"),
    "team": gettext_noop("Team"),
    "seed": gettext_noop("Seed"),
}
_NOTHING: Final = {
    "",
    "-",
    "–",
    "—",
    "?",
    "tbd",
    "tba",
    "n/a",
    "#n/a",
    "na",
    "none",
    "null",
    "no",
    "brak",
    "nie ma",
    "لا يوجد",
}


class Person(NamedTuple):
    """One person as read from a row of a roster."""

    where: Where
    name: str
    email: str = ""
    partner: str = ""
    team: str = ""
    seed: int | None = None
    partner_email: str = ""


def read_people(layout: Layout, pairs: bool | None = None) -> list[Person]:
    """Return the people in a roster. Refuse it if its layout is unclear or any row is bad.

    `pairs` says whether it is for a tournament of pairs or of single players; with None it is for a club.
    """
    _require_clear(layout)
    faults = RowErrors()
    people = list(_as_written(layout, pairs, faults))
    names = without_list_marks([each.name for each in people])
    # A line with only its number is a free place.
    people = [
        each._replace(name=name) for each, name in zip(people, names, strict=True) if name or each.email or each.partner
    ]
    meant = _meant_as_pairs(people, pairs)
    for at, person in enumerate(people):
        with faults.at(person.where):
            people[at] = _named(person, at in meant, layout.header is None)
    faults.raise_any()
    if not people:
        raise bad_file(_("There are no names in it."))
    return people


def _require_clear(layout: Layout) -> None:
    firsts, lasts = len(layout.columns("first") or layout.columns("name")), len(layout.columns("last"))
    unmatched = lasts not in (0, firsts) and (lasts > 1 or layout.columns("first")[1:])
    if unmatched or any(layout.columns(role)[1:] for role in ("partner", "team", "seed")):
        raise bad_file(_("Two columns are given the same meaning."))
    if not has_names(layout.roles):
        raise about_columns(
            _("It is not clear which column has the names. Head it “Name”, or say which column is which.")
        )
    if layout.question:
        raise layout.question


def _as_written(layout: Layout, pairs: bool | None, faults: RowErrors) -> Iterator[Person]:
    """Yield the people in each row, with their names as the cells have them."""
    grid, (own, *others) = layout.grid, columns_by_person(layout)
    own |= {role: column for role in ("team", "seed") for column in layout.columns(role)}
    partner = others.pop(0) if layout.columns("partner") or (pairs and len(others) == 1) else {}
    rows = rows_below(grid, layout.header and Header(layout.header, own))
    if len(rows) * (1 + len(others)) > limits.ROSTER:
        raise bad_file(
            ngettext(
                "A roster has at most {count:,} person.", "A roster has at most {count:,} people.", limits.ROSTER
            ).format(count=limits.ROSTER)
        )
    telling = [column for role, column in (*own.items(), *partner.items()) if role != "seed"]
    for row in rows:
        with faults.at(where := grid.where(row)):
            grid.check_width(row, layout.header)
            # A row with only its number, or a note, is nobody.
            if any(map(row.cell, telling)):
                person = _person(where, row, own)
                if _names_someone(row, partner):
                    mate = _person(where, row, partner)
                    person = person._replace(partner=clean_person_name(mate.name), partner_email=mate.email)
                yield person
            yield from (_person(where, row, each) for each in others if _names_someone(row, each))


def _names_someone(row: Row, columns: dict[str, int]) -> bool:
    return not all(is_nothing(row.cell(column)) for role, column in columns.items() if role != "email")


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
            if name_key(each.name) not in partners and sizes[name_key(each.team)] < 2 and may_be_two(each.name)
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


def may_be_two(name: str) -> bool:
    """Whether a name has any sign of being two. Without one, its row only lacks a partner."""
    return bool(as_pair(name) or re.search(r"[/&+:]|\sو|\s(?:and|i|-)\s", name))


def _named(person: Person, pair: bool, headless: bool) -> Person:
    """Return the person with their names cleaned, and with `pair`, parted into their own and their partner's."""
    if pair:
        (name, partner), team = read_name_line(person.name, pairs=True)
        return person._replace(name=name, partner=partner, team=person.team or team)
    typed = headless or person.name.endswith(":")
    name = read_name_line(person.name, pairs=False).names[0] if typed else clean_person_name(person.name)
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
        return "" if is_nothing(cell) else cell

    name, seed = person_in(row, columns), optional("seed")
    if not name:
        email = optional("email")
        raise ValueError(_("there is no name for {email}").format(email=email[:60]) if email else _("there is no name"))
    if seed and not re.fullmatch(r"\d{1,5}([.,]0*)?", seed):
        raise ValueError(_("the seed “{text}” is not a whole number").format(text=seed[:20]))
    number = int(re.split("[.,]", seed)[0]) if seed else None
    return Person(where, name, _email(optional("email")), team=optional("team"), seed=number)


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


def has_names(roles: Collection[str]) -> bool:
    return any(role in roles for role in ("name", "first", "last"))


def is_nothing(cell: str) -> bool:
    return cell.casefold() in _NOTHING or bool(NO_EMAIL.fullmatch(cell))
