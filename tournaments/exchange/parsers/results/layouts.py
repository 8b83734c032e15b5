"""Working out a sheet's layout, and the role of each of its columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.common.errors import Refused
from tournaments.exchange.parsers.faults import bad_file
from tournaments.exchange.parsers.grids import Grid
from tournaments.exchange.parsers.headings import columns_in, is_about, rival_columns, role_of, words_in
from tournaments.exchange.parsers.layout import Layout, about_columns, quoted, read_roles
from tournaments.exchange.parsers.results.columns import Column, Holds, columns_of, find_headings, with_one_header
from tournaments.exchange.parsers.results.dates import is_date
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
from tournaments.exchange.parsers.results.partners import halves
from tournaments.exchange.parsers.results.player_columns import find_player_columns
from tournaments.exchange.parsers.results.rows import names_in_order
from tournaments.exchange.parsers.series import LAST, WINNER

_ROW_ROLES: Final = ("name", "first", "last", "score", "team", "partner")
_TIME: Final = re.compile(r"(?i)\d\d?:\d\d(?::\d\d)? ?(?:[ap]m)?")

Roles = dict[int, str]


class Guess(NamedTuple):
    """The roles that a layout would give a sheet's columns of players and results."""

    roles: Roles
    # Why it must be confirmed, if it must.
    doubt: str = ""
    # Other ways to read it: what each means, and the roles that it changes.
    answers: Sequence[tuple[str, Roles]] = ()


def find_layout(grid: Grid, options: Options) -> Layout:
    """Work out how a sheet holds its results. The options overrule what the sheet seems to say."""
    grid = grid if options.header is False else with_one_header(grid)
    header = find_headings(grid)
    if options.header is not None:
        widest = max(grid.rows[:30], key=lambda row: sum(map(bool, row.cells)))
        header = (header or widest) if options.header else None
    columns = columns_of(grid, header)
    if options.columns is not None:
        return _as_given(Layout(grid, header, read_roles(options.columns, ROLES, len(columns))), options)
    fixed = _date_and_labels(columns)
    free = [each for each in columns if each.at not in fixed.roles]
    guess = _by_headings(free, [columns[at] for at, role in fixed.roles.items() if role != "date"], options)
    guess = guess or _by_content(free, options.layout, labelled=len(fixed.roles) > 1)
    found = fixed.roles | guess.roles
    kind = kind_of([*found.values()], options.partners)
    found |= _labels_of_rows(columns, found) if kind == ROWS else {}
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
    if unsure and any(sum(is_date(cell) or _numbers_a_game(cell) for cell in row.cells[1:50]) > 1 for row in tops):
        return _(
            "The file seems to have a column for each game. Swap its rows and columns, so that each game is a row."
        )
    titles = {" ".join(words_in(each.title)) for each in columns}
    if not layout.columns("date") and all(
        titles & {*words_in(each)} for each in ("year rok السنة", "month miesiąc الشهر")
    ):
        return _("The year and the month have columns of their own. Put each date in one cell.")
    return ""


def _numbers_a_game(title: str) -> bool:
    return any(map(str.isdecimal, title)) and (is_about(title, "round") or role_of(re.sub(r"\d", "", title)) == "game")


def _labels_of_rows(columns: Sequence[Column], roles: Roles) -> Roles:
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
    if options.partners and len(names) == 2 * len(values) and (len(names) == 2 or _in_twos(names, values)):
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


def _date_and_labels(columns: Sequence[Column]) -> Guess:
    titles = [each.title for each in columns]
    roles = dict.fromkeys(rival_columns(titles, "game"), "game")
    for label in ("round", "table"):
        if (
            found := next(
                (each for each in columns if is_about(each.title, label) and not _numbers_a_game(each.title)), None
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
        return Guess(roles | {dates[0].at: "date"}, *_rivals(dates, "date"))
    return Guess(roles | {each.at: "date" for each in dates[:1]})


def _has_counts(column: Column) -> bool:
    return any(column.cells) and all(len(cell) < 4 and cell.isdecimal() for cell in column.cells if cell)


def _rivals(columns: Sequence[Column], role: str) -> tuple[str, list[tuple[str, Roles]]]:
    """Return the doubt, and its answers, for several columns that could have one role."""
    one, other = (each.title[:40] for each in columns[:2])
    doubt = _("“{one}” and “{other}” could both be the column “{role}”.")
    return doubt.format(one=one, other=other, role=_(ROLES[role])), [
        (_("Use “{heading}”").format(heading=each.title[:40]), {rival.at: "" for rival in columns} | {each.at: role})
        for each in columns[:5]
    ]


def _by_headings(free: Sequence[Column], labels: Sequence[Column], options: Options) -> Guess | None:
    finders: dict[str, Callable[[], Guess | None]] = {
        SEATS: lambda: _seats(free, options.partners),
        ROWS: lambda: _rows(free, options.partners),
        ORDER: lambda: _order(free, options),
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


def _rows(free: Sequence[Column], partners: bool) -> Guess | None:
    """Find the columns of a sheet that has a row for each player, or for each pair."""
    titles = [each.title for each in free]
    found = {role: free[index] for role, index in columns_in(titles, _ROW_ROLES).items()}
    scores = [each for each in free if each.heading[:2] == ("score", ()) and each.holds is Holds.NUMBERS]
    if scores and "score" not in found:
        found["score"] = scores[0]
    places = (each for each in free if each.heading.role == "place" and not each.heading.tags)
    if place := next((each for each in places if each.holds is Holds.NUMBERS or "score" not in found), None):
        found["place"] = place
    people = [each for each in free if each.heading.role == "name" and each.holds is Holds.TEXT]
    if partners and len(people) == 2 and "partner" not in found and people[1].heading.tags:
        found["name"], found["partner"] = people
    if found.keys().isdisjoint(("name", "first", "last")):
        nicknames = [each for each in free if is_about(each.title, "nickname") or each.title.casefold() == "nick"]
        if nicknames or ("team" in found and not people):
            found["name"] = nicknames[0] if nicknames else found.pop("team")
        else:
            return None
    if found.keys().isdisjoint(("score", "place")) or ("name" not in found and any(map(_is_second, free))):
        return None
    roles = {column.at: role for role, column in found.items()}
    if (rivals := [free[index] for index in rival_columns(titles, "name")])[1:]:
        return Guess(roles, *_rivals(rivals, "name"))
    return Guess(roles)


def _is_second(column: Column) -> bool:
    return column.heading.rank == 2 and column.may_hold_names


def _people(free: Sequence[Column]) -> list[Column]:
    """Return the columns that are headed like one of a game's players or pairs, and could hold names."""
    found = [
        each
        for each in free
        if each.may_hold_names
        and (
            each.heading.role in ("name", "partner", "team", "tag")
            or (each.heading.role == "place" and each.heading.tags)
        )
        and (each.holds is Holds.TEXT or each.heading.role != "tag" or each.heading.rank)
    ]
    # Beside its players, a team's column has its name.
    players = [each for each in found if each.heading.role != "team"]
    return players if sum(each.heading.role == "name" for each in found) > 1 else found


def _seats(free: Sequence[Column], partners: bool) -> Guess | None:
    """Find the columns of a sheet that has each game's players and their scores in one row."""
    everyone = _people(free)
    series: defaultdict[tuple[str, ...], list[Column]] = defaultdict(list)
    for each in free:
        role, tags, __, words = each.heading
        if each.may_hold_numbers and each not in everyone and (role in ("score", "place") or (role and tags)):
            series["place" if role == "place" else "score", *words].append(each)
    scores = [each for key, columns in series.items() if key[0] == "score" for each in columns]
    tagged = {key: [each for each in columns if each.heading.tags] for key, columns in series.items()}
    mixed = {("score",): sorted(scores)}
    # A column such as "Winner" repeats one of the players.
    unranked = [each for each in everyone if each.heading.rank not in (WINNER, LAST) or each.heading.role == "name"]
    for people in (everyone, unranked, [each for each in everyone if each.heading.tags]):
        for candidates in (series, tagged, mixed):
            fitting = {
                key: values
                for key, values in sorted(candidates.items(), key=lambda each: each[0][0] == "place")
                if values[1:] and (len(values) == len(people) or 2 * len(values) == len(people) == 4)
            }
            if fitting and any(each.holds is Holds.TEXT for each in people):
                return _with_values(people, fitting, partners)
    return None


def _with_values(people: Sequence[Column], fitting: dict[tuple[str, ...], list[Column]], partners: bool) -> Guess:
    (role, *__), values = next(iter(fitting.items()))
    guess = _sides(people, values) if len(people) == 4 and (partners or len(values) == 2) else None
    guess = guess or Guess({each.at: "name" for each in people})
    roles = guess.roles | {each.at: role for each in values}
    rivals = [columns for key, columns in fitting.items() if key[0] == role]
    if rivals[1:] and not guess.doubt:
        doubt, answers = _rivals([columns[0] for columns in rivals], role)
        unused = {each.at: "" for each in values}
        changes = (unused | {each.at: role for each in columns} for columns in rivals)
        return Guess(roles, doubt, [(title, change) for (title, __), change in zip(answers, changes, strict=False)])
    return guess._replace(roles=roles)


def _sides(people: Sequence[Column], values: Sequence[Column]) -> Guess | None:
    """Say which of four columns of names are partners. If they have a score each, that may be left to the scores."""

    def roles(sides: Sequence[int]) -> Roles:
        return {each.at: "partner" if sides[at] in sides[:at] else "name" for at, each in enumerate(people)}

    if [each.heading.role for each in people].count("partner") == 2:
        return Guess({each.at: "partner" if each.heading.role == "partner" else "name" for each in people})
    if len(values) == 2 and _in_twos([each.at for each in people], [each.at for each in values]):
        return Guess(roles((0, 0, 1, 1)))
    distinct = len({each.heading for each in people}) == 4
    if distinct and (sides := halves([each.heading.tags[:1] for each in people])) in ((0, 0, 1, 1), (0, 1, 0, 1)):
        return Guess(roles(sides))
    if len(values) == 4:
        return None
    answers = [
        (_("“{one}” with “{other}”").format(one=people[0].title[:40], other=people[mate].title[:40]), roles(sides))
        for mate, sides in ((1, (0, 0, 1, 1)), (2, (0, 1, 0, 1)))
    ]
    return Guess(answers[0][1], _("It is not clear which of the four players are partners."), answers)


def _in_twos(names: Sequence[int], values: Sequence[int]) -> bool:
    """Return whether a score stands between the first two of four names and the other two."""
    return len(names) == 4 and any(names[1] < each < names[2] for each in values)


def _order(free: Sequence[Column], options: Options) -> Guess | None:
    """Find the columns of a sheet that has each game's players in finishing order."""
    people = _people(free)
    if not options.layout and any(each.heading.role == "score" and each.holds is Holds.NUMBERS for each in free):
        return None
    scores = {each.at for each in free if each.holds is Holds.NUMBERS}
    if not options.layout and sum(each.at + 1 in scores for each in people) > 1:
        return None
    ranked = [each for each in people if each.heading.rank]
    listing = [each for each in free if each.holds is Holds.TEXT and all(map(names_in_order, filter(None, each.cells)))]
    if len(people) < 2 or not any(each.holds is Holds.TEXT for each in people):
        stated = [each for each in listing if each.heading.role == "place" or role_of(each.title) == "order"]
        return Guess({(stated or listing)[0].at: "order"}) if stated or (options.layout and listing) else None
    if options.partners and len(people) == 4 and (sides := _sides(people, ())):
        certain = options.layout or len(ranked) >= 2
        return sides if sides.doubt or certain else sides._replace(doubt=_no_scores())
    # "First player" may be the first to play.
    if len(ranked) == len(people) and any(each.heading.role != "name" for each in people):
        return Guess({each.at: "name" for each in people})
    if any(each.heading.rank == WINNER for each in people) and len(ranked) == 1:
        seated = {each.at: "name" for each in people if each not in ranked}
        # With the winner among them, the others have no order.
        if any(ranked[0].cells[0] == each.cells[0] for each in people if each.at in seated):
            return Guess({}, _("The file says who won, but has no scores or places for the others."))
    return Guess({each.at: "name" for each in people}, "" if options.layout else _no_scores())


def _no_scores() -> str:
    return _("There are no scores. Are the names in finishing order, with the winner first?")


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
