"""The rotation format: everyone meets as many different people as possible."""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from random import Random

from tournaments.draw.past import Draw, Past

# The search is bounded by work, not time, so that a seed always gives the same draw.
_TRIES = 40_000
_TRIES_PER_ENTRANT = 10
# Nobody should meet again just so that somebody else is spared an odd-sized table.
_REPEAT_WEIGHT = 4


def draw_round(entrants: Sequence[int], sizes: Sequence[int], past: Past, preferred: int, seed: int) -> Draw:
    order = Random(seed).sample(entrants, len(entrants))
    rng = Random(f"{seed} {past.rounds}")
    draw = _round_robin(order, past) if set(sizes) == {2} else None
    if draw is None:
        rng.shuffle(order)
        # Whoever has played most sits out: nobody twice before everybody once, and a latecomer last.
        order.sort(key=past.games.__getitem__)
        tables = [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
        draw = Draw(_fewest_repeats(tables, past, preferred, rng), order[sum(sizes) :])
    return Draw([_balance_seats(table, past) for table in draw.tables], draw.sitting_out)


def _round_robin(order: Sequence[int], past: Past) -> Draw | None:
    """The circle method, unless a change of entrants has broken the circle."""
    fixed, circle = (None, list(order)) if len(order) % 2 else (order[0], list(order[1:]))
    laps, turn = divmod(past.rounds, len(circle))
    first, *rest = circle[turn:] + circle[:turn]
    tables = [[rest[index], rest[-1 - index]] for index in range(len(rest) // 2)]
    draw = Draw(tables, [first]) if fixed is None else Draw([[fixed, first], *tables])
    fresh = all(past.met[entrant].get(other, 0) <= laps for entrant, other in draw.tables)
    fair = fixed is not None or past.games[first] == max(past.games[entrant] for entrant in order)
    return draw if fresh and fair else None


def _fewest_repeats(tables: list[list[int]], past: Past, preferred: int, rng: Random) -> list[list[int]]:
    """Swaps people between tables, now and then for the worse so as to leave a dead end."""
    spread = len({len(table) for table in tables}) > 1
    fewest_odd = min(past.odd_tables[entrant] for table in tables for entrant in table)

    def cost(table: list[int]) -> int:
        met = past.met
        total = sum([met[one].get(other, 0) ** 2 for seat, one in enumerate(table) for other in table[:seat]])
        if spread and len(table) != preferred:
            return total * _REPEAT_WEIGHT + sum(past.odd_tables[entrant] - fewest_odd for entrant in table)
        return total * _REPEAT_WEIGHT

    costs = [cost(table) for table in tables]
    total = best_total = sum(costs)
    # The swaps made since the best seating, to be undone at the end.
    since_best: list[tuple[list[int], int, list[int], int]] = []
    here = 0
    for _ in range(_TRIES + _TRIES_PER_ENTRANT * sum(map(len, tables)) if len(tables) > 1 else 0):
        if not total:
            break
        here = (here + 1) % len(tables)
        while not costs[here]:
            here = (here + 1) % len(tables)
        there = (here + rng.randrange(1, len(tables))) % len(tables)
        swap = (tables[here], rng.randrange(len(tables[here])), tables[there], rng.randrange(len(tables[there])))
        _swap(*swap)
        new = cost(tables[here]), cost(tables[there])
        change = sum(new) - costs[here] - costs[there]
        if change > 0 and rng.random() > 0.01 ** (change / _REPEAT_WEIGHT):
            _swap(*swap)
            continue
        costs[here], costs[there] = new
        total += change
        since_best.append(swap)
        if total < best_total:
            best_total, since_best = total, []
    for swap in reversed(since_best):
        _swap(*swap)
    return tables


def _swap(table: list[int], seat: int, other_table: list[int], other_seat: int) -> None:
    table[seat], other_table[other_seat] = other_table[other_seat], table[seat]


def _balance_seats(table: Sequence[int], past: Past) -> list[int]:
    """Swaps people into seats that they have had less often. Seat 0 deals first, so it counts double."""
    seated = list(table)

    def wear(seat: int, entrant: int) -> int:
        return past.seats[entrant, seat] ** 2 * (1 if seat else 2)

    for _ in table:
        for one, other in combinations(range(len(table)), 2):
            if wear(one, seated[other]) + wear(other, seated[one]) < wear(one, seated[one]) + wear(
                other, seated[other]
            ):
                _swap(seated, one, seated, other)
    return seated
