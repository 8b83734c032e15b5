"""Who takes which seat at a table, so that everyone gets each in turn. Seat 0 deals first."""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations

from tournaments.competition.draw.past import DrawHistory

Table = list[int]
Wear = defaultdict[int, list[int]]


def balance_seats(rounds: Sequence[Sequence[Table]], past: DrawHistory) -> None:
    """Reorder the entrants at each table in place, so that everyone takes each seat about equally often.

    With equal tables and no earlier rounds, nobody's counts for two seats differ by more than one.
    """
    seats = max((len(table) for draw in (*rounds, *(each.tables for each in past.draws)) for table in draw), default=0)
    wear: Wear = defaultdict(lambda: [0] * seats)
    for played in (table for draw in past.draws for table in draw.tables):
        for seat, entrant in enumerate(played):
            wear[entrant][seat] += 1
    tables = [table for round in rounds for table in round]
    for table in tables:
        _take_least_worn(table, wear)
    if len(rounds) > 1:
        _even_out(tables, wear)


@cache
def _exchanges(seats: int) -> list[tuple[int, int, int]]:
    """List each two seats, with the earlier one's weight. The first seat counts for more, since it also deals first."""
    return [(one, other, 1 if one else 2) for one, other in combinations(range(seats), 2)]


def _take_least_worn(table: Table, wear: Wear) -> None:
    changed, exchanges = True, _exchanges(len(table))
    while changed:
        changed = False
        for one, other, weight in exchanges:
            first, second = wear[table[one]], wear[table[other]]
            if weight * second[one] + first[other] < weight * first[one] + second[other]:
                table[one], table[other], changed = table[other], table[one], True
    for seat, entrant in enumerate(table):
        wear[entrant][seat] += 1


def _even_out(tables: Sequence[Table], wear: Wear) -> None:
    uneven = [entrant for entrant, counts in wear.items() if max(counts) - min(counts) > 1]
    sits_at: defaultdict[int, list[Table]] = defaultdict(list)
    for table in tables if uneven else ():
        for entrant in table:
            sits_at[entrant].append(table)
    # Where a search finds nobody, it would find nobody from any of the people that it passed.
    hopeless: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
    while uneven:
        counts = wear[entrant := uneven.pop()]
        for much, little in permutations(range(len(counts)), 2):
            if counts[much] - counts[little] > 1 and entrant not in hopeless[much, little]:
                last = _pass_on(entrant, much, little, sits_at, wear, hopeless[much, little])
                if last is not None:
                    uneven += (entrant, last)
                    break


def _pass_on(
    start: int, much: int, little: int, sits_at: dict[int, list[Table]], wear: Wear, hopeless: set[int]
) -> int | None:
    """Pass one of `start`'s turns in seat `much`, by a chain of swaps, to someone who has had that seat too seldom.

    Return that entrant, or None if there is none.
    """
    via: dict[int, Table | None] = {start: None}
    queue = deque([start])
    while queue:
        entrant = queue.popleft()
        for table in sits_at[entrant]:
            if max(much, little) >= len(table) or table[much] != entrant or (other := table[little]) in via:
                continue
            via[other] = table
            if wear[other][little] > wear[other][much]:
                link: Table | None = table
                while link:
                    link[much], link[little] = link[little], link[much]
                    link = via[link[little]]
                for each, step in ((start, -1), (other, 1)):
                    wear[each][much] += step
                    wear[each][little] -= step
                return other
            if other not in hopeless:
                queue.append(other)
    hopeless.update(via)
    return None
