"""A round's seating, and the history of earlier rounds that the next draw takes into account."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from tournaments.competition.draw.sizes import TableSizes


@dataclass(frozen=True)
class Draw:
    """The seating of one round: who is at each table, and who sits out."""

    # Entrant ids, in seat order.
    tables: Sequence[Sequence[int]]
    sitting_out: Sequence[int] = ()

    @property
    def entrants(self) -> list[int]:
        return [*(entrant for table in self.tables for entrant in table), *self.sitting_out]

    def renamed(self, new: dict[int, int]) -> "Draw":
        """Return a copy in which each entrant who is a key of `new` is replaced by its value."""
        tables = [[new.get(entrant, entrant) for entrant in table] for table in self.tables]
        return Draw(tables, [new.get(entrant, entrant) for entrant in self.sitting_out])


class DrawHistory:
    """The rounds that one group has played so far in one stage."""

    def __init__(self, draws: Sequence[Draw], table_sizes: TableSizes, rested: Collection[int] = ()) -> None:
        """Keep the earlier draws. Entrants who `rested` in an earlier stage count as having sat out once."""
        self.draws = draws
        self.table_sizes = table_sizes
        self._rested = rested

    def meetings(self) -> defaultdict[int, defaultdict[int, int]]:
        """Count how often each two entrants have shared a table."""
        met: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        for table in self._tables():
            for one in table:
                row = met[one]
                for other in table:
                    if other != one:
                        row[other] = row[other] + 1 if other in row else 1
        return met

    def acquaintances(self, among: Collection[int]) -> Counter[int]:
        """Count, for each entrant in `among`, their meetings with the others in it."""
        counts: Counter[int] = Counter()
        for table in self._tables():
            staying = [entrant for entrant in table if entrant in among]
            for entrant in staying:
                counts[entrant] += len(staying) - 1
        return counts

    def sit_outs(self) -> Counter[int]:
        """Count how often each entrant has sat out."""
        return Counter([*self._rested, *(entrant for draw in self.draws for entrant in draw.sitting_out)])

    def bench_order(self) -> Counter[int]:
        """Return each entrant's weighted count of sit-outs. The lowest sits out next.

        A sit-out in this stage counts 2, and one in an earlier stage counts 1.
        """
        return self.sit_outs() + Counter(entrant for draw in self.draws for entrant in draw.sitting_out)

    def odd_tables(self) -> Counter[int]:
        """Count each entrant's games at an odd-sized table, as `TableSizes.odd_size` defines it."""
        counts: Counter[int] = Counter()
        for draw in self.draws:
            odd = self.table_sizes.odd_size(map(len, draw.tables))
            counts.update(entrant for table in draw.tables if len(table) == odd for entrant in table)
        return counts

    def repeats(self, tables: Iterable[Sequence[int]]) -> list[tuple[int, int]]:
        """Return the pairs of entrants at these tables who have met before."""
        where = [{entrant: at for at, table in enumerate(draw.tables) for entrant in table} for draw in self.draws]
        pairs = (pair for table in tables for pair in combinations(table, 2))
        return [(one, other) for one, other in pairs if any(at.get(one, -1) == at.get(other) for at in where)]

    def _tables(self) -> Iterable[Sequence[int]]:
        return (table for draw in self.draws for table in draw.tables)
