"""The rotation format: everyone meets as many different people as possible, so all rounds are planned together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import cycle, islice
from random import Random
from typing import Final

from tournaments.common import limits
from tournaments.competition.draw.designs import design
from tournaments.competition.draw.numbering import number_tables
from tournaments.competition.draw.past import Draw, DrawHistory
from tournaments.competition.draw.search import Plan
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.seats import balance_seats

# Swaps weighed in a search: for each seat to fill, and at most.
_WORK_A_SEAT: Final = 5_000
WORK: Final = 800_000
# An unfair share of the odd-sized tables is never worth the repeats that it saves.
_ODD_WEIGHT: Final = 1000
# Seats in a design's spare rounds, which are kept in case the organizer adds some.
_SPARE_SEATS: Final = 5_000


def plan_rounds(
    entrants: Sequence[int],
    count: int,
    past: DrawHistory,
    constraints: SeatingConstraints,
    rng: Random,
    *,
    planned: Sequence[Draw] = (),
    again: bool = False,
    work: int = WORK,
) -> list[Draw]:
    """Plan the seating of at least `count` rounds of a rotation.

    Rounds that were `planned` earlier are kept unless better ones are found, or `again` asks for a new draw.
    """
    sizes = past.table_sizes.sizes(len(entrants))
    order = rng.sample(entrants, len(entrants))
    start = _carried_over(planned, order) if past.draws else _designed(order, count, sizes, past, constraints, rng)
    if again and not any(draw.sitting_out for draw in start):
        start[:count] = rng.sample(start[:count], len(start[:count]))
    starts = [start, []] if start and _fits(start[:count], sizes, past, constraints) else [[]]
    work = min(work, _WORK_A_SEAT * count * len(order)) // len(starts)
    tried: list[tuple[Plan, list[Draw]]] = []
    for start in reversed(starts) if again and past.draws else starts:
        plan = Plan(past, constraints, _ODD_WEIGHT)
        for draw in start[:count]:
            plan.add(draw.tables)
        benches = [draw.sitting_out for draw in start[:count]]
        for bench in islice(_benches(order, len(order) - sum(sizes), past, benches), count - len(benches)):
            resting = set(bench)
            plan.fill([each for each in rng.sample(order, len(order)) if each not in resting], sizes)
            benches = [*benches, bench]
        plan.improve(rng, work)
        tried.append((plan, [*map(Draw, plan.rounds, benches), *start[count:]]))
        if plan.perfect:
            break
    plan, draws = min(tried, key=lambda each: each[0].cost)
    balance_seats(plan.rounds, past)
    number_tables(plan.rounds, past, constraints, rng, work)
    return draws


def _benches(
    order: Sequence[int], spare: int, past: DrawHistory, so_far: Sequence[Sequence[int]]
) -> Iterator[list[int]]:
    """Yield the entrants who sit out in each further round.

    Whoever has sat out least goes next. Among those, it is whoever has had most games against the people still here.
    """
    sat_out = past.bench_order() + Counter(entrant for bench in so_far for entrant in [*bench, *bench])
    known = past.acquaintances(set(order)) if spare else Counter()
    while True:
        bench = nsmallest(spare, order, key=lambda entrant: (sat_out.get(entrant, 0), -known.get(entrant, 0)))
        sat_out.update(2 * bench)
        yield bench


def _designed(
    order: Sequence[int],
    count: int,
    sizes: Sequence[int],
    past: DrawHistory,
    constraints: SeatingConstraints,
    rng: Random,
) -> list[Draw]:
    """Return the rounds of a known design if the field fills one or is one person short, or else an empty list.

    The rounds that meet the seating constraints come first.
    """
    size = past.table_sizes.largest if past.table_sizes.pairs else max(sizes)
    tables, missing = -(-len(order) // size), -len(order) % size
    if missing > 1 or size < 2 or (sum(sizes) < len(order) and size > 2):
        return []
    rounds = design(tables, size, max(count, min(limits.ROUNDS, _SPARE_SEATS // len(order))))
    draws = []
    for round in rounds:
        seated = [[order[player] for player in table if player < len(order)] for table in round]
        # In a design, some people keep one table throughout.
        rng.shuffle(seated)
        seated.sort(key=len, reverse=True)
        draws.append(Draw(seated[: len(sizes)], [entrant for table in seated[len(sizes) :] for entrant in table]))
    rested = past.sit_outs()
    draws.sort(key=lambda draw: sum(rested[each] for each in draw.sitting_out))
    draws.sort(key=lambda draw: len(constraints.moved(draw.tables)) + len(constraints.together(draw.tables)))
    # Pairs who have all met go round again.
    return list(islice(cycle(draws), max(count, len(draws)))) if size == 2 else draws


def _carried_over(planned: Sequence[Draw], order: Sequence[int]) -> list[Draw]:
    """Return the planned rounds with newcomers in the places of those who left.

    Return an empty list unless there are as many newcomers as leavers.
    """
    before = planned[0].entrants if planned else []
    if len(before) != len(order):
        return []
    was, stays = set(before), set(order)
    newcomers = dict(
        zip((each for each in before if each not in stays), (each for each in order if each not in was), strict=True)
    )
    return [draw.renamed(newcomers) for draw in planned]


def _fits(draws: Sequence[Draw], sizes: Sequence[int], past: DrawHistory, constraints: SeatingConstraints) -> bool:
    """Return whether these rounds keep the rules that no search could repair: sizes, fixed tables and fair turns."""
    entrants, sat_out = draws[0].entrants, past.sit_outs()
    for draw in draws:
        if sorted(map(len, draw.tables)) != sorted(sizes) or constraints.moved(draw.tables):
            return False
        sat_out.update(draw.sitting_out)
        if draw.sitting_out and _unfair(sat_out, draw.sitting_out, entrants):
            return False
    ahead = DrawHistory(draws, past.table_sizes).odd_tables()
    return not (ahead and _unfair(past.odd_tables() + ahead, list(ahead), entrants))


def _unfair(turns: Counter[int], chosen: Sequence[int], entrants: Sequence[int]) -> bool:
    return max(turns[each] for each in chosen) > min(turns.get(each, 0) for each in entrants) + 1
