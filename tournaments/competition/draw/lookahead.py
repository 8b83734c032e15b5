"""Keeps a small Swiss field out of a round after which a repeat meeting could no longer be avoided."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from tournaments.competition.draw.exact import Field, Table, Tables, Work

# Less than a repeat meeting costs, and more than any share of the odd-sized tables.
_NO_REPEAT: Final = 0.99


def look_ahead(
    field: Field, drawn: Sequence[Table], benches: Sequence[Table], sat_out: Sequence[int], rounds: int, work: Work
) -> Sequence[Table]:
    """Return the narrowest seating after which the most of so many further `rounds` can be free of repeats.

    That is the one `drawn` unless another is shown to be better. `benches` are who may sit out, best first."""
    people, sizes, future = range(len(field.ranks)), [*map(len, drawn)], _Future(field, drawn, work)
    cost, turns = sum(map(field.cost, drawn)), Counter(dict(enumerate(sat_out)))

    def seatings() -> Iterator[list[Table]]:
        for bench in benches:
            playing = [person for person in people if person not in bench]
            for budget in sorted({min(cost, _NO_REPEAT), _NO_REPEAT if len(set(sizes)) > 1 else 0}):
                for width, allowed in enumerate(future.within):
                    for round in future.tables.rounds(allowed, playing, sizes, budget):
                        if max(map(field.width, round)) == width:
                            yield round

    best, most = drawn, future.rounds_after(drawn, future.within[-1], turns, rounds) if cost < _NO_REPEAT else -1
    others = seatings()
    while most < rounds and work.left > 0 and (other := next(others, None)):
        if (count := future.rounds_after(other, future.within[-1], turns, rounds)) > most:
            best, most = other, count
    return best


class _Future:
    def __init__(self, field: Field, drawn: Sequence[Table], work: Work) -> None:
        self._people, self._sizes = range(len(field.ranks)), [*map(len, drawn)]
        self.tables = Tables(field, _NO_REPEAT, work)
        # By width, the tables that are no wider.
        self.within = [self.tables.widen() for _ in range(field.ranks[-1] + 1)]
        self._known: dict[tuple[int, ...], int] = {}

    def rounds_after(self, round: Sequence[Table], allowed: int, turns: Counter[int], wanted: int) -> int:
        """Count the rounds without a repeat that can follow this one, up to `wanted`, with sit-outs taken in turn."""
        if not wanted:
            return 0
        seating, work = self.tables.seating, self.tables.work
        for table in round:
            for one, other in combinations(table, 2):
                allowed &= ~(seating[one] & seating[other])
        work.left -= len(self._people)
        turns = turns + Counter(set(self._people).difference(*round))
        state = (allowed, wanted, *(turns[person] for person in self._people))
        if state not in self._known:
            most = 0
            for following in self._rounds(allowed, turns):
                most = max(most, 1 + self.rounds_after(following, allowed, turns, wanted - 1))
                if most == wanted:
                    break
            self._known[state] = most
        return self._known[state]

    def _rounds(self, allowed: int, turns: Counter[int]) -> Iterator[list[Table]]:
        order = sorted(self._people, key=turns.__getitem__)
        spare = len(order) - sum(self._sizes)
        last = turns[order[spare - 1]]
        due = [person for person in order[:spare] if turns[person] < last]
        for rest in combinations([person for person in order if turns[person] == last], spare - len(due)):
            if self.tables.work.left <= 0:
                return
            playing = [person for person in self._people if person not in rest and person not in due]
            yield from self.tables.rounds(allowed, playing, self._sizes, _NO_REPEAT)
