"""Seats rounds greedily, then swaps people between tables to undo repeat meetings."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, islice
from random import Random
from typing import Final

from tournaments.common import limits
from tournaments.competition.draw.exact import Field
from tournaments.competition.draw.past import DrawHistory
from tournaments.competition.draw.seating_constraints import SeatingConstraints

# What a meeting costs after so many others. Meeting someone new matters more than spreading the repeats.
# People to be kept apart start as if they had met so often that it outweighs all else.
_APART: Final = 2 * limits.ROUNDS
_PRICE: Final = (0, 1, 1.25, *range(2, _APART - 1), *[1_000_000] * _APART)
# How far down the queue a table looks for its next person, and among how many tables a swap is sought.
_QUEUE: Final = 40
_TABLES: Final = 12
# The chance of making a swap that costs one more repeat, so as to leave a dead end.
_UPHILL: Final = 0.12
_TIDYING: Final = 1500

Table = list[int]
Swap = tuple[Table, int, Table, int]


class Plan:
    """The seating of the rounds still to be played, with its cost and the search that lowers it.

    `odd_weight` is the cost of an unfair share of the odd-sized tables, measured in repeat meetings.
    """

    def __init__(self, past: DrawHistory, constraints: SeatingConstraints, odd_weight: float) -> None:
        self.cost = 0.0
        self.rounds: list[list[Table]] = []
        self._table_sizes, self._constraints, self._odd_weight = past.table_sizes, constraints, odd_weight
        self._met, self._odd = past.meetings(), past.odd_tables()
        for one, other in constraints.apart:
            self._met[other][one] = self._met[one][other] = self._met[one][other] + _APART
        self._odd_sizes: list[int | None] = []
        # By round, each entrant's table.
        self._at: list[dict[int, int]] = []
        self._clashes: list[tuple[int, int]] = []

    def add(self, tables: Iterable[Sequence[int]]) -> None:
        """Add a round with exactly these tables, and update the cost."""
        round = [list(table) for table in tables]
        odd_size = self._table_sizes.odd_size(map(len, round))
        met = self._met
        for table in round:
            for one, other in combinations(table, 2):
                before = met[one][other]
                met[one][other] = met[other][one] = before + 1
                if before:
                    self.cost += _PRICE[before]
                    self._clashes.append((min(one, other), max(one, other)))
            for entrant in table if len(table) == odd_size else ():
                self.cost += self._odd_weight * self._odd[entrant]
                self._odd[entrant] += 1
        self.rounds.append(round)
        self._odd_sizes.append(odd_size)
        self._at.append({entrant: at for at, table in enumerate(round) for entrant in table})

    def fill(self, order: Sequence[int], sizes: Sequence[int]) -> None:
        """Add a round, seating the entrants in this order where possible.

        Odd-sized tables go to those who have had the fewest, starting from the end of the order.
        """
        odd_size = self._table_sizes.odd_size(sizes)
        by_turn = [*reversed(order)] if odd_size else []
        by_turn.sort(key=self._odd.__getitem__)
        owing = set(by_turn[: sum(size for size in sizes if size == odd_size)])
        tables = self._fixed_tables(order, sizes, odd_size, owing)
        placed = {entrant for table in tables for entrant in table}
        table_sizes = sum(size - len(table) for table, size in zip(tables, sizes, strict=True) if size == odd_size)
        owing = set([entrant for entrant in by_turn if entrant not in placed][:table_sizes])
        waiting = [entrant for entrant in order if entrant not in placed]
        queues = [deque(entrant for entrant in waiting if (entrant in owing) == odd) for odd in (False, True)]
        for table, size in zip(tables, sizes, strict=True):
            queue = queues[size == odd_size]
            while len(table) < size:
                table.append(self._next_for(table, queue))
        place = {entrant: index for index, entrant in enumerate(order)}
        self.add(sorted(tables, key=lambda table: min(map(place.__getitem__, table))))

    def _fixed_tables(
        self, order: Sequence[int], sizes: Sequence[int], odd_size: int | None, owing: set[int]
    ) -> list[Table]:
        tables: list[Table] = [[] for _ in sizes]
        free = {size: deque(at for at, each in enumerate(sizes) if each == size) for size in sorted(set(sizes))}
        for party in self._constraints.parties(order)[: len(sizes)]:
            owed = owing.issuperset(party)
            size = max(
                (size for size in free if free[size]),
                key=lambda size: (min(size, len(party)), (size == odd_size) == owed),
            )
            tables[free[size].popleft()] += party[:size]
        return tables

    def _next_for(self, table: Table, queue: deque[int]) -> int:
        if not table:
            return queue.popleft()
        rows, best, least = [self._met[entrant] for entrant in table], 0, None
        for index, entrant in enumerate(islice(queue, _QUEUE)):
            cost: float = 0
            for row in rows:
                if entrant in row:
                    cost += _PRICE[row[entrant]]
            if least is None or cost < least:
                best, least = index, cost
                if not cost:
                    break
        entrant = queue[best]
        del queue[best]
        return entrant

    def improve(self, rng: Random, work: int, nearby: bool = False) -> None:
        """Lower the plan's cost by swapping entrants between tables, in a tabu search.

        `work` limits the number of swaps considered, not the time, so that a seed always gives the same draw. With
        `nearby`, people move to a neighbouring table where that is enough.
        """
        best, step, improved_at = self.cost, 0, 0
        since_best: list[tuple[int, Swap]] = []
        resting: dict[tuple[int, int], int] = {}
        listed = set(self._clashes)
        while work > 0 and (movers := self._movers(rng, listed)):
            step += 1
            change, chosen, ties = 0.0, None, 0
            for round, entrant in movers:
                tables, at = self.rounds[round], self._at[round][entrant]
                others = _other_tables(at, len(tables), rng, step - improved_at if nearby else len(tables))
                work -= 8 + len(others) * len(tables[at])
                for delta, there, other in self._swaps(round, entrant, others):
                    if chosen and delta > change:
                        continue
                    rests = resting.get((round, entrant), 0) > step or resting.get((round, other), 0) > step
                    if rests and self.cost + delta >= best:
                        continue
                    ties = ties + 1 if chosen and delta == change else 1
                    if ties == 1 or (rng.random() * ties < 1 and (not nearby or rng.random() < 0.2)):
                        change, chosen = delta, (round, entrant, there, other)
            if chosen is None or (change > 0 and rng.random() > _UPHILL**change):
                continue
            round, entrant, there, other = chosen
            here = self.rounds[round][self._at[round][entrant]]
            swap = (here, here.index(entrant), there, there.index(other))
            for pair in self._swap(round, swap):
                if pair not in listed:
                    listed.add(pair)
                    self._clashes.append(pair)
            self.cost += change
            resting[round, entrant] = resting[round, other] = step + rng.randrange(2, 6)
            since_best.append((round, swap))
            if self.cost < best:
                best, since_best, improved_at = self.cost, [], step
        for round, swap in reversed(since_best):
            self._clashes += self._swap(round, swap)
        self.cost = best

    def tidy(self, order: Sequence[int]) -> None:
        """Restore the order and fairness that the search disturbed in a one-round plan, without adding a repeat."""
        place, tables = {entrant: index for index, entrant in enumerate(order)}, self.rounds[0]

        def strays(table: Table) -> list[int]:
            """Return the entrants who may be worth moving from this table.

            They are its first and last in the order, if those are far apart, and anyone who is at an odd-sized table
            again.
            """
            ends = min(table, key=place.__getitem__), max(table, key=place.__getitem__)
            loose = place[ends[1]] - place[ends[0]] >= 2 * len(table)
            again = [each for each in table if self._odd[each] > 1] if len(table) == self._odd_sizes[0] else []
            return [each for each in (*again, *(ends if loose else ())) if each not in self._constraints.fixed]

        def spread(table: Table, out: int = -1, into: int = -1) -> int:
            places = [place[into if each == out else each] for each in table]
            return sum((one - other) ** 2 for one, other in combinations(places, 2))

        def closer(here: Table, one: int, there: Table, other: int) -> bool:
            return spread(here, one, other) + spread(there, other, one) < spread(here) + spread(there)

        budget, changed = _TIDYING, True
        while changed and budget > 0:
            changed = False
            for entrant in [each for table in tables for each in strays(table)][:budget]:
                budget -= 1
                here = tables[self._at[0][entrant]]
                for delta, there, other in self._swaps(0, entrant, _nearest(self._at[0][entrant], len(tables))):
                    if delta < 0 or (not delta and closer(here, entrant, there, other)):
                        self._clashes += self._swap(0, (here, here.index(entrant), there, there.index(other)))
                        self.cost, changed = self.cost + delta, True
                        break

    def field(self, people: Sequence[int], rank: Mapping[int, int]) -> Field:
        """Return the costs of reseating these people in a one-round plan, for the exact search.

        `people` must be in order of rank, and come from whole tables.
        """
        at, tables, odd_size = self._at[0], self.rounds[0], self._odd_sizes[0]
        number = {entrant: index for index, entrant in enumerate(people)}
        size_of = {each: len(tables[at[each]]) for each in people if each in at}
        prices = [
            {
                number[other]: _PRICE[before]
                for other, times in self._met[each].items()
                if other in number and (before := times - (at.get(each, -1) == at.get(other))) > 0
            }
            for each in people
        ]
        seat_prices = {size: [0.0] * len(people) for size in sorted(set(size_of.values()))}
        if len(seat_prices) > 1:
            # A fair share costs nothing: those who have had fewest odd-sized tables take them.
            had = [self._odd[each] - (size_of.get(each) == odd_size) for each in people]
            fair = sorted(had)[sum(size == odd_size for size in size_of.values()) - 1]
            for size in seat_prices:
                sign = 1 if size == odd_size else -1
                seat_prices[size] = [self._odd_weight * max(0, sign * (each - fair)) for each in had]
        parties: dict[int, set[int]] = {}
        for each in size_of.keys() & self._constraints.fixed.keys():
            parties.setdefault(at[each], set()).add(number[each])
        return Field([rank[each] for each in people], prices, seat_prices, [*map(frozenset, parties.values())])

    def reseat(self, old: Sequence[Table], new: Sequence[Sequence[int]]) -> Sequence[Table]:
        """Move the people at some of a one-round plan's tables to these new ones, and return the tables."""
        for here, wanted in zip(sorted(old, key=len), sorted(new, key=len), strict=True):
            for entrant in [each for each in wanted if each not in here]:
                there = self.rounds[0][self._at[0][entrant]]
                seat = next(seat for seat, each in enumerate(here) if each not in wanted)
                self._swap(0, (here, seat, there, there.index(entrant)))
        return old

    @property
    def perfect(self) -> bool:
        """Whether nobody who could be moved has a repeat meeting."""
        return not self._movers(Random(0), set())

    def _movers(self, rng: Random, listed: set[tuple[int, int]]) -> list[tuple[int, int]]:
        """Pick a repeat meeting at random, and return a (round, entrant) pair for each way to move one of the two.

        It covers up to two of the rounds in which they meet.
        """
        clashes, fixed = self._clashes, self._constraints.fixed
        while clashes:
            index = int(rng.random() * len(clashes))
            one, other = pair = clashes[index]
            if self._met[one][other] > 1:
                rounds = [round for round, at in enumerate(self._at) if at.get(one, -1) == at.get(other)]
                rounds = rounds if len(rounds) < 3 else rng.sample(rounds, 2)
                if movers := [(round, each) for round in rounds for each in pair if each not in fixed]:
                    return movers
            clashes[index] = clashes[-1]
            clashes.pop()
            listed.discard(pair)
        return []

    def _swaps(self, round: int, entrant: int, others: Iterable[int]) -> list[tuple[float, Table, int]]:
        """Return the change in cost from swapping the entrant with each movable person at the `others` tables."""
        met, fixed, tables, odd_size = self._met, self._constraints.fixed, self.rounds[round], self._odd_sizes[round]
        here, mine = tables[self._at[round][entrant]], met[entrant]
        mates = [each for each in here if each != entrant]
        price = _PRICE
        leaving = sum([price[mine[mate] - 1] for mate in mates])
        found: list[tuple[float, Table, int]] = []
        for at in others:
            there = tables[at]
            joining = -leaving
            for each in there:
                joining += price[mine[each]]
            for other in there:
                if other in fixed:
                    continue
                theirs = met[other]
                delta = joining - price[mine[other]]
                for mate in mates:
                    delta += price[theirs[mate]]
                for each in there:
                    if theirs[each] > 1:
                        delta -= price[theirs[each] - 1]
                if len(there) != len(here):
                    out, into = (entrant, other) if len(here) == odd_size else (other, entrant)
                    delta += self._odd_weight * (self._odd[into] - self._odd[out] + 1)
                found.append((delta, there, other))
        return found

    def _swap(self, round: int, swap: Swap) -> list[tuple[int, int]]:
        """Swap two entrants between tables, and return the repeat meetings that this creates."""
        here, seat, there, other_seat = swap
        met, at, made = self._met, self._at[round], []
        one, other = here[seat], there[other_seat]
        here[seat], there[other_seat] = other, one
        at[one], at[other] = at[other], at[one]
        for table, out, into in ((here, one, other), (there, other, one)):
            for mate in table:
                if mate != into:
                    met[out][mate] = met[mate][out] = met[out][mate] - 1
                    met[into][mate] = met[mate][into] = met[into][mate] + 1
                    if met[into][mate] > 1:
                        made.append((min(into, mate), max(into, mate)))
            if len(table) == self._odd_sizes[round]:
                self._odd[out] -= 1
                self._odd[into] += 1
        return made


def _other_tables(at: int, count: int, rng: Random, reach: int) -> list[int]:
    """Choose a few tables near table `at` in which to look for a swap.

    A nearby search passes a larger `reach` the longer it is stuck, so as to get past neighbours who have all met.
    """
    within = range(max(0, at - reach), min(count, at + reach + 1))
    if len(within) > _TABLES + 1:
        return [each for each in rng.sample(within, _TABLES) if each != at]
    return _nearest(at, count)


def _nearest(at: int, count: int) -> list[int]:
    ring = (each for step in range(1, _TABLES + 1) for each in (at + step, at - step) if 0 <= each < count)
    return list(islice(ring, _TABLES))
