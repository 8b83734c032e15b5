"""A round's seating, and what the earlier rounds ask of the next one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from tournaments.competition.draw.sizes import Room


@dataclass(frozen=True)
class Draw:
    # Entrant ids, in seat order.
    tables: Sequence[Sequence[int]]
    sitting_out: Sequence[int] = ()

    @property
    def entrants(self) -> list[int]:
        return [*(entrant for table in self.tables for entrant in table), *self.sitting_out]

    def renamed(self, new: dict[int, int]) -> "Draw":
        """With these people in each other's places."""
        tables = [[new.get(entrant, entrant) for entrant in table] for table in self.tables]
        return Draw(tables, [new.get(entrant, entrant) for entrant in self.sitting_out])


class Past:
    """One group's rounds in one stage."""

    def __init__(self, draws: Sequence[Draw], room: Room, rested: Collection[int] = ()) -> None:
        """Those who have `rested` in an earlier stage count as having sat out once."""
        self.draws = draws
        self.room = room
        self._rested = rested

    def meetings(self) -> defaultdict[int, defaultdict[int, int]]:
        met: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        for table in self._tables():
            for one in table:
                row = met[one]
                for other in table:
                    if other != one:
                        row[other] = row[other] + 1 if other in row else 1
        return met

    def acquaintances(self, among: Collection[int]) -> Counter[int]:
        """How many games each entrant has had against these people."""
        counts: Counter[int] = Counter()
        for table in self._tables():
            staying = [entrant for entrant in table if entrant in among]
            for entrant in staying:
                counts[entrant] += len(staying) - 1
        return counts

    def sit_outs(self) -> Counter[int]:
        return Counter([*self._rested, *(entrant for draw in self.draws for entrant in draw.sitting_out)])

    def bench_order(self) -> Counter[int]:
        """The lowest sits out next. A turn in this stage counts 2, and so goes after one in an earlier stage."""
        return self.sit_outs() + Counter(entrant for draw in self.draws for entrant in draw.sitting_out)

    def odd_tables(self) -> Counter[int]:
        counts: Counter[int] = Counter()
        for draw in self.draws:
            odd = self.room.odd_size(map(len, draw.tables))
            counts.update(entrant for table in draw.tables if len(table) == odd for entrant in table)
        return counts

    def repeats(self, tables: Iterable[Sequence[int]]) -> list[tuple[int, int]]:
        """The meetings at these tables that have happened before."""
        where = [{entrant: at for at, table in enumerate(draw.tables) for entrant in table} for draw in self.draws]
        pairs = (pair for table in tables for pair in combinations(table, 2))
        return [(one, other) for one, other in pairs if any(at.get(one, -1) == at.get(other) for at in where)]

    def _tables(self) -> Iterable[Sequence[int]]:
        return (table for draw in self.draws for table in draw.tables)
