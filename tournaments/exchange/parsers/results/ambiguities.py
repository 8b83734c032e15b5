"""Signs that a file of results means something other than what was read. Each becomes a question or a refusal."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from engine.translation import gettext as _
from games.variants import VARIANTS, variant_named
from tournaments.common.names import name_key, plain_letters
from tournaments.exchange.parsers.faults import Choice, Question, bad_file
from tournaments.exchange.parsers.headings import mentions, role_of
from tournaments.exchange.parsers.layout import Layout, which_sheet
from tournaments.exchange.parsers.results.column_doubts import running_totals, single_deals, unused_columns
from tournaments.exchange.parsers.results.comparing import Value, agreement, are_places, counted_twice, in_column
from tournaments.exchange.parsers.results.options import COLUMNS, LABELS, ORDER, RANKINGS, ROWS, ZEROS, Options
from tournaments.exchange.parsers.results.past_games import EXPORTED_LABEL, PastResults
from tournaments.exchange.parsers.results.rows import value_columns
from tournaments.exchange.parsers.results.scores import is_absent
from tournaments.exchange.parsers.results.sheets import games_named, titles_of
from tournaments.exchange.parsers.series import WINNER, read_heading

_LOWEST_WINS: Final = re.compile(r"\b(?:lowest|low score|fewest|najnizszy|najmniej|ادنى|الادنى|الاقل)\b")


def check_file(layouts: Sequence[Layout], games: Sequence[PastResults], options: Options) -> None:
    """Refuse a file whose sheets hold parts of one game, and ask about one whose sheets repeat each other."""
    if not layouts[1:]:
        return
    first_in: dict[object, str] = {}
    repeats: Counter[tuple[str, str]] = Counter()
    for game in games:
        one, other = game.where.sheet, game.results[-1].where.sheet
        # A sheet for each table, each with its own game 1, would otherwise be read as one game.
        if one != other and min(Counter(each.where.sheet for each in game.results).values()) > 1:
            message = _("The sheets {one} and {other} both have {game}. Give each game a label of its own.")
            raise bad_file(message.format(one=one, other=other, game=game.called))
        if (first := first_in.setdefault(game.contents, one)) != one:
            repeats[first, one] += 1
    sizes = Counter(game.where.sheet for game in games)
    for (one, other), count in repeats.items() if options.sheet is None else ():
        if 2 * count > min(sizes[one], sizes[other]):
            message = _("The sheets “{one}” and “{other}” have the same games. Which is to be imported?")
            raise which_sheet(message.format(one=one, other=other), [each.grid for each in layouts], every=True)


def check_sheet(layout: Layout, games: Sequence[PastResults], options: Options) -> list[str]:
    """Refuse a sheet, or ask about it, if there are signs that it was misread. What the options settle is not asked.

    Once the organizer has said which column is which, return the doubts that remain about the columns.
    """
    _require_one_kind_of_game(layout, games)
    if layout.kind == ROWS and not games[0].label:
        _require_no_gaps(games)
    doubts = [*single_deals(layout, games)]
    doubts += unused_columns(layout, games, options) if layout.kind == ROWS else running_totals(layout, games)
    if doubts and options.columns is None:
        raise doubts[0]
    if (
        layout.kind == COLUMNS
        and not options.zero
        and len(games[0].results) != variant_named(options.game).fixed_seats()
    ):
        _require_zeros_to_be_scores(layout, games)
    if games[0].rank_by == "places" and layout.kind != ORDER and not options.partners:
        if game := counted_twice(games, lambda each: each.score, places=True):
            message = _("{where}: {game} has two firsts and two seconds, so it may be several games, or one in pairs.")
            raise bad_file(message.format(where=game.where, game=game.called))
    elif games[0].rank_by == "highest" and not (options.rank_by or _is_exported(games[0])):
        for heading, place in stated_places(layout, games):
            _require_highest_to_win(games, heading, place)
        _require_scores(layout, games, options)
        if lowest := _LOWEST_WINS.search(plain_letters(titles_of(layout)[:300])):
            message = _("The title says “{text}”. Does the lowest score win?").format(text=lowest[0])
            raise _about_the_scores(message, "lowest", "highest")
    return [str(each) for each in doubts]


def stated_places(layout: Layout, games: Sequence[PastResults]) -> list[tuple[str, Value]]:
    """Return what says who won besides the scores: each such column's heading, and a player's place by it."""
    found: list[tuple[str, Value]] = []
    for column in layout.columns("", "place"):
        heading = layout.heading(column)
        if layout.kind == ROWS and (layout.roles[column] or mentions(heading, "place") or role_of(heading) == "score"):
            if not mentions(heading, "points") and are_places(games, in_column(column)):
                found.append((layout.called(column), in_column(column)))
        elif read_heading(heading)[::2] == ("tag", WINNER):
            found.append((heading[:40], _named_in(column)))
    ranks = {column: read_heading(layout.heading(column)) for column in layout.columns("name")}
    if (
        len(ranks) > 1
        and all(each.rank for each in ranks.values())
        and any(each.role != "name" for each in ranks.values())
    ):
        found.append(
            (layout.called(min(ranks)), lambda each: ranks[each.column].rank if each.column in ranks else None)
        )
    return found


def _named_in(column: int) -> Value:
    return lambda result: 1 if name_key(result.row.cell(column)) == name_key(result.name) else 2


def _is_exported(game: PastResults) -> bool:
    return bool(game.label and EXPORTED_LABEL.fullmatch(game.label[0]))


def _require_one_kind_of_game(layout: Layout, games: Sequence[PastResults]) -> None:
    for column in layout.columns("", *LABELS):
        cells = {game.results[0].row.cell(column) for game in games}
        # A note may mention any game, so only a cell that begins with one counts.
        named = {game for cell in cells if cell[:1].isalpha() for game in games_named(" ".join(cell.split()[:2]))}
        if len(named) > 1 and not named.isdisjoint(VARIANTS):
            one, other, *__ = [each.title() for game, each in VARIANTS.items() if game in named] + sorted(
                named - {*VARIANTS}
            )
            mixed = _("The file has games of both {one} and {other}. Import each from a file of its own.")
            raise bad_file(mixed.format(one=one, other=other))


def _require_no_gaps(games: Sequence[PastResults]) -> None:
    """Refuse a game that is told only by its date, if empty rows or other dates part its rows into blocks."""
    for game in games:
        gaps = [
            at for at, (one, other) in enumerate(pairwise(game.results), 1) if other.where.line > one.where.line + 1
        ]
        if any(1 < at < len(game.results) - 1 for at in gaps):
            message = _(
                "{where}: {game} has a gap in it, so it may be several games. Add a column that numbers the games."
            )
            raise bad_file(message.format(where=game.where, game=game.called))


def _require_zeros_to_be_scores(layout: Layout, games: Sequence[PastResults]) -> None:
    """Ask about a sheet with no empty cells and many zeros, which may be how it marks the absent."""
    scores = [each.score for game in games for each in game.results]
    zeros, played = scores.count(0), {each.column for game in games for each in game.results}
    blanks = any(is_absent(game.results[0].row.cell(column)) for game in games for column in played)
    if zeros > 1 and 8 * zeros >= len(scores) and not blanks and max(scores) > (0 if len(played) > 4 else 10):
        message = _("There are many zeros, and no empty cells. Does 0 mean that someone did not play?")
        choices = [Choice(value, _(title)) for value, title in ZEROS.items()]
        raise Question(message, choices, code="ambiguous_zeros", option="zero")


def _require_highest_to_win(games: Sequence[PastResults], heading: str, place: Value) -> None:
    # Where the lowest score wins, places rise with the scores.
    if 2 * sum(agreement(game, place) == {1} for game in games) > len(games):
        message = _("“{heading}” puts the lowest score first. Does the lowest score win?").format(heading=heading)
        raise _about_the_scores(message, "lowest", "highest")


def _require_scores(layout: Layout, games: Sequence[PastResults], options: Options) -> None:
    """Ask about scores that look like places, which would turn every game upside down."""
    heading = layout.heading(value_columns(layout, options)[0])
    # One game that ended 2 to 1 is no sign.
    telling = len(games) > 1 or len(games[0].results) > 2 or name_key(heading) != "score"
    if telling and not mentions(heading, "points") and are_places(games, lambda each: each.score):
        raise _about_the_scores(_("The scores look like places. Which are they?"), "places", "highest")


def _about_the_scores(message: str, *answers: str) -> Question:
    choices = [Choice(each, _(RANKINGS[each])) for each in answers]
    return Question(message, choices, code="ambiguous_scores", option="rank_by")
