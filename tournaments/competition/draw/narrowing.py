"""Brings a Swiss round's tables as close in rank as they can be, at no cost in repeats, wishes or fairness."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import islice
from typing import Final

from tournaments.competition.draw.exact import Tables, Work
from tournaments.competition.draw.search import Plan

# How many neighbouring tables are seated again together: a few at first, and more if that does not help.
_WINDOWS: Final = (5, 16, 32)


def narrow(plan: Plan, rank: Mapping[int, int], work: Work) -> None:
    """Narrow a one-round plan's widest table as far as it will go, then the widest of the rest, and so on."""

    def middle(table: Sequence[int]) -> float:
        return sum(map(rank.__getitem__, table)) / len(table)

    def width(table: Sequence[int]) -> int:
        ranks = sorted(map(rank.__getitem__, table))
        return ranks[-1] - ranks[0]

    if work.left < len(rank):
        # Even finding the widest table takes that much.
        return
    tables = sorted(plan.rounds[0], key=middle)
    widths = [*map(width, tables)]
    widest = [(-each, at) for at, each in enumerate(widths)]
    heapify(widest)
    settled: set[int] = set()
    while widest and work.left > 0:
        negated, at = heappop(widest)
        if at in settled or widths[at] != -negated or widths[at] < len(tables[at]):
            continue
        near = list(islice((each for each in _outwards(at, len(tables)) if each not in settled), _WINDOWS[-1]))
        for count in sorted({min(count, len(near)) for count in _WINDOWS}):
            window = sorted(near[:count])
            old = [tables[each] for each in window]
            if new := _narrower(plan, old, rank, widths[at], work):
                for each, table in zip(window, sorted(plan.reseat(old, new), key=middle), strict=True):
                    tables[each], widths[each] = table, width(table)
                    heappush(widest, (-widths[each], each))
                break
        else:
            settled.add(at)


def _outwards(at: int, count: int) -> Iterator[int]:
    yield at
    for step in range(1, count):
        yield from (each for each in (at - step, at + step) if 0 <= each < count)


def _narrower(
    plan: Plan, tables: Sequence[Sequence[int]], rank: Mapping[int, int], width: int, work: Work
) -> list[list[int]] | None:
    """Find the narrowest seating of these tables' people that costs no more, if one is narrower than `width`."""
    people = sorted((each for table in tables for each in table), key=rank.__getitem__)
    number = {entrant: index for index, entrant in enumerate(people)}
    field, sizes = plan.field(people, rank), [*map(len, tables)]
    budget = sum(field.cost(tuple(number[each] for each in table)) for table in tables)
    choices = Tables(field, budget, work)
    # One table that cannot be helped must leave work for the others, and one hard width for the next.
    floor = work.left // 3
    work.left -= 8 * len(people)
    for _ in range(width):
        if work.left <= floor:
            break
        allowed = choices.widen()
        for round in choices.rounds(allowed, range(len(people)), sizes, budget, (2 * work.left + floor) // 3):
            return [[people[each] for each in table] for table in round]
    return None
