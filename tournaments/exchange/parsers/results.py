"""Parsing a spreadsheet of a club's past results, which has a row for each player in each game."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Final, NamedTuple

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext
from games.variants import variant_named
from tournaments.common.errors import Refused
from tournaments.common.names import clean_person_name, name_key
from tournaments.exchange.parsers.ambiguities import refuse_ambiguities
from tournaments.exchange.parsers.dates import Reading, order_of, read_date
from tournaments.exchange.parsers.faults import RowErrors, Where, bad_file
from tournaments.exchange.parsers.grids import Grid, Row, read_grids
from tournaments.exchange.parsers.headings import (
    Header,
    columns_in,
    could_be_a_name,
    find_header,
    is_total,
    person_in,
    rival_headings,
    rows_below,
)
from tournaments.exchange.parsers.partners import as_pairs, default_sides, looks_like_pairs
from tournaments.exchange.parsers.past_games import Columns, PastResults, Result
from tournaments.exchange.parsers.scores import read_score, three_decimals

_ROLES: Final = ("date", "game", "name", "first", "last", "score", "team", "partner")
SEATS: Final = range(2, 11)
_OUT_OF_ORDER: Final = {
    "dmy": gettext_noop("“{text}” is not a date with the day first, as the rest are read"),
    "mdy": gettext_noop("“{text}” is not a date with the month first, as the rest are read"),
    "ymd": gettext_noop("“{text}” is not a date with the year first, as the rest are read"),
}


class Cells(NamedTuple):
    """The cells of one row of results, before they are parsed."""

    where: Where
    date: str
    game: str
    name: str | ValueError
    score: str
    team: str
    partner: str
    row: Row
    columns: Columns


class Options(NamedTuple):
    """The organizer's settings for reading a file of results."""

    game: str
    partners: bool = False
    date_order: str | None = None
    # For a sheet with no dates.
    day: date | None = None
    encoding: str | None = None


def read_results(data: bytes, options: Options, latest: date, faults: RowErrors) -> list[PastResults]:
    """Return the games in a file of past results, in the file's order.

    Bad rows are added to `faults`, and their games are left out.
    """
    rows, readings = _cells(data, options), cache(read_date)
    order = options.date_order or _order(rows, latest)
    padded, tidy, key = three_decimals(row.score for row in rows), cache(clean_person_name), cache(_label)
    score, total = cache(read_score), cache(is_total)
    games: dict[tuple[date, str], list[Result]] = {}
    spoilt: set[tuple[date, str]] = set()
    unplaced: set[object] = set()
    for row in rows:
        causes, day, result = [], None, None
        try:
            day = _day(readings(row.date), order, row.date, latest)
        except ValueError as error:
            causes.append(str(error))
        if not row.game:
            causes.append(_("there is no game label"))
        try:
            name, points = _name(row, tidy), score(row.score, padded)
            result = Result(row.where, name, points, 0, row.team, row.partner, row.row, row.columns)
        except (ValueError, Refused) as error:
            causes.append(str(error))
        if causes:
            faults.add(row.where, _("; ").join(causes))
        if day is None or not row.game:
            unplaced.add(day or key(row.game))
        elif result is None:
            spoilt.add((day, key(row.game)))
        else:
            above = games.setdefault((day, key(row.game)), [])
            if not total(result.name):
                above.append(result)
            elif not (above[1:] and result.score == sum(each.score for each in above[:11])):
                above.append(result)
                if not could_be_a_name(result.name):
                    faults.add(
                        row.where, _("“{text}” is not a player, nor the sum of the game").format(text=result.name)
                    )
    # A game that lost a row to a fault would only be reported again for being too small.
    whole = [
        PastResults(*each, results)
        for each, results in games.items()
        if each not in spoilt and unplaced.isdisjoint(each)
    ]
    refuse_ambiguities(whole, options.game)
    return _with_sides(whole, options, faults)


def _cells(data: bytes, options: Options) -> list[Cells]:
    """Return the rows of every sheet that has date, game, player and score columns."""
    found: list[Cells] = []
    lacking = []
    for grid in read_grids(data, lambda cells: len(columns_in(cells, _ROLES)), options.encoding):
        header = find_header(grid, _ROLES)
        columns = header.columns if header else {}
        have = {"player" if role in ("name", "first", "last") else role for role in columns}
        have |= {"date"} if options.day else set()
        lacking.append([role for role in ("date", "game", "player", "score") if role not in have])
        if lacking[-1] and grid.name and _looks_like_results(grid, columns, lacking[-1]):
            raise bad_file(
                _("Sheet {sheet} has no column headed {headings}. Put that right, or hide it.").format(
                    sheet=grid.name, headings=_(" or ").join(lacking[-1])
                )
            )
        if header and not lacking[-1]:
            found += _sheet_cells(grid, header, options.day)
    if all(lacking):
        missing = _(" or ").join(min(lacking, key=lambda roles: len(roles)))
        raise bad_file(
            # Translators: keep the headings date, game, player and score in English, as {headings} are.
            _("No column is headed {headings}. The file needs a header with date, game, player and score.").format(
                headings=missing
            )
        )
    if not found:
        raise bad_file(_("There are no results below the header."))
    return found


def _sheet_cells(grid: Grid, header: Header, undated: date | None) -> list[Cells]:
    headings, columns = header.row.cells, header.columns
    for role in ("date", "game", "name", "score"):
        if rivals := rival_headings(headings, role):
            raise bad_file(
                # Translators: {heading} stays in English: date, game, name or score.
                _("“{one}” and “{other}” could both be the {heading}. Head just one of them “{heading}”.").format(
                    one=rivals[0], other=rivals[1], heading=role
                )
            )
    rows, dates = rows_below(grid, header), columns.get("date")
    default = str(undated) if undated and not any(row.cell(dates) for row in rows) else ""
    # The date column is among these for its times, which can tell two games apart.
    read = {column for role, column in columns.items() if role != "date"}
    unread = {heading[:80] or str(column + 1): column for column, heading in enumerate(headings) if column not in read}
    rest, found, day, game = Columns(headings[columns["score"]], unread), [], "", ""
    score, team, partner = map(columns.get, ("score", "team", "partner"))
    for row in rows:
        # Merged cells, or a list that names each game once, leave both empty below their first row.
        if row.cell(dates) or row.cell(columns["game"]):
            day, game = default or row.cell(dates), row.cell(columns["game"])
        try:
            grid.check_width(row, header.row)
            name: str | ValueError = person_in(row, columns)
        except ValueError as error:
            name = error
        found.append(
            Cells(grid.where(row), day, game, name, row.cell(score), row.cell(team), row.cell(partner), row, rest)
        )
    return found


def _looks_like_results(grid: Grid, columns: Mapping[str, int], lacking: Sequence[str]) -> bool:
    """Return whether a sheet that lacks a column seems to hold games, and so must not be skipped."""
    last = grid.rows[-1]
    with suppress(ValueError):
        scores = sum(bool(re.fullmatch(r"-?\d+", cell)) for cell in last.cells)
        wide = scores > 1 if "date" in columns else len(last.cells) >= 4 and not columns
        return len(lacking) == 1 or (wide and bool(read_date(last.cell(columns.get("date", 0)))))
    return False


def _order(rows: Sequence[Cells], latest: date) -> str:
    readings = {}
    for text in dict.fromkeys(row.date for row in rows):
        with suppress(ValueError):
            readings[text] = read_date(text)
    return order_of(readings, latest)


def _day(reading: Reading, order: str, text: str, latest: date) -> date:
    day: date | None = getattr(reading, order)
    if day is None:
        raise ValueError(_(_OUT_OF_ORDER[order]).format(text=text))
    if day > latest:
        raise ValueError(_("the date {day} is in the future").format(day=day))
    if day < date(1900, 1, 1):
        raise ValueError(_("the date {day} is too long ago").format(day=day))
    return day


def _name(row: Cells, tidy: Callable[[str], str]) -> str:
    if isinstance(row.name, ValueError):
        raise row.name
    if not row.name:
        raise ValueError(_("there is no player"))
    return " / ".join(map(tidy, row.name.split(" / ")))


def _label(text: str) -> str:
    """Normalize a game's label. A spreadsheet may write game 7 as 7.0.

    Stored games are identified by the result, so this function's output must never change.
    """
    label = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
    return re.sub(r"^(\d+)[.,]0+$", r"\1", label)


def _with_sides(games: Sequence[PastResults], options: Options, faults: RowErrors) -> list[PastResults]:
    sides = default_sides(games) if options.partners else None
    in_pairs = variant_named(options.game).pairs_title
    if in_pairs and not options.partners and games and all(map(looks_like_pairs, games)):
        paired = _("The file’s team or partner column makes pairs. Import it as {in_pairs}, or delete that.")
        raise bad_file(paired.format(in_pairs=_(in_pairs)))
    found = []
    for game in games:
        with faults.at(game.results[0].where):
            results = as_pairs(game, sides) if sides else _solo(game, options.game)
            seen: dict[str, Result] = {}
            for result in results:
                if (first := seen.setdefault(name_key(result.name), result)) is not result:
                    twice = _("{name} is in game {label} of {day} twice").format(name=result.name, **game.called)
                    faults.add(result.where, f"{twice}: {first.where.reference}")
            found.append(game._replace(results=results))
    return found


def _solo(game: PastResults, kind: str) -> list[Result]:
    results, variant = game.results, variant_named(kind)
    if any(" / " in result.name for result in results):
        in_pairs = _(variant.pairs_title) if variant.pairs_title else _("a game played in pairs")
        paired = _("game {label} of {day} names a pair. Import it as {in_pairs}")
        raise ValueError(paired.format(in_pairs=in_pairs, **game.called))
    if variant.fixed_seats() not in (None, len(results)):
        raise ValueError(
            ngettext(
                "game {label} of {day} has {count} player, and {game} has {seats}",
                "game {label} of {day} has {count} players, and {game} has {seats}",
                len(results),
            ).format(count=len(results), game=variant.title(), seats=variant.fixed_seats(), **game.called)
        )
    if len(results) not in SEATS:
        raise ValueError(
            ngettext(
                "game {label} of {day} has {count} player, and a game has 2 to {most}",
                "game {label} of {day} has {count} players, and a game has 2 to {most}",
                len(results),
            ).format(count=len(results), most=SEATS[-1], **game.called)
        )
    return [Result(where, name, score, side) for side, (where, name, score, *__) in enumerate(results)]
