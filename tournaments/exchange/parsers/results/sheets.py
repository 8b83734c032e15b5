"""Which sheets of a file hold the results to import."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from engine.translation import gettext as _
from games.variants import VARIANTS
from tournaments.common.names import plain_letters
from tournaments.exchange.parsers.grids import Grid, read_grids
from tournaments.exchange.parsers.headings import columns_in, words_in
from tournaments.exchange.parsers.layout import EVERY_SHEET, Layout, sheet_called, which_sheet
from tournaments.exchange.parsers.results.columns import known_headings
from tournaments.exchange.parsers.results.dates import is_date, without_months
from tournaments.exchange.parsers.results.layouts import find_sheet_layout
from tournaments.exchange.parsers.results.options import LABELS, ROWS, Options

# Other games that clubs keep in the same workbook.
_OTHER_GAMES: Final = (
    "tarneeb tarnib طرنيب baloot بلوت leekha ليخا basra باصرة hearts kierki spades bridge brydż whist wist euchre skat "
    "belote tysiąc remik rummy canasta kanasta poker cribbage wizard makao uno catan scrabble mahjong chess szachy "
    "backgammon domino dominoes"
)
_GAMES: Final = {
    **{word: word for word in words_in(_OTHER_GAMES)},
    **{alias: game for game, variant in VARIANTS.items() for alias in variant.aliases},
}
_GAME: Final = re.compile(rf"\b(?:ال)?({'|'.join(_GAMES)})\b")
_IN_PAIRS: Final = re.compile(r"\b(?:pairs|partners?|partnership|doubles|pary|parach|parami|شراكة|شركاء|زوجي)\b")
# What tells one game's sheets apart, besides numbers and months.
_PERIODS: Final = set(
    words_in(
        "sheet results scores games season week night evening day round table q th st nd rd spring summer "
        "autumn fall winter old new archive final finals arkusz wyniki gry sezon tydzień wieczór runda stół wiosna "
        "lato jesień zima finał r ورقة النتائج الموسم الأسبوع السهرة الجولة الطاولة الربيع الصيف الخريف الشتاء النهائي"
    )
)


def find_layouts(data: bytes, options: Options) -> list[Layout]:
    """Return the layout of each sheet that is to be imported. Ask which to take if they may be of different games."""
    grids = read_grids(data, known_headings, options.encoding)
    if options.sheet not in (None, EVERY_SHEET):
        grids = [sheet_called(grids, options.sheet)]
    if not grids[1:]:
        return [find_sheet_layout(grids[0], options)]
    found = [find_sheet_layout(grid, replace(options, columns=None, header=None)) for grid in grids]
    wanted = _without_summaries([each for each in found if _looks_like_results(each)])
    if not wanted:
        model = max(found, key=lambda each: (len(each.roles) > 1, len(each.grid.rows)))
        wanted = [each for each in found if each is model or _same_headings(each, model)]
    if options.sheet is None and wanted[1:] and (cause := _why_not_together(wanted)):
        raise which_sheet(cause, [each.grid for each in wanted], every=True)
    if options.columns is None and options.header is None:
        return wanted
    # The organizer has seen the first sheet, so what they say holds for the sheets that are like it.
    like_it = [each is wanted[0] or _same_headings(each, wanted[0]) for each in wanted]
    return [
        find_sheet_layout(each.grid, options) if alike else each for each, alike in zip(wanted, like_it, strict=True)
    ]


def games_named(text: str) -> set[str]:
    """Return the games that a title names: the name of a variant, or a word for some other game."""
    return {_GAMES[word] for word in _GAME.findall(plain_letters(text[:200]).replace("_", " "))}


def titles_of(layout: Layout) -> str:
    """Return a sheet's name, and whatever stands above its header."""
    above = [
        cell for row in layout.grid.rows[:30] if layout.header and row.line < layout.header.line for cell in row.cells
    ]
    return " ".join(filter(None, [layout.grid.title, *above]))


def _same_headings(one: Layout, other: Layout) -> bool:
    return (one.header and one.header.cells) == (other.header and other.header.cells)


def _looks_like_results(layout: Layout) -> bool:
    """Return whether a sheet seems to hold games, even if it cannot be read yet, and so must not be passed over."""
    if layout.kind and not layout.question:
        return True
    known = columns_in(layout.header.cells, ("date", "game", "name", "score")) if layout.header else {}
    last = layout.grid.rows[-1].cells
    return len(known) > 2 or (len(last) > 2 and is_date(last[0]) and bool(layout.kind or len(last) > 3))


def _without_summaries(layouts: Sequence[Layout]) -> list[Layout]:
    """Leave out the standings and running totals that a workbook works out from its sheets of games."""
    labelled = [each for each in layouts if each.kind == ROWS and each.columns("date") and each.columns(*LABELS)]
    dated = [each for each in layouts if each.columns("date", *LABELS)]
    days = {day for each in labelled for day in _days(each)}

    def is_summary(layout: Layout) -> bool:
        if layout in dated:
            return layout.kind != ROWS and bool(own := _days(layout)) and own <= days
        return any(each.kind != layout.kind or each.kind == ROWS for each in dated) or (
            layout.kind == ROWS and any(each.kind != ROWS for each in layouts)
        )

    return [each for each in layouts if not is_summary(each)]


def _days(layout: Layout) -> set[str]:
    return {
        cell
        for column in layout.columns("date")
        for cell in {row.cell(column) for row in layout.grid.rows}
        if is_date(cell)
    }


def _why_not_together(layouts: Sequence[Layout]) -> str:
    """Say why these sheets may not all be games of one kind, or nothing if they seem to be."""
    first = layouts[0]
    # A club that labels its games in rows may call its sheets anything.
    labelled = all(each.kind == ROWS and each.columns("date") and each.columns("game") for each in layouts)
    for other in layouts[1:]:
        names = {"one": first.grid.name, "other": other.grid.name}
        if _subject(first) != _subject(other) or not (labelled or _stem(first.grid) == _stem(other.grid)):
            return _("The sheets “{one}” and “{other}” may be of different games. Which is to be imported?").format(
                **names
            )
        if (first.kind, bool(first.question)) != (other.kind, bool(other.question)):
            return _("The sheets “{one}” and “{other}” are laid out differently. Which is to be imported?").format(
                **names
            )
    return ""


def _subject(layout: Layout) -> tuple[set[str], bool]:
    titles = titles_of(layout)
    return games_named(titles), bool(_IN_PAIRS.search(plain_letters(titles[:200])))


def _stem(grid: Grid) -> set[str]:
    """Return what is left of a sheet's name without its date, season, round or number."""
    return {word for word in words_in(re.sub(r"\d", " ", without_months(grid.name))) if word[1:]} - _PERIODS
