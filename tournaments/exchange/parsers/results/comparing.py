"""Comparing a game's scores with the numbers in another column."""

from collections.abc import Callable, Sequence
from itertools import combinations

from tournaments.exchange.parsers.results.past_games import PastResults, Result
from tournaments.exchange.parsers.results.scores import number_in

Value = Callable[[Result], float | None]


def in_column(column: int) -> Value:
    return lambda result: number_in(result.row.cell(column))


def counted_twice(games: Sequence[PastResults], number: Value, places: bool = False) -> PastResults | None:
    """Return a game whose places or seats count from 1 twice.

    Two firsts and two seconds, with no tie in the scores to explain them, are two tables.
    """
    for game in games:
        if len(game.results) > 4 - places:
            found = [[each.score for each in game.results if number(each) == at] for at in (1, 2)]
            if min(len(each if places else set(each)) for each in found) > 1:
                return game
    return None


def are_places(games: Sequence[PastResults], value: Value) -> bool:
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
