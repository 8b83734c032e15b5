"""The Swiss format: tables by current standing, with no repeat meeting while one can be avoided."""

from collections.abc import Sequence
from heapq import nsmallest
from random import Random
from typing import Final

from tournaments.draw.past import Draw, Past
from tournaments.draw.rotation import WORK
from tournaments.draw.search import Plan
from tournaments.draw.seats import balance_seats
from tournaments.draw.snake import snake
from tournaments.draw.wishes import Wishes

_WORK_A_SEAT: Final = 12_000
# Odd-sized tables are shared out, but never at the price of a repeat.
_ODD_WEIGHT: Final = 1 / 128


def swiss_round(standing: Sequence[int], past: Past, wishes: Wishes, rng: Random, work: int = WORK) -> Draw:
    """`standing` is best first. Before round 1 it is the seeding, and the best seeds are spread over the tables."""
    sizes, sat_out = past.room.sizes(len(standing)), past.bench_order()
    bench = nsmallest(len(standing) - sum(sizes), reversed(standing), key=lambda entrant: sat_out.get(entrant, 0))
    order = [entrant for entrant in standing if entrant not in bench]
    if not past.draws:
        order = [entrant for table in sorted(snake(order, len(sizes)), key=len, reverse=True) for entrant in table]
    plan = Plan(past, wishes, _ODD_WEIGHT)
    plan.fill(order, sizes)
    plan.improve(rng, min(work, _WORK_A_SEAT * len(order)), nearby=True)
    plan.tidy(order)
    place = {entrant: index for index, entrant in enumerate(standing)}
    tables = sorted(plan.rounds[0], key=lambda table: min(map(place.__getitem__, table)))
    for table in tables:
        # Left in order, the best placed would deal first at every table.
        rng.shuffle(table)
    balance_seats([tables], past)
    return Draw(tables, bench)
