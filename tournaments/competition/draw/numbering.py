"""Numbers a rotation's tables, so that everyone moves about the room."""

from collections.abc import Sequence
from random import Random
from typing import Final

from tournaments.competition.draw.past import DrawHistory
from tournaments.competition.draw.seating_constraints import SeatingConstraints

Table = list[int]

# With more tables than this, chance seldom brings anyone back to one.
_FEW_TABLES: Final = 20
# Exchanges tried for each table of each round, and at most.
_TRIES_A_TABLE: Final = 40
_TRIES: Final = 4_000
# The chance of an exchange that leaves one more person stuck, so as to leave a dead end.
_UPHILL: Final = 0.05


def number_tables(
    rounds: Sequence[list[Table]], past: DrawHistory, constraints: SeatingConstraints, rng: Random, work: int
) -> None:
    """Reorder each round's tables in place, so that as few as possible play every game at one table.

    In a small room, people also come back to a table as seldom as they can. Fixed tables stay where they are."""
    if len(rounds[0]) < 2 or len(past.draws) + len(rounds) < 2:
        return
    visits = _Visits(rounds, past, constraints)
    tries = min(work // 25, _TRIES, _TRIES_A_TABLE * len(rounds) * len(rounds[0]))
    visits.free_the_stuck(rng, tries)
    if len(rounds[0]) <= _FEW_TABLES:
        visits.spread(rng, tries // 4)


class _Visits:
    def __init__(self, rounds: Sequence[list[Table]], past: DrawHistory, constraints: SeatingConstraints) -> None:
        self._rounds, self._played, self._fixed = rounds, len(past.draws), constraints.fixed
        self._all: list[Sequence[Sequence[int]]] = [*(draw.tables for draw in past.draws), *rounds]
        self._numbers = [constraints.table_numbers(tables) for tables in self._all]
        # By round, played or to come, the number of each entrant's table.
        self._at = [
            {entrant: number for number, table in zip(numbers, tables, strict=True) for entrant in table}
            for numbers, tables in zip(self._numbers, self._all, strict=True)
        ]

    def free_the_stuck(self, rng: Random, tries: int) -> None:
        suspects = set[int]().union(*self._at[self._played :]).difference(self._fixed)
        first, second = self._at[:2]
        stuck = {
            each
            for each in suspects
            if (each not in first or first[each] == second.get(each, first[each])) and self._stuck(each)
        }
        fewest, since_best = len(stuck), []
        for _ in range(tries):
            if not stuck:
                break
            entrant, round = rng.choice(sorted(stuck)), rng.randrange(len(self._rounds))
            numbers, number = self._numbers[self._played + round], self._at[self._played + round].get(entrant)
            if number is None:
                continue
            exchange = round, numbers.index(number), rng.randrange(len(numbers))
            moved = self._exchange(*exchange)
            after = stuck.difference(moved).union(filter(self._stuck, moved))
            if len(after) > len(stuck) and rng.random() > _UPHILL ** (len(after) - len(stuck)):
                self._exchange(*exchange)
                continue
            stuck = after
            since_best.append(exchange)
            if len(stuck) < fewest:
                fewest, since_best = len(stuck), []
        for exchange in reversed(since_best):
            self._exchange(*exchange)

    def spread(self, rng: Random, tries: int) -> None:
        for _ in range(tries):
            round = rng.randrange(len(self._rounds))
            tables = self._rounds[round]
            one, other = rng.sample(range(len(tables)), 2)
            people = tables[one] + tables[other]
            stuck, returns = sum(map(self._stuck, people)), self._returns(people, round)
            self._exchange(round, one, other)
            if self._returns(people, round) > returns or sum(map(self._stuck, people)) > stuck:
                self._exchange(round, one, other)

    def _stuck(self, entrant: int) -> bool:
        numbers = [at[entrant] for at in self._at if entrant in at]
        return 1 < len(numbers) == numbers.count(numbers[0])

    def _returns(self, people: Sequence[int], round: int) -> int:
        """Count these people's other games at the table that they have in this round. Two in a row count twice."""
        index = self._played + round
        here, others = self._at[index], [*self._at, *self._at[max(0, index - 1) : index + 2]]
        return sum([at.get(each) == here[each] for at in others for each in people])

    def _exchange(self, round: int, one: int, other: int) -> list[int]:
        """Let two tables change places, unless someone at them is fixed, and return the people who move."""
        tables, numbers, at = self._rounds[round], self._numbers[self._played + round], self._at[self._played + round]
        moved = tables[one] + tables[other]
        if any(each in self._fixed for each in moved):
            return []
        tables[one], tables[other] = tables[other], tables[one]
        for index in (one, other):
            at.update(dict.fromkeys(tables[index], numbers[index]))
        return moved
