"""The Swiss format: tables by current standing, with no repeat meeting while one can be avoided."""

from collections.abc import Sequence
from heapq import nsmallest
from random import Random
from typing import Final

from tournaments.competition.draw.exact import Work
from tournaments.competition.draw.lookahead import look_ahead
from tournaments.competition.draw.narrowing import narrow
from tournaments.competition.draw.past import Draw, DrawHistory
from tournaments.competition.draw.rotation import WORK
from tournaments.competition.draw.search import Plan
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.seats import balance_seats
from tournaments.competition.draw.snake import snake

_WORK_A_SEAT: Final = 12_000
# Odd-sized tables are shared out, but never at the price of a repeat.
_ODD_WEIGHT: Final = 1 / 128
# The largest field that looks ahead.
_SMALL: Final = 28
# Beyond this, the work of narrowing falls away fast: so few neighbours have met that tables are narrow anyway.
_MIDDLING: Final = 180


def swiss_round(
    standing: Sequence[int],
    past: DrawHistory,
    constraints: SeatingConstraints,
    rng: Random,
    work: int = WORK,
    rounds_after: int = 0,
) -> Draw:
    """Draw a round that has `rounds_after` more to follow it in its stage.

    `standing` is best first. Before round 1 it is the seeding, and the best seeds are spread over the tables."""
    sizes, sat_out = past.table_sizes.sizes(len(standing)), past.bench_order()
    bench = nsmallest(len(standing) - sum(sizes), reversed(standing), key=lambda entrant: sat_out.get(entrant, 0))
    order = [entrant for entrant in standing if entrant not in bench]
    if not past.draws:
        order = [entrant for table in sorted(snake(order, len(sizes)), key=len, reverse=True) for entrant in table]
    plan = Plan(past, constraints, _ODD_WEIGHT)
    plan.fill(order, sizes)
    plan.improve(rng, min(work, _WORK_A_SEAT * len(order)), nearby=True)
    plan.tidy(order)
    place = {entrant: index for index, entrant in enumerate(standing)}
    tables = plan.rounds[0]
    if past.draws:
        narrow(plan, place, Work(int(work * min(1, _MIDDLING / len(order)) ** 4)))
        if len(standing) <= _SMALL:
            tables = _looking_ahead(plan, place, past, constraints, rounds_after, Work(work // 2))
            bench = [entrant for entrant in reversed(standing) if not any(entrant in table for table in tables)]
    tables = sorted(tables, key=lambda table: min(map(place.__getitem__, table)))
    for table in tables:
        # Left in order, the best placed would deal first at every table.
        rng.shuffle(table)
    balance_seats([tables], past)
    return Draw(tables, bench)


def _looking_ahead(
    plan: Plan, place: dict[int, int], past: DrawHistory, constraints: SeatingConstraints, rounds_after: int, work: Work
) -> list[list[int]]:
    standing, turns = list(place), past.bench_order()
    drawn = [tuple(sorted(map(place.__getitem__, table))) for table in plan.rounds[0]]
    benches = [tuple(set(place.values()).difference(*drawn))]
    if past.table_sizes.pairs and benches[0] and standing[benches[0][0]] not in constraints.fixed:
        # Who has the bye decides who is left to meet, so the next pair up takes it if that saves a rematch.
        fewest = turns[standing[benches[0][0]]]
        benches = [(place[each],) for each in reversed(standing) if turns[each] == fewest]
    sat_out = [turns[each] // 2 for each in standing]
    tables = look_ahead(plan.field(standing, place), drawn, benches, sat_out, rounds_after, work)
    return [[standing[each] for each in table] for table in tables]
