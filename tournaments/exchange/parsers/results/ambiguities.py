"""Signs that a file of results means something other than what was read. Each becomes a question or a refusal."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby, pairwise
from typing import Final

from engine.translation import gettext as _
from games.variants import VARIANTS, variant_named
from tournaments.common.names import name_key, plain_letters
from tournaments.exchange.parsers.faults import Choice, Question, bad_file
from tournaments.exchange.parsers.headings import is_about, is_another_player, mentions, role_of
from tournaments.exchange.parsers.layout import Layout, about_columns, which_sheet
from tournaments.exchange.parsers.results.dates import is_date
from tournaments.exchange.parsers.results.options import COLUMNS, LABELS, ORDER, RANKINGS, ROWS, ZEROS, Options
from tournaments.exchange.parsers.results.past_games import EXPORTED_LABEL, PastResults, Result
from tournaments.exchange.parsers.results.rows import value_columns
from tournaments.exchange.parsers.results.scores import is_absent, number_in
from tournaments.exchange.parsers.results.sheets import games_named, titles_of
from tournaments.exchange.parsers.series import WINNER, read_heading

_LOWEST_WINS: Final = re.compile(r"\b(?:lowest|low score|fewest|najnizszy|najmniej|ادنى|الادنى|الاقل)\b")

Value = Callable[[Result], float | None]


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
    doubts = [*_single_deals(layout, games)]
    doubts += _unused_columns(layout, games, options) if layout.kind == ROWS else _running_totals(layout, games)
    if doubts and options.columns is None:
        raise doubts[0]
    if layout.kind == COLUMNS and not options.zero:
        _require_zeros_to_be_scores(layout, games)
    if games[0].rank_by == "places" and layout.kind != ORDER and not options.partners:
        if game := _counted_twice(games, lambda each: each.score, places=True):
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
            if not mentions(heading, "points") and _are_places(games, _number_in(column)):
                found.append((layout.called(column), _number_in(column)))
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


def _number_in(column: int) -> Value:
    return lambda result: number_in(result.row.cell(column))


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


def _single_deals(layout: Layout, games: Sequence[PastResults]) -> Iterator[Question]:
    """Yield a question about a sheet that looks like a score sheet, whose rows are the deals of a game."""
    if layout.columns("game") and not layout.columns("round"):
        return
    signs = [column for column in layout.columns("") if is_about(layout.heading(column), "deal")]
    if not signs and layout.columns("round"):
        sittings = Counter((game.day, *sorted(each.name for each in game.results)) for game in games)
        signs = layout.columns("round") if max(sittings.values()) > 7 else []
    if signs and games[1:]:
        message = _("“{heading}” suggests that these are single deals, but only each game’s final scores are wanted.")
        yield about_columns(message.format(heading=layout.called(signs[0])), layout.choice(_("They are whole games")))


def _running_totals(layout: Layout, games: Sequence[PastResults]) -> Iterator[Question]:
    scores: defaultdict[str, list[float]] = defaultdict(list)
    for game in games[:200]:
        for each in game.results:
            scores[each.name].append(each.score)
    steps = [other - one for own in scores.values() for one, other in pairwise(own)]
    if layout.kind == COLUMNS and len(games) > 3 and len(steps) > 11 and min(steps) >= 0 < max(steps):
        message = _("Nobody’s score ever falls, so these may be running totals. Each game’s own scores are wanted.")
        yield about_columns(message, layout.choice(_("They are each game’s own scores")))


def _require_zeros_to_be_scores(layout: Layout, games: Sequence[PastResults]) -> None:
    """Ask about a sheet with no empty cells and many zeros, which may be how it marks the absent."""
    scores = [each.score for game in games for each in game.results]
    zeros, played = scores.count(0), {each.column for game in games for each in game.results}
    blanks = any(is_absent(game.results[0].row.cell(column)) for game in games for column in played)
    if zeros > 1 and 8 * zeros >= len(scores) and not blanks and max(scores) > (0 if len(played) > 4 else 10):
        message = _("There are many zeros, and no empty cells. Does 0 mean that someone did not play?")
        choices = [Choice(value, _(title)) for value, title in ZEROS.items()]
        raise Question(message, choices, code="ambiguous_zeros", option="zero")


def _unused_columns(layout: Layout, games: Sequence[PastResults], options: Options) -> Iterator[Question]:
    divisible = [game for game in games if len(game.results) != variant_named(options.game).fixed_seats()]
    value = value_columns(layout, options)[0]
    # The date column is among these for its times, which can tell two games apart.
    for column in (each for each in layout.columns("", "date", "place") if each != value):
        heading = layout.heading(column)
        if is_another_player(heading) and any(each.row.cell(column) for game in games for each in game.results):
            message = _("“{heading}” seems to name more players, but they have no scores.").format(heading=heading[:40])
            yield about_columns(message, layout.choice(_("Leave them out")))
        if game := _divided_by(divisible, column, heading):
            yield _divided(layout, game, column, label=True)
        if is_about(heading, "place") or is_about(heading, "seat"):
            if game := _counted_twice(games, _number_in(column)):
                yield _divided(layout, game, column, label=False)
        elif role_of(heading) == "score" or is_about(heading, "adjusted"):
            yield from _rival_scores(layout, games, value, column)
    if not layout.columns("date", *LABELS):
        yield from _table_of_totals(layout, games[0])


def _table_of_totals(layout: Layout, game: PastResults) -> Iterator[Question]:
    """Yield a question about players and totals with other figures beside them, which may be a season's table."""
    headings = [layout.heading(column) for column in layout.columns("")]
    if any(is_date(each) or mentions(each, "several games") or mentions(each, "round") for each in headings):
        message = _("This looks like a table of totals, but each game’s own scores are wanted.")
        yield about_columns(message, layout.choice(_("It is one game")))


def _divided_by(games: Sequence[PastResults], column: int, heading: str) -> PastResults | None:
    """Return a game that a column, such as the session, splits into several."""
    split, about_games = None, any(is_about(heading, topic) for topic in ("section", "round", "table"))
    for game in games:
        cells = [each.row.cell(column).casefold() for each in game.results]
        if about_games:
            several = 1 < len(set(filter(None, cells))) < len(cells)
        else:
            # Whatever its heading, it divides games only into blocks that could each be a table.
            blocks = [len(list(block)) for __, block in groupby(cells)]
            if len(blocks) > 1 and (min(blocks) < 3 or len(blocks) > len(set(cells)) or not all(cells)):
                return None
            several = len(blocks) > 1
        split = split or (game if several else None)
    return split


def _counted_twice(games: Sequence[PastResults], number: Value, places: bool = False) -> PastResults | None:
    """Return a game whose places or seats count from 1 twice.

    Two firsts and two seconds, with no tie in the scores to explain them, are two tables.
    """
    for game in games:
        if len(game.results) > 4 - places:
            found = [[each.score for each in game.results if number(each) == at] for at in (1, 2)]
            if min(len(each if places else set(each)) for each in found) > 1:
                return game
    return None


def _divided(layout: Layout, game: PastResults, column: int, label: bool) -> Question:
    """Return the question about a column that divides a game. With `label`, it could tell the parts apart."""
    message = _("{where}: the column “{heading}” divides {game}, so it may be several games.")
    several = [layout.choice(_("They are separate games"), {column: "table"})] * (label and not layout.roles[column])
    heading = layout.called(column)
    return about_columns(
        message.format(where=game.where, heading=heading, game=game.called),
        *several,
        layout.choice(_("It is one game")),
    )


def _rival_scores(layout: Layout, games: Sequence[PastResults], score: int, column: int) -> Iterator[Question]:
    """Yield the question of which column is the score, if this one could be too and gives different winners.

    Another column of scores is harmless if it gives the same order, or holds places or running totals.
    """
    other = _number_in(column)
    if _are_places(games, other) and not _are_places(games, lambda each: each.score):
        return
    reverses = any(-1 in agreement(game, other) for game in games)
    if (reverses or _breaks_ties_of_wins(games, other)) and not _is_running_total(games, other):
        message = _("“{one}” and “{other}” could both be the score, and give different winners.")
        yield about_columns(
            message.format(one=layout.called(score), other=layout.called(column)),
            *(
                layout.choice(_("Use “{heading}”").format(heading=layout.called(each)), {score: "", each: "score"})
                for each in (score, column)
            ),
        )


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
    if telling and not mentions(heading, "points") and _are_places(games, lambda each: each.score):
        raise _about_the_scores(_("The scores look like places. Which are they?"), "places", "highest")


def _about_the_scores(message: str, *answers: str) -> Question:
    choices = [Choice(each, _(RANKINGS[each])) for each in answers]
    return Question(message, choices, code="ambiguous_scores", option="rank_by")


def _are_places(games: Sequence[PastResults], value: Value) -> bool:
    """Return whether the values look like places: from 1 to no more than the number of players.

    Half of the games are enough, so that one typing mistake does not hide it.
    """

    def ranks(game: PastResults) -> bool:
        values = [value(each) or 0 for each in game.results]
        return min(values) == 1 < max(values) <= len(values)

    return 2 * sum(map(ranks, games)) >= len(games)


def agreement(game: PastResults, value: Value) -> set[int]:
    """Return a set of signs that says whether a column's values order a game's players as their scores do.

    It has 1 if some two players are in the order of their scores, and -1 if some two are reversed.
    """
    both = [(each.score, number) for each in game.results[:20] if (number := value(each)) is not None]
    products = ((score - score2) * (number - number2) for (score, number), (score2, number2) in combinations(both, 2))
    return {1 if each > 0 else -1 for each in products if each}


def _breaks_ties_of_wins(games: Sequence[PastResults], value: Value) -> bool:
    """Return whether the scores only mark wins, such as 1 and 0, and the value separates players who are level."""
    return all(0 <= each.score <= 4 for game in games for each in game.results) and any(
        len({(each.score, value(each)) for each in game.results}) > len({each.score for each in game.results})
        for game in games
    )


def _is_running_total(games: Sequence[PastResults], value: Value) -> bool:
    """Return whether the value is a running total, which mostly grows by each player's score.

    It may start again with an evening or a season. A league's total counts too: it grows by other points, but never
    falls.
    """
    last: dict[str, float] = {}
    follows, rises = [], []
    for result in (each for game in sorted(games, key=lambda game: game.day) for each in game.results):
        if (total := value(result)) is not None:
            if result.name in last and total != result.score:
                follows.append(total == last[result.name] + result.score)
                rises.append(total >= last[result.name])
            last[result.name] = total
    return 2 * sum(follows) > len(follows) or (len(rises) > 6 and all(rises))
