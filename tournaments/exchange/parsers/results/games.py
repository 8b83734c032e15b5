"""Reading the games in a file's sheets, once their layouts are known."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache, partial
from typing import Final, NamedTuple

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.common.names import clean_person_name
from tournaments.exchange.parsers.faults import Question, RowErrors, bad_file
from tournaments.exchange.parsers.grids import Row
from tournaments.exchange.parsers.headings import could_be_a_name, is_total
from tournaments.exchange.parsers.layout import Layout, which_sheet
from tournaments.exchange.parsers.results import ambiguities, oddities
from tournaments.exchange.parsers.results.dates import order_of, read_date
from tournaments.exchange.parsers.results.labels import Labelled, label_rows
from tournaments.exchange.parsers.results.options import ORDER, RANKINGS, ROWS, Options
from tournaments.exchange.parsers.results.partners import with_sides
from tournaments.exchange.parsers.results.past_games import EXPORTED_RANKING, PastResults, Result
from tournaments.exchange.parsers.results.rows import Entry, entry_reader, game_rows, value_columns
from tournaments.exchange.parsers.results.scores import is_absent, is_ordinal, read_place, read_score, style_of

_OUT_OF_ORDER: Final = {
    "dmy": gettext_noop("“{text}” is not a date with the day first, as the rest are read"),
    "mdy": gettext_noop("“{text}” is not a date with the month first, as the rest are read"),
    "ymd": gettext_noop("“{text}” is not a date with the year first, as the rest are read"),
}


class FileResults(NamedTuple):
    """A file's games in its own order, and whatever in it looks odd."""

    games: list[PastResults]
    notes: list[str]


class _Sheet(NamedTuple):
    layout: Layout
    rows: Sequence[Labelled]
    totals: Sequence[Row]


def read_results(layouts: Sequence[Layout], options: Options, latest: date, faults: RowErrors) -> FileResults:
    """Return the games in these sheets. Bad rows are added to `faults`, and their games are left out."""
    sheets = []
    for layout in layouts:
        with _about_a_later_sheet(layout, layouts):
            if layout.question:
                raise layout.question
        rows, totals = game_rows(layout, faults)
        sheets.append(_Sheet(layout, label_rows(layout, rows, options.date, alone=not layouts[1:]), totals))
    if not any(sheet.rows for sheet in sheets):
        raise bad_file(_("There are no results below the header."))
    collector = _Collector(options, options.date_order or _order(sheets, latest), latest, faults)
    for sheet in sheets:
        collector.add(sheet)
    games = collector.whole_games()
    ambiguities.check_file(layouts, games, options)
    by_sheet: dict[str, list[PastResults]] = {layout.grid.name: [] for layout in layouts}
    for game in games:
        by_sheet[game.where.sheet].append(game)
    found, notes = [], oddities.sheets_passed_over(layouts)
    for layout, __, sums in sheets:
        if own := by_sheet[layout.grid.name]:
            with _about_a_later_sheet(layout, layouts):
                notes += ambiguities.check_sheet(layout, own, options)
            found += with_sides(layout, own, options, faults)
            notes += oddities.in_sheet(layout, own, sums, options)
    if (
        options.date
        and sum(
            sheet.rows[0].date == str(options.date)
            for sheet in sheets
            if sheet.rows and not sheet.layout.columns("date")
        )
        > 1
    ):
        notes.append(
            _(
                "Several sheets have no date, and all are given {day}. If theirs differ, import them one at a time."
            ).format(day=options.date)
        )
    if not (found or faults):
        raise bad_file(_("There are no results below the header."))
    return FileResults(found, [*dict.fromkeys(notes), *oddities.in_games(found)])


@contextmanager
def _about_a_later_sheet(layout: Layout, layouts: Sequence[Layout]) -> Iterator[None]:
    """Turn a question about a sheet's columns into one about sheets, if its answer would go to the first sheet."""
    try:
        yield
    except Question as question:
        first = layouts[0].header
        if question.option != "columns" or (layout.header and layout.header.cells) == (first and first.cells):
            raise
        message = _("Sheet {sheet}: {cause} Import the sheets one at a time.")
        raise which_sheet(
            message.format(sheet=layout.grid.name, cause=question), [each.grid for each in layouts]
        ) from None


def _order(sheets: Sequence[_Sheet], latest: date) -> str:
    readings = {}
    for text in dict.fromkeys(row.date for sheet in sheets for row in sheet.rows):
        with suppress(ValueError):
            readings[text] = read_date(text)
    return order_of(readings, latest)


class _Collector:
    """Parses rows, and gathers their results into games."""

    def __init__(self, options: Options, order: str, latest: date, faults: RowErrors) -> None:
        self._options, self._faults = options, faults
        self._day, self._name, self._is_total = cache(partial(_day, order, latest)), cache(_name), cache(is_total)
        self._games: dict[Hashable, PastResults] = {}
        # A game that lost a row to a fault would only be reported again for being too small.
        self._spoilt: set[Hashable] = set()
        self._named_like_totals: list[tuple[PastResults, Result, bool]] = []
        self._room = limits.SHEET_SCORES

    def whole_games(self) -> list[PastResults]:
        self._settle_totals()
        games = [
            game
            for key, game in self._games.items()
            if game.results and self._spoilt.isdisjoint((key, game.day, game.label))
        ]
        # Where each game is a row, a label that comes twice in a day tells nothing apart.
        uses = Counter((game.day, game.label) for game in games)
        return [game._replace(label=()) if uses[game.day, game.label] > 1 else game for game in games]

    def add(self, sheet: _Sheet) -> None:
        layout, options = sheet.layout, self._options
        read, values = entry_reader(layout, options), value_columns(layout, options)
        wanted = set(values)
        cells = {cell for each in sheet.rows for at, cell in each.row.filled() if at in wanted and not is_absent(cell)}
        places = layout.kind == ORDER or options.rank_by == "places"
        if options.rank_by != "highest" and not places:
            places = layout.roles[values[0]] == "place" or all(map(is_ordinal, cells))
        value = cache(read_place if places else partial(read_score, style=style_of(cells)))
        rank_by = "places" if places else options.rank_by or "highest"
        stated = next((at for at in layout.columns("") if layout.heading(at) == EXPORTED_RANKING), None)
        # With no labels, and the date written once for each game, each date begins one.
        begins, by_date = 0, all(each.dated for each in sheet.rows)
        # A form that each player fills in has a time of its own in every row.
        timed = len({each.date for each in sheet.rows}) < len(sheet.rows)
        for each in sheet.rows:
            begins = each.row.line if each.dated and not by_date else begins
            ranking = cell if stated and (cell := each.row.cell(stated)) in RANKINGS else rank_by
            key: Hashable = None
            if layout.kind != ROWS:
                key = layout.grid.name, each.row.line
            elif not each.label:
                key = layout.grid.name, each.date if timed else each.date.partition(" ")[0], begins
            self._add_row(layout, each, read, value, ranking, key)

    def _add_row(
        self,
        layout: Layout,
        labelled: Labelled,
        read: Callable[[Row], list[Entry]],
        value: Callable[[str], float],
        rank_by: str,
        key: Hashable,
    ) -> None:
        """Add a row's results to the game with this key or, with none, to the game of its date and label."""
        row, where = labelled.row, layout.grid.where(labelled.row)
        causes, day, results, label = [], None, [], tuple(filter(None, labelled.label))
        try:
            layout.grid.check_width(row, layout.header)
            entries = read(row)
        except ValueError as error:
            causes.append(str(error))
            entries = []
        if not (entries or causes):
            return
        if (room := self._room - len(entries)) < 0:
            raise bad_file(
                _("The file has more than {count:,} scores. Split it into smaller ones.").format(
                    count=limits.SHEET_SCORES
                )
            )
        self._room = room
        try:
            day = self._day(labelled.date)
        except ValueError as error:
            causes.append(str(error))
        if unlabelled := key is None and (not label or None in labelled.label):
            causes.append(_("there is no game label"))
        for name, cell, column, team, partner in entries:
            try:
                results.append(Result(where, self._name(name), value(cell), 0, team, partner, row, column))
            except (ValueError, Refused) as error:
                causes.append(f"{name[:40]}: {error}" if name and entries[1:] else str(error))
        if causes:
            self._faults.add(where, _("; ").join(causes))
            self._spoilt.add(key or ((day, labelled.label) if day and not unlabelled else day or label))
        elif day:
            if (game := self._games.get(key := key or (day, labelled.label))) is None:
                game = self._games[key] = PastResults(day, label, [], rank_by)
            if layout.kind == ROWS and self._is_total(results[0].name):
                adds_up = (
                    game.results[1:] and abs(results[0].score - sum(each.score for each in game.results[:11])) < 0.001
                )
                self._named_like_totals.append((game, results[0], bool(adds_up)))
            else:
                game.results.extend(results)

    def _settle_totals(self) -> None:
        """Drop the rows that are named like a total and have their game's sum. Suma is a player if most do not."""
        names = [adds_up for __, result, adds_up in self._named_like_totals if could_be_a_name(result.name)]
        a_player = 2 * sum(names) < len(names)
        for game, result, adds_up in self._named_like_totals:
            if a_player and could_be_a_name(result.name):
                game.results.append(result)
                game.results.sort(key=lambda each: each.where.line)
            elif not adds_up:
                cause = _("“{text}” is not a player, nor the sum of the game")
                self._faults.add(result.where, cause.format(text=result.name))


def _day(order: str, latest: date, text: str) -> date:
    day: date | None = getattr(read_date(text), order)
    if day is None:
        raise ValueError(_(_OUT_OF_ORDER[order]).format(text=text))
    if day > latest:
        raise ValueError(_("the date {day} is in the future").format(day=day))
    if day < date(1900, 1, 1):
        raise ValueError(_("the date {day} is too long ago").format(day=day))
    return day


def _name(text: str) -> str:
    if not text:
        raise ValueError(_("there is no player"))
    return " / ".join(map(clean_person_name, text.split(" / ")))
