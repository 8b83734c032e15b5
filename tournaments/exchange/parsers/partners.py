"""Who played with whom, in past games of Trix in pairs."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Final

from engine.translation import gettext as _
from tournaments.common.names import clean_person_name, name_key
from tournaments.common.pairs import as_pair
from tournaments.exchange.parsers.faults import bad_file
from tournaments.exchange.parsers.past_games import PastResults, Result

Sides = tuple[int, ...]

_ACROSS: Final = (0, 1, 0, 1)
_ADJACENT: Final = (0, 0, 1, 1)
_OPPOSITE_SEATS: Final = {"s": "n", "w": "e", "south": "north", "west": "east"}


def default_sides(games: Sequence[PastResults]) -> Sides:
    """Work out which of a game's four rows are partners when no column says so.

    Refuse a file that hints at other partners.
    """
    fours = [game for game in games if len(game.results) == 4]
    # Where every game lists each side's score twice running, those two rows are the partners.
    shown = [_halves(_scores(game)) for game in fours if len(set(_scores(game))) > 1]
    sides = _ADJACENT if set(shown) == {_ADJACENT} else _ACROSS
    unstated = [game for game in fours if not any(each.team or each.partner for each in game.results)]
    if odd := _against_a_column(unstated, sides) or (sides == _ACROSS and _against_the_scores(unstated)):
        raise bad_file(
            _(
                "{where}: it is not clear who the partners are in game {label} of {day}. "
                "Look for a mistyped score, or add a column headed “team” or “partner”."
            ).format(where=odd.results[0].where, **odd.called)
        )
    return sides


def as_pairs(game: PastResults, default: Sides) -> list[Result]:
    """Return a game's four results, each with its side set.

    A side's score is the sum of its two rows. A row that names both partners has the side's whole score.
    """
    results = game.results
    pairs = [pair for result in results if (pair := as_pair(result.name))]
    if len(results) == len(pairs) == 2:
        return [
            Result(result.where, clean_person_name(name), 0 if second else result.score, side)
            for side, result in enumerate(results)
            for second, name in enumerate(pairs[side])
        ]
    if len(results) != 4 or any(" / " in result.name for result in results):
        raise ValueError(
            _("game {label} of {day} needs four players’ rows, or two like “Ala / Omar”").format(**game.called)
        )
    sides = _stated_sides(results, default)
    if sides is None:
        raise ValueError(_("game {label} of {day} needs two teams of two").format(**game.called))
    return [result._replace(side=side) for result, side in zip(results, sides, strict=True)]


def looks_like_pairs(game: PastResults) -> bool:
    """Return whether the game's team or partner column makes two pairs of its players."""
    return _stated_sides(game.results, None) is not None


def _stated_sides(results: Sequence[Result], default: Sides | None) -> Sides | None:
    if any(each.team for each in results):
        return _halves([name_key(each.team) for each in results])
    if any(each.partner for each in results):
        return _named_sides(results, [each.partner for each in results])
    return default


def _named_sides(results: Sequence[Result], partners: Sequence[str]) -> Sides | None:
    """Return the sides if the `partners` cells all name another of the players and agree, or else None.

    Some of the cells may be empty.
    """
    names = [name_key(each.name) for each in results]
    pairs = [{name, name_key(partner)} for name, partner in zip(names, partners, strict=True) if partner]
    found = {_halves([name in pair for name in names]) for pair in pairs}
    return found.pop() if len(found) == 1 else None


def _halves(values: Sequence[Hashable]) -> Sides | None:
    """Return a side, 0 or 1, for each value if there are two values, twice each. Otherwise return None."""
    return tuple(int(each != values[0]) for each in values) if [*Counter(values).values()] == [2, 2] else None


def _scores(game: PastResults) -> list[int]:
    return [each.score for each in game.results]


def _against_a_column(games: Sequence[PastResults], sides: Sides) -> PastResults | None:
    """Return a game that an unread column pairs differently from `sides`, or None.

    Only a column that makes pairs of every game counts.
    """

    def sides_by(heading: str, game: PastResults) -> Sides | None:
        cells = [name_key(each.unread(heading)) for each in game.results]
        by_first_name = [each._replace(name=each.name.split()[0]) for each in game.results]
        seats = [_OPPOSITE_SEATS.get(cell, cell) for cell in cells]
        return _halves(seats) or _named_sides(game.results, cells) or _named_sides(by_first_name, cells)

    for heading in games[0].results[0].columns.unread if games else ():
        odd = next((game for game in games if sides_by(heading, game) != sides), None)
        if odd and all(sides_by(heading, game) for game in games):
            return odd
    return None


def _against_the_scores(games: Sequence[PastResults]) -> PastResults | None:
    """Return a game for the user to check if the scores suggest that rows 1 and 3 are not partners, or else None.

    They must suggest it more often than chance would.
    """
    uneven = [(game, _scores(game)) for game in games if len(set(_scores(game))) > 1]
    doubled = [_halves(scores) for _, scores in uneven if _halves(scores)]
    # Neighbours share a score, or one of them has their side's score and the other none.
    neighbours = sum(a == b != 0 or c == d != 0 or b == d == 0 for _, (a, b, c, d) in uneven)
    # Rows in finishing order say nothing of the seats.
    ranked = len(uneven) > 3 and all(scores == sorted(scores, reverse=True) for _, scores in uneven)
    if ranked or 2 * neighbours >= len(uneven) > 0 or (4 * len(doubled) >= len(uneven) and {*doubled} - {_ACROSS}):
        usual = max(set(doubled), key=doubled.count, default=None)
        return next((game for game, scores in uneven if _halves(scores) != usual), uneven[0][0])
    return None
