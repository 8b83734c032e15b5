"""Each row's date and label, which a sheet may write once for many rows, or in a title."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cache
from itertools import pairwise
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.exchange.parsers.faults import Question, bad_file
from tournaments.exchange.parsers.grids import Row
from tournaments.exchange.parsers.headings import is_about, role_of
from tournaments.exchange.parsers.layout import Layout
from tournaments.exchange.parsers.results.dates import date_in, is_date, read_date
from tournaments.exchange.parsers.results.options import LABELS, ROWS

_NUMBERED: Final = re.compile(r"([^\W\d_]{3,12})\.? ?(?:no\.?|nr\.?|#|رقم)? ?(\d{1,4}|[A-Z])\b(?![-/.]\d)")
_AS_ABOVE: Final = {'"', "''", "〃", '-"-', "-||-", "ditto", "jw.", "j.w.", "NA", "<NA>", "NaN", "NaT"}


class Labelled(NamedTuple):
    """A row of results, with its date and the parts of its game's label, all still as text."""

    row: Row
    date: str
    # A part is None where it is missing, although other rows of its game have it.
    label: tuple[str | None, ...]
    # Whether the row itself, or a title just above it, has the date.
    dated: bool


def label_rows(layout: Layout, rows: Sequence[Row], given: date | None, alone: bool) -> list[Labelled]:
    """Return a sheet's rows with their dates and labels, leaving out the titles between them.

    `given` is the date for a sheet that has none. If it is the only sheet to import, it is `alone`, and that date also
    beats its title's.
    """
    columns = {role: layout.columns(role) for role in ("date", *LABELS)}
    rows, titles = _without_titles(layout, rows)
    in_name, in_title = _stated_in(layout.grid.title), _above_the_header(layout)
    dates = _cells(rows, next(iter(columns["date"]), None), titles["date"])
    if rows and not dates[0] and not (columns["date"] and any(dates)):
        stated = [each["date"] for each in (in_title, in_name) if "date" in each]
        dates[0] = str(given) if given and alone and not any(dates) else _one_date(layout, stated) or str(given or "")
        if not any(dates):
            raise _no_date(layout)
    # Where rows have labels, a lone sheet's title would make them depend on how the file was saved.
    above = in_name | in_title if layout.grid.name or not layout.columns(*LABELS) else {}
    parts = []
    for role in LABELS:
        own_columns: Sequence[int | None] = columns[role] or (None,)
        for column in own_columns:
            cells = _cells(rows, column, titles[role])
            if column is None and rows and role in above:
                cells[0] = cells[0] or above[role]
            parts += [cells] if any(cells) else []
    repeats = [layout.kind == ROWS and not any(cells) for cells in zip(dates, *parts, strict=True)]
    days = _fill_down(dates, repeats, [""] * len(rows))
    tidy = cache(normal_label)
    labels = _mark_missing([[*map(tidy, _fill_down(cells, repeats, days))] for cells in parts], days)
    return [*map(Labelled._make, zip(rows, days, labels, map(bool, dates), strict=True))]


def normal_label(text: str) -> str:
    """Normalize a game's label. A spreadsheet may write game 7 as 7.0.

    Stored games are identified by the result, so this function's output must never change.
    """
    label = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
    return re.sub(r"^(\d+)[.,]0+$", r"\1", label)


def _no_date(layout: Layout) -> Question:
    if layout.grid.name:
        message = _("Sheet {sheet} has no date. When were its games played?").format(sheet=layout.grid.name)
    else:
        message = _("The file has no date. When were its games played?")
    return Question(message, (), code="missing_date", option="date")


def _cells(rows: Sequence[Row], column: int | None, titles: dict[int, str]) -> list[str]:
    cells = (
        [""] * len(rows)
        if column is None
        else ["" if (cell := row.cell(column)) in _AS_ABOVE else cell for row in rows]
    )
    for index, text in titles.items():
        if index < len(cells):
            cells[index] = cells[index] or text
    return cells


def _stated_in(title: str) -> dict[str, str]:
    """Return the date, game, round and table that a title such as "Round 2, 13 March 2026" states."""
    found = {"date": day} if (day := date_in(title)) else {}
    for word, number in _NUMBERED.findall(title[:200]):
        role = next((each for each in ("round", "table") if is_about(word, each)), None) or role_of(word)
        if role in LABELS:
            found[role] = number
    return found


def _above_the_header(layout: Layout) -> dict[str, str]:
    """Return what a sheet's titles state. Refuse it if one row of them heads several tables."""
    found: dict[str, str] = {}
    for row in layout.grid.rows[:30]:
        if layout.header and row.line < layout.header.line:
            if sum(_stated_in(cell).keys() == {"table"} for __, cell in row.filled()) > 1:
                cause = _("{where}: several tables are side by side. Put them one under another, each below its title.")
                raise bad_file(cause.format(where=layout.grid.where(row)))
            found |= _stated_in(" ".join(filter(None, row.cells)))
    return found


def _one_date(layout: Layout, stated: Sequence[str]) -> str:
    """Return the date in a sheet's title and name. Refuse two that differ, as when a copied sheet keeps its title."""
    if stated[1:] and {*read_date(stated[0])}.isdisjoint(filter(None, read_date(stated[1]))):
        cause = _("The sheet “{sheet}” has another date in its title. Put one of them right.")
        raise bad_file(cause.format(sheet=layout.grid.title))
    return stated[0] if stated else ""


def _without_titles(layout: Layout, rows: Sequence[Row]) -> tuple[list[Row], dict[str, dict[int, str]]]:
    """Take out the rows that only state a date or label. Return the rest, and by role what is stated above each."""
    kept: list[Row] = []
    titles: dict[str, dict[int, str]] = defaultdict(dict)
    results = layout.columns(*{*layout.roles} - {"", "date", *LABELS})
    for row in rows:
        if len(row.cells) - row.cells.count("") > 1 and (row.cell(results[-1]) or any(map(row.cell, results))):
            kept.append(row)
            continue
        stated = _stated_in(" ".join(filter(None, row.cells)))
        for column in layout.columns("date", *LABELS):
            if (cell := row.cell(column)) and (is_date(cell) if layout.roles[column] == "date" else not stated):
                stated[layout.roles[column]] = cell
        for role, text in stated.items():
            titles[role][len(kept)] = text
        # A date that cannot be read must not leave its games with the one before.
        unread = any(any(map(str.isdecimal, row.cell(column))) for column in layout.columns("date"))
        if not stated and (unread or any(map(row.cell, results))):
            kept.append(row)
    return kept, titles


def _fill_down(cells: Sequence[str], repeats: Sequence[bool], days: Sequence[str]) -> list[str]:
    """Fill in the empty cells that repeat the one above, as merged cells and values written once do.

    In a column that is written in every row, a gap may begin a new game, so it is filled only where that cannot be.
    """
    filled = [*cells]
    if all(cells):
        return filled
    in_every_row = any(one and one == other for one, other in pairwise(cells))
    for at in range(1, len(cells)):
        if not cells[at] and days[at] == days[at - 1]:
            between = at + 1 < len(cells) and cells[at - 1] == cells[at + 1]
            if repeats[at] or between or not in_every_row:
                filled[at] = filled[at - 1]
    return filled


def _mark_missing(parts: Sequence[Sequence[str]], days: Sequence[str]) -> list[tuple[str | None, ...]]:
    """Return each row's label, with None for a part that only other rows of the same game have."""
    labels: list[tuple[str | None, ...]] = [*zip(*parts, strict=True)] if parts else [()] * len(days)
    for at, cells in enumerate(parts):
        if all(cells):
            continue
        games = [(day, *label[:at], *label[at + 1 :]) for day, label in zip(days, labels, strict=True)]
        stated = {game for game, cell in zip(games, cells, strict=True) if cell}
        for index, (game, label) in enumerate(zip(games, labels, strict=True)):
            if not cells[index] and game in stated:
                labels[index] = (*label[:at], None, *label[at + 1 :])
    return labels
