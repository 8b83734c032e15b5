"""The seating that the formats promise, each on a fresh seed."""

import time
from collections import Counter
from itertools import combinations
from random import Random

from tournaments.competition.draw.past import DrawHistory
from tournaments.competition.draw.rotation import plan_rounds
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.draw.swiss import swiss_round

TRIX = TableSizes.of("trix", {})
ROTATIONS = [(16, 5), (20, 5), (24, 7), (28, 9), (32, 7), (36, 11), (40, 13), (200, 8), (21, 5), (25, 7), (40, 14)]


def repeats(draws):
    met = Counter(pair for draw in draws for table in draw.tables for pair in combinations(sorted(table), 2))
    return sum(met.values()) - len(met)


def run():
    print("| Draw | Repeat meetings | ms |\n|---|--:|--:|")
    rng = Random()
    for players, rounds in [*ROTATIONS, (10_001, 8), (10_001, 50)]:
        start = time.perf_counter()
        draws = plan_rounds(range(players), rounds, DrawHistory([], TRIX), SeatingConstraints(), rng)[:rounds]
        took = time.perf_counter() - start
        print(f"| Rotation, {players:,} × {rounds} | {repeats(draws)} | {took * 1000:,.0f} |")
    points, draws = Counter(), []
    for _ in range(10):
        standing = sorted(rng.sample(range(10_000), 10_000), key=lambda each: -points[each])
        start = time.perf_counter()
        draws.append(swiss_round(standing, DrawHistory(draws, TRIX), SeatingConstraints(), rng))
        took = time.perf_counter() - start
        for table in draws[-1].tables:
            points.update(dict(zip(table, rng.sample(range(4), 4), strict=True)))
    print(f"| Swiss, 10,000, round 10 | {repeats(draws)} | {took * 1000:,.0f} |")
