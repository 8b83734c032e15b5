"""Seatings in which nobody meets twice, built by arithmetic where search would not find them.

A design is a list of rounds of equal tables, with the players numbered from 0.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from math import gcd
from typing import Final

Design = list[list[list[int]]]

# Beyond this order the backtracking is too slow, and other ways give more rounds than anyone plays.
_LARGEST_ORDER: Final = 17


def design(tables: int, size: int, most_rounds: int) -> Design:
    """Return the longest known design for these tables, cut to `most_rounds`. It has at least one round."""
    if size == 2:
        return _circle(2 * tables, most_rounds)
    developed = _developed(4 * tables)[:most_rounds] if size == 4 else []
    return max(developed, _shifted(tables, size, most_rounds), key=len)


def _circle(players: int, most_rounds: int) -> Design:
    """Build a round robin by the circle method: the last player stays put, and the others move round."""
    ring = players - 1
    return [
        [[turn, ring], *([(turn + step) % ring, (turn - step) % ring] for step in range(1, players // 2))]
        for turn in range(min(ring, most_rounds))
    ]


def _shifted(tables: int, size: int, most_rounds: int) -> Design:
    """Build a design by putting the players in rows, and moving each row along the tables at its own pace.

    The rows change seats in turn.
    """
    if size <= 4 <= tables and tables.bit_count() == 1:
        # Doubling would soon come full circle here, so the rows move by multiplication in a binary field.
        def player(table: int, row: int, round: int) -> int:
            doubled = round << 1 ^ (tables | 3 if 2 * round >= tables else 0)
            return table ^ (0, round, doubled, doubled ^ round)[row]

        rounds = tables
    else:

        def player(table: int, row: int, round: int) -> int:
            return (table + row * round) % tables

        rounds = tables // max((gcd(pace, tables) for pace in range(1, size)), default=tables)
    turns = [[(seat + round) % size for seat in range(size)] for round in range(min(rounds, most_rounds))]
    return [
        [[row * tables + player(table, row, round) for row in rows] for table in range(tables)]
        for round, rows in enumerate(turns)
    ]


@cache
def _developed(players: int) -> Design:
    """Build a design for tables of four by moving one base round through a group of order q.

    The players form three rows of q, and one or three more stay put. Return an empty list if no design is found.
    """
    order, staying = (players // 3, 1) if players % 3 == 1 else (players // 3 - 1, 3)
    if 3 * order + staying != players or not 5 <= order <= _LARGEST_ORDER:
        return []

    def add(x: int, y: int) -> int:
        # The cyclic group of order 9 has no such round, and Z3 x Z3 has.
        return (x + y) % 3 + (x // 3 + y // 3) % 3 * 3 if order == 9 else (x + y) % order

    def moved(player: int, step: int) -> int:
        return player if player >= 3 * order else player - player % order + add(player % order, step)

    for factor in [1] if order == 9 else [each for each in range(order - 1, 0, -1) if each**3 % order == 1]:

        def turned(player: int, factor: int = factor) -> int:
            row, x = divmod(player, order)
            return (row + 1) % 3 * order + x * factor % order if row < 3 else 3 * order + (x + 1) % staying

        if base := _base_round(players, order, moved, turned):
            return [[[moved(player, step) for player in table] for table in base] for step in range(order)]
    return []


def _base_round(
    players: int, order: int, moved: Callable[[int, int], int], turned: Callable[[int], int]
) -> list[list[int]] | None:
    """Find the base round for `_developed`, or return None.

    It backtracks over a third of the tables, and turns those to get the rest. Meetings that moving and turning carry
    into each other are of one kind, and each kind may be used once.
    """

    def turns(people: tuple[int, ...]) -> list[list[int]]:
        once = [turned(player) for player in people]
        return [list(people), once, [turned(player) for player in once]]

    # One bit for each kind of meeting. A kind that would come round too soon has none.
    kind = [[0] * players for _ in range(players)]
    for bit, pair in enumerate(combinations(range(players), 2)):
        if not kind[pair[0]][pair[1]]:
            alike = {frozenset(moved(each, step) for each in turn) for turn in turns(pair) for step in range(order)}
            for one, other in alike if len(alike) == 3 * order else ():
                kind[one][other] = kind[other][one] = 1 << bit
    family = [min(turn[0] for turn in turns((player,))) for player in range(players)]
    alone = [[0, order, 2 * order, players - 1]] if players == 3 * order + 1 else []

    def tables(table: tuple[int, ...], free: list[int], used: int) -> Iterator[tuple[tuple[int, ...], int]]:
        if len(table) == 4:
            yield table, used
            return
        for index, player in enumerate(free):
            now = used
            for other in table:
                if not kind[player][other] or now & kind[player][other]:
                    break
                now |= kind[player][other]
            else:
                rest = [each for each in free[index + 1 :] if family[each] != family[player]]
                yield from tables((*table, player), rest, now)

    def extend(free: list[int], used: int) -> list[list[int]] | None:
        if not free:
            return alone
        for table, now in tables((free[0],), [each for each in free if family[each] != family[free[0]]], used):
            seated = {family[player] for player in table}
            if (rest := extend([each for each in free if family[each] not in seated], now)) is not None:
                return turns(table) + rest
        return None

    taken = {player for table in alone for player in table}
    used = kind[0][order] | kind[0][players - 1] if alone else 0
    return extend([player for player in reversed(range(players)) if player not in taken], used)
