"""Which columns have a game's date and label."""

import re
from collections.abc import Sequence
from typing import Final

from tournaments.exchange.parsers.headings import is_about, rival_columns, role_of
from tournaments.exchange.parsers.results.columns import Column, Holds
from tournaments.exchange.parsers.results.guesses import Guess, Roles, between_rivals
from tournaments.exchange.parsers.results.options import (
    LABELS,
)

_TIME: Final = re.compile(r"(?i)\d\d?:\d\d(?::\d\d)? ?(?:[ap]m)?")


def numbers_a_game(title: str) -> bool:
    return any(map(str.isdecimal, title)) and (is_about(title, "round") or role_of(re.sub(r"\d", "", title)) == "game")


def labels_of_rows(columns: Sequence[Column], roles: Roles) -> Roles:
    """Return the changes to the columns that tell games apart, in a sheet that has a row for each player."""
    labels = [columns[at] for at, role in roles.items() if role in LABELS]
    if not labels:
        times = (
            each for each in columns if each.at not in roles and all(map(_TIME.fullmatch, filter(None, each.cells)))
        )
        return next(({each.at: "game"} for each in times if 0 < 2 * len({*each.cells} - {""}) <= len(each.cells)), {})
    rows = [*zip(*(columns[at].cells for at, role in roles.items() if role in ("date", *LABELS)), strict=True)]
    # A table that nobody shares is a seat.
    alone = "game" in roles.values() and len({*rows}) == len(rows)
    return {each.at: "" for each in labels if alone and roles[each.at] != "game" and all(each.cells)}


def guess_date_and_labels(columns: Sequence[Column]) -> Guess:
    titles = [each.title for each in columns]
    roles = dict.fromkeys(rival_columns(titles, "game"), "game")
    for label in ("round", "table"):
        if (
            found := next(
                (each for each in columns if is_about(each.title, label) and not numbers_a_game(each.title)), None
            )
        ) is not None:
            roles.setdefault(found.at, label)
    # "Played" may count games.
    dates = [columns[at] for at in rival_columns(titles, "date") if not _has_counts(columns[at])]
    # "Day" may be the day of the week.
    if dates[1:] or (dates and dates[0].holds is Holds.TEXT):
        dates = [each for each in columns if each.holds is Holds.DATES and each.at not in roles] or dates
    # A form may be filled in days after the game.
    dated = [each for each in columns if each.holds is Holds.DATES]
    dates = dates or [each for each in dated if not each.is_timestamp] or dated[:1]
    if dates[1:] and dates[0].cells != dates[1].cells:
        return Guess(roles | {dates[0].at: "date"}, *between_rivals(dates, "date"))
    return Guess(roles | {each.at: "date" for each in dates[:1]})


def _has_counts(column: Column) -> bool:
    return any(column.cells) and all(len(cell) < 4 and cell.isdecimal() for cell in column.cells if cell)
