"""The players and results in one row of a sheet, in each layout, still as text."""

import re
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.common import limits
from tournaments.common.pairs import as_pair
from tournaments.exchange.parsers.faults import RowErrors, bad_file
from tournaments.exchange.parsers.grids import Row
from tournaments.exchange.parsers.headings import Header, person_in, rows_below
from tournaments.exchange.parsers.layout import Layout
from tournaments.exchange.parsers.results.options import COLUMNS, ORDER, ROWS, Options
from tournaments.exchange.parsers.results.scores import is_absent, is_figure, number_in
from tournaments.exchange.parsers.results.totals import split_off_totals
from tournaments.exchange.parsers.series import player_in, read_heading

# In a cell for a name. Their case matters, since Nan and Na are names.
_NOBODY: Final = {"", *"- -- – — . x NA N/A n/a #N/A <NA> NaN nan null NULL None none nobody brak nikt".split()}
_WITH_A_SCORE: Final = re.compile(r"(.+?)[ :(]+([-−]?\d{1,7})(?:[.,]\d+)?\)?")


class Entry(NamedTuple):
    """One player's or pair's cells in a row."""

    name: str
    value: str
    # The column that has the name, or is headed by it.
    column: int = 0
    team: str = ""
    partner: str = ""


def value_columns(layout: Layout, options: Options) -> list[int]:
    """Return the columns that decide who won: those of the scores, or else those of the places."""
    scores, places = layout.columns("score"), layout.columns("place")
    return places if not scores or (options.rank_by == "places" and len(places) == len(scores)) else scores


def entry_reader(layout: Layout, options: Options) -> Callable[[Row], list[Entry]]:
    """Return a function that reads a row's entries, or raises ValueError."""
    values = value_columns(layout, options)
    if layout.kind == ROWS:
        return _one_player(layout, values[0])
    if layout.kind == COLUMNS:
        return _under_names(layout, values, options.zero == "absent")
    if layout.columns("order"):
        return lambda row: _placed(
            [(at, name, "") for at in layout.columns("order") for name in _listed(row.cell(at))], options.partners
        )
    return _in_order(layout, options.partners) if layout.kind == ORDER else _side_by_side(layout, values)


def names_in_order(cell: str) -> list[str]:
    """Split a cell that lists several names, or return nothing if it does not.

    >>> names_in_order("1. Ala, 2. Omar > Ruth"), names_in_order("Ala")
    (['Ala', 'Omar', 'Ruth'], [])
    """
    names = [re.sub(r"^\d{1,2}[.)] ?", "", each.strip()) for each in re.split(r"[,;>،؛\n]", cell[:1000])]
    return [*filter(None, names)] if any(names[1:]) else []


def game_rows(layout: Layout, faults: RowErrors) -> tuple[list[Row], list[Row]]:
    """Return the rows below a sheet's header that may hold games, and those that only add other rows up."""
    header = layout.header and Header(layout.header, {})
    rows = rows_below(layout.grid, header)
    if not header:
        # With no header to stand above, a title is known by having one cell.
        rows = rows[next((at for at, row in enumerate(rows) if any(row.cells[1:])), 0) :]
    return (rows, []) if layout.kind == ROWS else split_off_totals(layout, rows, faults)


def _one_player(layout: Layout, value: int) -> Callable[[Row], list[Entry]]:
    columns = {role: column for column, role in enumerate(layout.roles) if role}
    if columns.keys().isdisjoint(("name", "first", "last")):
        columns["name"] = columns.pop("team")
    team, partner = columns.get("team"), columns.get("partner")
    if columns.keys().isdisjoint(("first", "last", "team", "partner")):
        return lambda row: [Entry(_name(row, columns["name"]), row.cell(value))]
    return lambda row: [Entry(person_in(row, columns), row.cell(value), 0, row.cell(team), row.cell(partner))]


def _under_names(layout: Layout, values: Sequence[int], zero_is_absent: bool) -> Callable[[Row], list[Entry]]:
    if layout.heading(limits.SHEET_COLUMNS - 1):
        raise bad_file(_("A sheet can have up to {count} columns.").format(count=limits.SHEET_COLUMNS - 1))
    header, faults = layout.header or Row(0, ()), RowErrors()
    with faults.at(layout.grid.where(header)):
        names = {column: player_in(_name(header, column)) for column in values}
    faults.raise_any()

    def read(row: Row) -> list[Entry]:
        found = [
            Entry(names[column], cell, column)
            for column, cell in row.filled()
            if column in names and not is_absent(cell) and not (zero_is_absent and number_in(cell) == 0)
        ]
        if found[1:] and found[0].value != found[1].value and not any(is_figure(each.value) for each in found):
            raise ValueError(
                _("the players’ names seem to change here. Give the sheet one header, with a column for everyone")
            )
        return found

    return read


def _side_by_side(layout: Layout, values: Sequence[int]) -> Callable[[Row], list[Entry]]:
    names, partners = layout.columns("name") or layout.columns("team"), layout.columns("partner")
    seats: list[tuple[int, int | None, str]]
    if len(values) == len(names):
        seats = [(name, partners[at] if partners else None, "") for at, name in enumerate(names)]
    else:
        seats = sorted((each, None, str(side)) for columns in (names, partners) for side, each in enumerate(columns))
    matched = zip(seats, _matched(layout, [name for name, *__ in seats], values), strict=True)
    in_order = sorted(matched, key=lambda each: min(each[0][0], each[1]))

    def read(row: Row) -> list[Entry]:
        found = []
        for (column, partner, team), value in in_order:
            if min(column, value) >= len(row.cells):
                break
            name, cell = _name(row, column), row.cell(value)
            # An online form may fill an empty seat with a dash and a zero.
            if not ((name in _NOBODY or is_absent(name)) and (is_absent(cell) or number_in(cell) == 0)):
                found.append(Entry(name, cell, column, team, "" if partner is None else _name(row, partner)))
        return sorted(found, key=lambda each: each.column)

    return read


def _matched(layout: Layout, names: Sequence[int], values: Sequence[int]) -> Sequence[int]:
    """Return each name's column of scores: the one whose heading has the same tag, or else the next in order."""
    tags = {column: read_heading(layout.heading(column)).tags for column in (*names, *values)}
    found = [[each for each in values if tags[each] and tags[name][: len(tags[each])] == tags[each]] for name in names]
    matched = [own[0] for own in found if len(own) == 1]
    return matched if len(set(matched)) == len(names) else values


def _in_order(layout: Layout, pairs: bool) -> Callable[[Row], list[Entry]]:
    names, partners = layout.columns("name") or layout.columns("team"), layout.columns("partner")
    seats = [(name, partners[at] if partners else None) for at, name in enumerate(names)]
    ranks = {name: read_heading(layout.heading(name)).rank or 0 for name in names}
    if all(ranks.values()):
        seats.sort(key=lambda seat: ranks[seat[0]])
    return lambda row: _placed(
        [
            (at, name, "" if mate is None else _name(row, mate))
            for at, mate in seats
            if at < len(row.cells) and (name := _name(row, at)) not in _NOBODY
        ],
        pairs,
    )


def _listed(cell: str) -> list[str]:
    return names_in_order(cell) or [cell]


def _placed(cells: Sequence[tuple[int, str, str]], pairs: bool) -> list[Entry]:
    """Give each name its place. Names that "=" joins share one."""
    found: list[Entry] = []
    for column, names, partner in cells:
        place, tied = str(len(found) + 1), re.split(r"(?<=\S) *= *(?=\S)", names)
        found += [Entry(name, place, column, partner=partner) for name in tied]
    if odd := next((each.name for each in found if not any(map(str.isalnum, each.name))), None):
        raise ValueError(_("“{text}” is not a player").format(text=odd[:20]))
    joined = [each.name for each in found if not pairs and as_pair(each.name)]
    if joined and len(joined) < len(found):
        raise ValueError(
            _("“{text}” seems to be two people. Write a tie like “Ala = Omar”").format(text=joined[0][:60])
        )
    scored = {match[1]: match[2] for each in found if (match := _WITH_A_SCORE.fullmatch(each.name[:100]))}
    if len(scored) == len(found) > 1 and len({*scored.values()}) > 1 and any(each[1:] for each in scored.values()):
        raise ValueError(
            _("“{text}” seems to have a score in it. Give the scores columns of their own").format(
                text=found[0].name[:40]
            )
        )
    return found


def _name(row: Row, column: int) -> str:
    cell = row.cell(column)
    return person_in(row, {"name": column}) if "'" in cell or "#" in cell else cell
