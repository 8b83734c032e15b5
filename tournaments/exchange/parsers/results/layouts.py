"""Working out a sheet's layout, and the role of each of its columns."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from engine.translation import gettext as _
from tournaments.common.errors import Refused
from tournaments.exchange.parsers.faults import bad_file
from tournaments.exchange.parsers.grids import Grid
from tournaments.exchange.parsers.headings import is_about, words_in
from tournaments.exchange.parsers.layout import Layout, about_columns, quoted, read_roles
from tournaments.exchange.parsers.results.columns import Column, Holds, columns_of, find_headings, with_one_header
from tournaments.exchange.parsers.results.dates import is_date
from tournaments.exchange.parsers.results.guesses import Guess, Roles
from tournaments.exchange.parsers.results.label_columns import guess_date_and_labels, labels_of_rows, numbers_a_game
from tournaments.exchange.parsers.results.name_columns import guess_order, guess_rows, guess_seats, in_twos
from tournaments.exchange.parsers.results.options import (
    COLUMNS,
    LABELS,
    LAYOUTS,
    ORDER,
    PAIRS,
    ROLES,
    ROWS,
    SEATS,
    Options,
)
from tournaments.exchange.parsers.results.player_columns import find_player_columns


def find_sheet_layout(grid: Grid, options: Options) -> Layout:
    """Work out how a sheet holds its results. The options overrule what the sheet seems to say."""
    grid = grid if options.header is False else with_one_header(grid)
    header = find_headings(grid)
    if options.header is not None:
        widest = max(grid.rows[:30], key=lambda row: sum(map(bool, row.cells)))
        header = (header or widest) if options.header else None
    columns = columns_of(grid, header)
    if options.columns is not None:
        return _as_given(Layout(grid, header, read_roles(options.columns, ROLES, len(columns))), options)
    fixed = guess_date_and_labels(columns)
    free = [each for each in columns if each.at not in fixed.roles]
    guess = _by_headings(free, [columns[at] for at, role in fixed.roles.items() if role != "date"], options)
    guess = guess or _by_content(free, options.layout, labelled=len(fixed.roles) > 1)
    found = fixed.roles | guess.roles
    kind = kind_of([*found.values()], options.partners)
    found |= labels_of_rows(columns, found) if kind == ROWS else {}
    layout = Layout(grid, header, [found.get(each.at, "") for each in columns], kind=kind)
    if cause := _unreadable(layout, columns, unsure=bool(guess.doubt)):
        return layout._replace(question=bad_file(cause))
    if unsure := next((each for each in (guess, fixed) if each.doubt), None):
        answers = unsure.answers or [(_("Read the columns as shown"), {})] * bool(layout.kind)
        return layout._replace(question=about_columns(unsure.doubt, *(layout.choice(*each) for each in answers)))
    return layout


def _unreadable(layout: Layout, columns: Sequence[Column], unsure: bool) -> str:
    """Say why a sheet is in none of the layouts, if it is in one that clubs are known to use, or else nothing."""
    if layout.header and layout.grid.rows[-1] is layout.header:
        return _("There are no results below the header.")
    tops = [layout.header] if layout.header else layout.grid.rows[:3]
    if unsure and any(sum(is_date(cell) or numbers_a_game(cell) for cell in row.cells[1:50]) > 1 for row in tops):
        return _(
            "The file seems to have a column for each game. Swap its rows and columns, so that each game is a row."
        )
    titles = {" ".join(words_in(each.title)) for each in columns}
    if not layout.columns("date") and all(
        titles & {*words_in(each)} for each in ("year rok السنة", "month miesiąc الشهر")
    ):
        return _("The year and the month have columns of their own. Put each date in one cell.")
    return ""


def kind_of(roles: Sequence[str], partners: bool) -> str:
    """Return the layout that columns with these roles make, or nothing if they make none.

    >>> [kind_of(each.split(","), False) for each in ("date,score,score", "name,name,name", "name,name,score")]
    ['column_per_player', 'finishing_order', '']
    """
    count = Counter(roles)
    names = count["name"] or bool(count["first"] or count["last"]) or count["team"]
    values, mates = count["score"] or count["place"], count["partner"]
    if count["date"] > 1 or mates not in (0, names) or (names > 1 and (count["first"] or count["last"])):
        return ""
    if count["order"]:
        return ORDER if count["order"] == 1 and not (names or values) else ""
    if not names:
        return COLUMNS if values > 1 else ""
    if names == 1:
        return ROWS if values == 1 else ""
    if not values:
        return ORDER
    if values not in (names, names + mates):
        return ""
    return PAIRS if mates or (partners and names == 2) else SEATS


def _as_given(layout: Layout, options: Options) -> Layout:
    roles, names, values = [*layout.roles], layout.columns("name"), layout.columns("score") or layout.columns("place")
    # Two names beside one score are a pair.
    if options.partners and len(names) == 2 * len(values) and (len(names) == 2 or in_twos(names, values)):
        roles = ["partner" if column in names[1::2] else role for column, role in enumerate(roles)]
    kind, cause = kind_of(roles, options.partners), None
    if not kind:
        cause = bad_file(
            _(
                "These columns do not make a game. It needs players with a score or place each, players in finishing "
                "order, or a column of scores under each player’s name."
            )
        )
    elif options.layout and {options.layout, kind} - {SEATS, PAIRS} and options.layout != kind:
        cause = Refused(
            _("These columns make another layout: {layout}.").format(layout=_(LAYOUTS[kind])), field="layout"
        )
    elif kind == COLUMNS and not layout.header:
        cause = bad_file(_("A column for each player needs a header with their names."))
    return layout._replace(roles=roles, kind=kind, question=cause)


def _by_headings(free: Sequence[Column], labels: Sequence[Column], options: Options) -> Guess | None:
    finders: dict[str, Callable[[], Guess | None]] = {
        SEATS: lambda: guess_seats(free, options.partners),
        ROWS: lambda: guess_rows(free, options.partners),
        ORDER: lambda: guess_order(free, options),
        COLUMNS: lambda: _player_columns(free, options),
    }
    if options.layout:
        return finders[SEATS if options.layout == PAIRS else options.layout]()
    rows, seats = finders[ROWS](), finders[SEATS]()
    if rows and seats:
        # Each player's row may also have their opponent and the opponent's score.
        named = {each.heading.tags for each in free if each.at in rows.roles}
        games = {*zip(*(each.cells for each in labels), strict=True)}
        mirrored = named == {()} and labels and 2 * len(games) <= len(labels[0].cells) + 2
        return rows if mirrored and any(each.heading.tags == ("them",) for each in free) else seats
    # Past an empty column there may be the standings, which look like a row for each player.
    gap = next((each.at for each in free[1:] if not each.title and each.holds is Holds.NOTHING), None)
    if (
        rows
        and gap
        and min(rows.roles) > gap
        and (games_only := _player_columns([each for each in free if each.at < gap], options))
    ):
        return games_only
    return seats or rows or finders[ORDER]() or finders[COLUMNS]()


def _player_columns(free: Sequence[Column], options: Options) -> Guess | None:
    """Find the columns of a sheet that has a column for each player."""
    found = find_player_columns(free, bool(options.layout), options.partners)
    if found is None:
        return None
    players, doubtful = found
    roles = {each.at: "score" for each in players}
    if not doubtful:
        return Guess(roles)
    titles = quoted([each.title or _("Column {number}").format(number=each.at + 1) for each in doubtful])
    return Guess(
        roles,
        _("It is not clear whether these columns are players: {headings}.").format(headings=titles),
        [(_("They are players"), {each.at: "score" for each in doubtful}), (_("Leave them out"), {})],
    )


def _by_content(free: Sequence[Column], kind: str | None, labelled: bool) -> Guess:
    """Guess the roles from the cells alone, for the organizer to confirm."""
    texts = [each for each in free if each.holds is Holds.TEXT and not is_about(each.title, "detail")]
    numbers = [each for each in free if each.holds is Holds.NUMBERS and not is_about(each.title, "detail")]
    beside = [(one, other) for one, other in pairwise(free) if one in texts and other in numbers]
    roles: Roles = {}
    if kind in (SEATS, PAIRS) or (not kind and beside[1:]):
        roles = {each.at: role for pair in beside for each, role in zip(pair, ("name", "score"), strict=True)}
    elif kind == ORDER or (not kind and texts[1:] and not numbers):
        roles = {each.at: "name" for each in texts}
    elif kind != COLUMNS and texts and numbers:
        name = max(texts, key=lambda each: len(set(each.cells)))
        after = [each for each in numbers if each.at > name.at]
        # A column for each game is not a layout, and its last column would pass for the score.
        roles = {name.at: "name"} | ({} if after[2:] else {(after or numbers)[-1].at: "score"})
        before = [] if labelled else [each for each in numbers if each.at < name.at and each.at not in roles]
        roles |= {each.at: label for each, label in zip(before, LABELS, strict=False)}
    return Guess(roles, _("It is not clear which column is which."))
