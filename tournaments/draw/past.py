"""What the earlier rounds ask of the next one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations


@dataclass(frozen=True)
class Draw:
    # Entrant ids, in seat order.
    tables: Sequence[Sequence[int]]
    sitting_out: Sequence[int] = ()


class Past:
    def __init__(self, draws: Sequence[Draw], preferred_size: int) -> None:
        self.rounds = len(draws)
        self.met: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self.games = Counter(entrant for draw in draws for table in draw.tables for entrant in table)
        self.seats: Counter[tuple[int, int]] = Counter()
        self.odd_tables: Counter[int] = Counter()
        for table in (table for draw in draws for table in draw.tables):
            for entrant, other in permutations(table, 2):
                self.met[entrant][other] = self.met[entrant].get(other, 0) + 1
            self.seats.update((entrant, seat) for seat, entrant in enumerate(table))
            if len(table) != preferred_size:
                self.odd_tables.update(table)

    def repeats(self, tables: Iterable[Sequence[int]]) -> int:
        """How many of these meetings have happened before."""
        return sum(other in self.met[entrant] for table in tables for entrant, other in combinations(table, 2))
