"""Tries every way of seating a few people, as an exact cover of the people by tables."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

Table = tuple[int, ...]


@dataclass
class Work:
    """The steps that a search has left. They are counted, not timed, so that a seed always gives the same draw."""

    left: int


@dataclass(frozen=True)
class Field:
    """The people whom an exact search seats, and the costs of seating them.

    They are numbered from 0 in order of standing.
    """

    ranks: Sequence[int]
    # For each person, what it costs to meet each of those who are not free to meet.
    prices: Sequence[Mapping[int, float]]
    # By table size, what it costs for each person to sit at such a table.
    seat_prices: Mapping[int, Sequence[float]]
    # Those who have a fixed table, and so stay together and meet no other party.
    parties: Sequence[frozenset[int]]

    def width(self, table: Table) -> int:
        """Return the difference in rank between the first and the last person at a table."""
        return self.ranks[table[-1]] - self.ranks[table[0]]

    def cost(self, table: Table) -> float:
        """Return what a table costs in repeat meetings and in unfair shares of the odd-sized tables."""
        cost, seat_prices = 0.0, self.seat_prices[len(table)]
        for person in table:
            cost += seat_prices[person]
            for other in table:
                cost += self.prices[person].get(other, 0) / 2
        return cost


class Tables:
    """The tables that cost no more than `budget`, narrowest first. A set of them is an int, with a bit for each."""

    def __init__(self, field: Field, budget: float, work: Work) -> None:
        self.field, self.budget, self.work = field, budget, work
        self.tables: list[Table] = []
        self.seating = [0] * len(field.ranks)
        self._of_size = dict.fromkeys(field.seat_prices, 0)
        self._costs: list[float] = []
        self._costing: dict[float, int] = {}
        self._barred = [sum(1 << other for other, price in row.items() if price > budget) for row in field.prices]
        self._width = -1

    def widen(self) -> int:
        """Add the tables that span one more rank than any so far, and return the set of all."""
        self._width += 1
        ranks, barred = self.field.ranks, self._barred
        self.work.left -= len(ranks)
        for first, rank in enumerate(ranks):
            last = bisect_right(ranks, rank + self._width) - 1
            if ranks[last] - rank == self._width and not barred[first] >> last & 1:
                between = (1 << last) - 1 >> first + 1 << first + 1 & ~barred[first] & ~barred[last]
                for size in self._of_size:
                    if size == 1 and first == last:
                        self._add((first,))
                    elif size > 1 and first < last:
                        self._fill((first,), between, last, size - 2)
        return (1 << len(self.tables)) - 1

    def _fill(self, table: Table, free: int, last: int, missing: int) -> None:
        self.work.left -= 1
        if not missing:
            self._add((*table, last))
            return
        while free.bit_count() >= missing and self.work.left > 0:
            person = (free & -free).bit_length() - 1
            free &= free - 1
            self._fill((*table, person), free & ~self._barred[person], last, missing - 1)

    def _add(self, table: Table) -> None:
        self.work.left -= 2 * len(table)
        parties = [party for party in self.field.parties if not party.isdisjoint(table)]
        if parties and (len(parties) > 1 or not parties[0].issubset(table)):
            return
        if (cost := self.field.cost(table)) > self.budget:
            return
        bit = 1 << len(self.tables)
        self.tables.append(table)
        self._costs.append(cost)
        self._costing[cost] = self._costing.get(cost, 0) | bit
        self._of_size[len(table)] |= bit
        for person in table:
            self.seating[person] |= bit

    def rounds(
        self, allowed: int, people: Sequence[int], sizes: Sequence[int], budget: float, floor: int = 0
    ) -> Iterator[list[Table]]:
        """Yield each way to seat these people at allowed tables of these sizes, until the work is down to `floor`."""
        seating, work, left, dead_ends = self.seating, self.work, Counter(sizes), set()

        def extend(allowed: int, waiting: list[int], budget: float) -> Iterator[list[Table]]:
            if not waiting:
                yield []
                return
            work.left -= 4 + len(waiting) // 4
            state = (*waiting, *left.values(), budget)
            if state in dead_ends:
                return
            for size, tables in self._of_size.items():
                allowed &= ~tables if not left[size] else allowed
            for cost, tables in self._costing.items():
                allowed &= ~tables if cost > budget else allowed
            # Whoever has the fewest tables left is seated first, so that a dead end shows early.
            options, dead = min([allowed & seating[person] for person in waiting], key=int.bit_count), True
            while options and work.left > floor:
                index = (options & -options).bit_length() - 1
                options &= options - 1
                table, taken = self.tables[index], 0
                for person in table:
                    taken |= seating[person]
                left[len(table)] -= 1
                rest = [person for person in waiting if person not in table]
                for others in extend(allowed & ~taken, rest, budget - self._costs[index]):
                    dead = False
                    yield [table, *others]
                left[len(table)] += 1
            if dead:
                dead_ends.add(state)

        for person in set(range(len(seating))).difference(people):
            allowed &= ~seating[person]
        return extend(allowed, list(people), budget)
