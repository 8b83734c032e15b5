"""Signs in a sheet's games that its columns mean something other than what was read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from engine.translation import gettext as _
from games.variants import variant_named
from tournaments.exchange.parsers.faults import Question
from tournaments.exchange.parsers.headings import is_about, is_another_player, mentions, role_of
from tournaments.exchange.parsers.layout import Layout, about_columns
from tournaments.exchange.parsers.results.comparing import Value, agreement, are_places, counted_twice, in_column
from tournaments.exchange.parsers.results.dates import is_date
from tournaments.exchange.parsers.results.options import COLUMNS, LABELS, Options
from tournaments.exchange.parsers.results.past_games import PastResults
from tournaments.exchange.parsers.results.rows import value_columns


def single_deals(layout: Layout, games: Sequence[PastResults]) -> Iterator[Question]:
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


def running_totals(layout: Layout, games: Sequence[PastResults]) -> Iterator[Question]:
    scores: defaultdict[str, list[float]] = defaultdict(list)
    for game in games[:200]:
        for each in game.results:
            scores[each.name].append(each.score)
    steps = [other - one for own in scores.values() for one, other in pairwise(own)]
    if layout.kind == COLUMNS and len(games) > 3 and len(steps) > 11 and min(steps) >= 0 < max(steps):
        message = _("Nobody’s score ever falls, so these may be running totals. Each game’s own scores are wanted.")
        yield about_columns(message, layout.choice(_("They are each game’s own scores")))


def unused_columns(layout: Layout, games: Sequence[PastResults], options: Options) -> Iterator[Question]:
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
            if game := counted_twice(games, in_column(column)):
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
    other = in_column(column)
    if are_places(games, other) and not are_places(games, lambda each: each.score):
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
