"""Signs that a file of results means something other than what was read. Each refuses the file with its cause."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, groupby
from typing import Final

from engine.translation import gettext as _
from games.variants import VARIANTS, variant_named
from tournaments.common.errors import Refused
from tournaments.common.names import name_key, plain_letters
from tournaments.exchange.parsers.faults import bad_file
from tournaments.exchange.parsers.headings import is_about, is_another_player, mentions, role_of
from tournaments.exchange.parsers.past_games import EXPORTED_LABEL, PastResults, Result
from tournaments.exchange.parsers.scores import read_score

_ALIASES: Final = {alias: game for game, variant in VARIANTS.items() for alias in variant.aliases}
_ALIAS: Final = re.compile(rf"({'|'.join(_ALIASES)})\b")


def refuse_ambiguities(games: Sequence[PastResults], kind: str) -> None:
    """Refuse a file of results if there are signs that it was misread. `kind` is the name of the card game."""
    sheets: dict[str, list[PastResults]] = {}
    for game in games:
        _require_one_sheet(game)
        sheets.setdefault(game.results[0].where.sheet, []).append(game)
    _require_one_kind_of_game(games)
    for sheet in sheets.values():
        divisible = [game for game in sheet if len(game.results) != variant_named(kind).fixed_seats()]
        for heading in sheet[0].results[0].columns.unread:
            _require_one_player_a_row(sheet, heading)
            _require_whole_games(divisible, heading)
            if is_about(heading, "place") or is_about(heading, "seat"):
                _require_one_count(sheet, heading)
            if role_of(heading) == "score" or is_about(heading, "adjusted"):
                _require_one_score(sheet, heading)
            elif mentions(heading, "place"):
                _require_highest_to_win(sheet, heading)
        _require_scores(sheet)


def _require_one_sheet(game: PastResults) -> None:
    """Refuse a game that has several rows on each of several sheets.

    A sheet for each table, each with its own game 1, would otherwise be read as one game.
    """
    one, other = (game.results[end].where.sheet for end in (0, -1))
    if one != other and min(Counter(each.where.sheet for each in game.results).values()) > 1:
        raise bad_file(
            _(
                "The sheets {one} and {other} both have game {label} of {day}. Give each game a label of its own."
            ).format(one=one, other=other, **game.called)
        )


def _require_one_kind_of_game(games: Sequence[PastResults]) -> None:
    firsts = [game.results[0] for game in games]
    columns = [{game.label for game in games}, {each.where.sheet for each in firsts}]
    columns += [{each.unread(heading) for each in firsts} for heading in (firsts[0].columns.unread if firsts else ())]
    for texts in columns:
        named = {_ALIASES[found[1]] for text in texts if (found := _ALIAS.match(plain_letters(text[:40])))}
        if len(named) > 1:
            one, other, *__ = (variant.title() for game, variant in VARIANTS.items() if game in named)
            mixed = _("The file has games of both {one} and {other}. Import each from a file of its own.")
            raise bad_file(mixed.format(one=one, other=other))


def _require_one_player_a_row(games: Sequence[PastResults], heading: str) -> None:
    if is_another_player(heading) and any(each.unread(heading) for game in games for each in game.results):
        raise bad_file(
            _("“{heading}” seems to name more players. Give each a row of their own.").format(heading=heading)
        )


def _require_whole_games(games: Sequence[PastResults], heading: str) -> None:
    """Refuse the file if a column, such as the table or round, splits one date and label into several games."""
    split = None
    for game in games:
        cells = [each.unread(heading).casefold() for each in game.results]
        if is_about(heading, "table"):
            several = len(set(filter(None, cells))) > 1
        else:
            # Whatever its heading, it divides games only into blocks that could each be a table.
            blocks = [len(list(block)) for _, block in groupby(cells)]
            if len(blocks) > 1 and (min(blocks) < 3 or len(blocks) > len(set(cells)) or not all(cells)):
                return
            several = len(blocks) > 1
        split = split or (game if several else None)
    if split:
        raise _divided(split, heading)


def _require_one_count(games: Sequence[PastResults], heading: str) -> None:
    """Refuse a game whose place or seat column counts from 1 twice.

    Two firsts and two seconds, with no tie in the scores to explain them, are two tables.
    """
    for game in games:
        scores = [{each.score for each in game.results if _number(each.unread(heading)) == at} for at in (1, 2)]
        if len(game.results) > 4 and min(map(len, scores)) > 1:
            raise _divided(game, heading)


def _divided(game: PastResults, heading: str) -> Refused:
    return bad_file(
        _(
            "{where}: the column “{heading}” divides game {label} of {day}, so it may be several games. "
            "Give each a label of its own, or delete that column."
        ).format(where=game.results[0].where, heading=heading, **game.called)
    )


def _require_one_score(games: Sequence[PastResults], heading: str) -> None:
    """Refuse the file if this column could also be the score, and gives different winners.

    Another column of scores is harmless if it gives the same order, or holds places or running totals.
    """

    def other(result: Result) -> int | None:
        return _number(result.unread(heading))

    reverses = any(-1 in _agreement(game, other) for game in games)
    if _are_places(games, other):
        _require_highest_to_win(games, heading)
    elif (reverses or _breaks_ties_of_wins(games, other)) and not _is_running_total(games, other):
        raise bad_file(
            _("“{one}” and “{other}” could both be the score, and give different winners. Delete one of them.").format(
                one=games[0].results[0].columns.score_heading, other=heading
            )
        )


def _require_highest_to_win(games: Sequence[PastResults], heading: str) -> None:
    def place(result: Result) -> int | None:
        return _number(result.unread(heading))

    if mentions(heading, "points"):
        return
    # Where the lowest score wins, places rise with the scores.
    if 2 * sum(_agreement(game, place) == {1} for game in games) > len(games) and _are_places(games, place):
        raise bad_file(
            _(
                "“{heading}” puts the lowest score first, but here the highest wins. "
                "Turn the scores into negative ones, or delete that column if it is not the places."
            ).format(heading=heading)
        )


def _require_scores(games: Sequence[PastResults]) -> None:
    """Refuse the file if its scores look like places, which would turn every game upside down."""
    heading = games[0].results[0].columns.score_heading
    if mentions(heading, "points") or EXPORTED_LABEL.fullmatch(games[0].label):
        return
    # One game that ended 2 to 1 is no sign.
    telling = len(games) > 1 or len(games[0].results) > 2 or name_key(heading) != "score"
    if telling and _are_places(games, lambda each: each.score):
        raise bad_file(
            # Translators: the heading “points” stays in English.
            _(
                "The numbers under “{heading}” look like places, but the highest would win. "
                "Give the scores instead. If these are the scores, head them “points”."
            ).format(heading=heading)
        )


def _are_places(games: Sequence[PastResults], value: Callable[[Result], int | None]) -> bool:
    """Return whether the values look like places: from 1 to no more than the number of players.

    Half of the games are enough, so that one typing mistake does not hide it.
    """

    def ranks(game: PastResults) -> bool:
        values = [value(each) or 0 for each in game.results]
        return min(values) == 1 < max(values) <= len(values)

    return 2 * sum(map(ranks, games)) >= len(games)


def _agreement(game: PastResults, value: Callable[[Result], int | None]) -> set[int]:
    """Return a set of signs that says whether a column's values order a game's players as their scores do.

    It has 1 if some two players are in the order of their scores, and -1 if some two are reversed.
    """
    both = [(each.score, number) for each in game.results[:20] if (number := value(each)) is not None]
    products = ((score - score2) * (number - number2) for (score, number), (score2, number2) in combinations(both, 2))
    return {1 if each > 0 else -1 for each in products if each}


def _breaks_ties_of_wins(games: Sequence[PastResults], value: Callable[[Result], int | None]) -> bool:
    """Return whether the scores only mark wins, such as 1 and 0, and the value separates players who are level."""
    return all(0 <= each.score <= 4 for game in games for each in game.results) and any(
        len({(each.score, value(each)) for each in game.results}) > len({each.score for each in game.results})
        for game in games
    )


def _is_running_total(games: Sequence[PastResults], value: Callable[[Result], int | None]) -> bool:
    """Return whether the value is a running total, which mostly grows by each player's score.

    It may start again with an evening or a season. A league's total counts too: it grows by other points, but never
    falls.
    """
    last: dict[str, int] = {}
    follows, rises = [], []
    for result in (each for game in sorted(games, key=lambda game: game.day) for each in game.results):
        if (total := value(result)) is not None:
            if result.name in last and total != result.score:
                follows.append(total == last[result.name] + result.score)
                rises.append(total >= last[result.name])
            last[result.name] = total
    return 2 * sum(follows) > len(follows) or (len(rises) > 6 and all(rises))


@lru_cache(maxsize=4096)
def _number(cell: str) -> int | None:
    with suppress(ValueError):
        return read_score(re.sub(r"(?<=\d)(st|nd|rd|th)$", "", cell), padded=False)
    return None
