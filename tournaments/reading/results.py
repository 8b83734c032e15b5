"""A club's past results: a row for each player in each game."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Final, NamedTuple

from engine.words import later, say, say_count
from tournaments.errors import Refused
from tournaments.names import clean_name, name_key
from tournaments.reading.dates import Reading, order_of, read_date
from tournaments.reading.faults import Faults, Where
from tournaments.reading.grids import Grid, bad_file, read_grids
from tournaments.reading.headings import columns_in, find_header, is_total, person_in, rival_headings, rows_below
from tournaments.reading.scores import read_score, three_decimals

_ROLES: Final = ("date", "game", "name", "first", "last", "score", "team")
SEATS: Final = range(2, 11)
_OUT_OF_ORDER: Final = {
    "dmy": later("“{text}” is not a date with the day first, as the rest are read"),
    "mdy": later("“{text}” is not a date with the month first, as the rest are read"),
    "ymd": later("“{text}” is not a date with the year first, as the rest are read"),
}


class Cells(NamedTuple):
    where: Where
    date: str
    game: str
    name: str | ValueError
    score: str
    team: str


class Result(NamedTuple):
    where: Where
    name: str
    score: int
    # Partners have the same.
    side: int = 0
    team: str = ""


class PastResults(NamedTuple):
    day: date
    label: str
    results: list[Result]

    @property
    def called(self) -> dict[str, object]:
        """The details by which a message names it."""
        return {"label": self.label[:20], "day": self.day}


def read_results(data: bytes, partners: bool, order: str | None, latest: date, faults: Faults) -> list[PastResults]:
    """By date, and on one date in the file's order. Bad rows go to `faults`, and their games are left out."""
    rows, readings = _cells(data), cache(read_date)
    order = order or _order(rows, latest)
    padded, tidy, key = three_decimals(row.score for row in rows), cache(clean_name), cache(_label)
    score = cache(read_score)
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
            causes.append(say("there is no game label"))
        try:
            result = Result(row.where, _name(row, tidy), score(row.score, padded), team=row.team)
        except (ValueError, Refused) as error:
            causes.append(str(error))
        if causes:
            faults.add(row.where, say("; ").join(causes))
        if day is None or not row.game:
            unplaced.add(day or key(row.game))
        elif result is None:
            spoilt.add((day, key(row.game)))
        else:
            above = games.setdefault((day, key(row.game)), [])
            if not (above and result.score == sum(each.score for each in above[:11]) and is_total(result.name)):
                above.append(result)
    # A game that lost a row to a fault would only be reported again for being too small.
    whole = [
        PastResults(*each, results)
        for each, results in games.items()
        if each not in spoilt and unplaced.isdisjoint(each)
    ]
    return sorted(_with_sides(whole, partners, faults), key=lambda game: game.day)


def _cells(data: bytes) -> list[Cells]:
    """From every sheet that has the four columns."""
    found: list[Cells] = []
    lacking = []
    for grid in read_grids(data, lambda cells: len(columns_in(cells, _ROLES))):
        header = find_header(grid, _ROLES)
        columns = header.columns if header else {}
        have = {"player" if role in ("name", "first", "last") else role for role in columns}
        lacking.append([role for role in ("date", "game", "player", "score") if role not in have])
        if lacking[-1] and grid.name and _looks_like_results(grid, lacking[-1]):
            raise bad_file(
                say(
                    "Sheet {sheet} has no column headed {headings}. Put that right, or hide it.",
                    sheet=grid.name,
                    headings=say(" or ").join(lacking[-1]),
                )
            )
        for role in ("date", "game", "name", "score") if header and not lacking[-1] else ():
            if header and (rivals := rival_headings(header.row.cells, role)):
                raise bad_file(
                    # Translators: {heading} stays in English: date, game, name or score.
                    say(
                        "“{one}” and “{other}” could both be the {heading}. Head just one of them “{heading}”.",
                        one=rivals[0],
                        other=rivals[1],
                        heading=role,
                    )
                )
        day = game = ""
        for row in () if lacking[-1] else rows_below(grid, header):
            # Merged cells, or a list that names each game once, leave both empty below their first row.
            if row.cell(columns["date"]) or row.cell(columns["game"]):
                day, game = row.cell(columns["date"]), row.cell(columns["game"])
            try:
                grid.check_width(row, header and header.row)
                name: str | ValueError = person_in(row, columns)
            except ValueError as error:
                name = error
            found.append(
                Cells(grid.where(row), day, game, name, row.cell(columns["score"]), row.cell(columns.get("team")))
            )
    if all(lacking):
        missing = say(" or ").join(min(lacking, key=lambda roles: len(roles)))
        raise bad_file(
            # Translators: keep the headings date, game, player and score in English, as {headings} are.
            say(
                "No column is headed {headings}. The file needs a header with date, game, player and score.",
                headings=missing,
            )
        )
    if not found:
        raise bad_file(say("There are no results below the header."))
    return found


def _looks_like_results(grid: Grid, lacking: Sequence[str]) -> bool:
    with suppress(ValueError):
        return len(lacking) == 1 or (
            len(grid.rows[-1].cells) >= 4 and len(lacking) == 4 and bool(read_date(grid.rows[-1].cells[0]))
        )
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
        raise ValueError(say(_OUT_OF_ORDER[order], text=text))
    if day > latest:
        raise ValueError(say("the date {day} is in the future", day=day))
    if day < date(1900, 1, 1):
        raise ValueError(say("the date {day} is too long ago", day=day))
    return day


def _name(row: Cells, tidy: Callable[[str], str]) -> str:
    if isinstance(row.name, ValueError):
        raise row.name
    if not row.name:
        raise ValueError(say("there is no player"))
    return " / ".join(map(tidy, row.name.split(" / ")))


def _label(text: str) -> str:
    """A spreadsheet may write game 7 as 7.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", name_key(text))


def _with_sides(games: Sequence[PastResults], partners: bool, faults: Faults) -> list[PastResults]:
    # Where every game lists each side's score twice running, those two rows are the partners.
    scores = [[result.score for result in game.results] for game in games if len(game.results) == 4]
    adjacent = all(a == b and c == d for a, b, c, d in scores) and any(a != c for a, _, c, _ in scores)
    found = []
    for game in games:
        with faults.at(game.results[0].where):
            results = _pairs(game, adjacent) if partners else _solo(game)
            seen: dict[str, Result] = {}
            for result in results:
                if (first := seen.setdefault(name_key(result.name), result)) is not result:
                    twice = say("{name} is in game {label} of {day} twice", name=result.name, **game.called)
                    faults.add(result.where, f"{twice}: {first.where.reference}")
            found.append(game._replace(results=results))
    return found


def _solo(game: PastResults) -> list[Result]:
    results = game.results
    if len(results) not in SEATS:
        raise ValueError(
            say_count(
                "game {label} of {day} has {count} player, and a game has 2 to {most}",
                "game {label} of {day} has {count} players, and a game has 2 to {most}",
                len(results),
                most=SEATS[-1],
                **game.called,
            )
        )
    if any(" / " in result.name for result in results):
        raise ValueError(say("game {label} of {day} names a pair. Import it as Trix in pairs", **game.called))
    return [Result(where, name, score, side) for side, (where, name, score, *_) in enumerate(results)]


def _pairs(game: PastResults, adjacent: bool) -> list[Result]:
    """A side's score is the sum of its two rows; a row that names both partners has it all."""
    results = game.results
    if len(results) == 2 and all(result.name.count("/") == 1 for result in results):
        return [
            Result(result.where, clean_name(name), 0 if second else result.score, side)
            for side, result in enumerate(results)
            for second, name in enumerate(result.name.split("/"))
        ]
    if len(results) != 4 or any(" / " in result.name for result in results):
        raise ValueError(say("game {label} of {day} needs four players’ rows, or two like “Ala / Omar”", **game.called))
    teams = [name_key(result.team) for result in results]
    sides = [int(team != teams[0]) for team in teams] if any(teams) else [0, 0, 1, 1] if adjacent else [0, 1, 0, 1]
    if any(teams) and (sum(sides) != 2 or len(set(teams)) != 2):
        raise ValueError(say("game {label} of {day} needs two teams of two", **game.called))
    return [result._replace(side=side) for result, side in zip(results, sides, strict=True)]
