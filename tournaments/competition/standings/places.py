"""Places in a stage, who goes through its cut, and the order of the whole field."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from tournaments.competition.standings.points import places
from tournaments.competition.standings.ranking import Standing


class Placed(NamedTuple):
    """An entrant's standing in a stage, with their group and their place in it."""

    row: Standing
    # What orders the stage, the greater the better. Between groups, the place in the group comes first.
    merit: tuple[Any, ...]
    group: int = 0
    place: int = 0


class Cut(NamedTuple):
    """The entrants who go through to the next stage, and those for whom that was decided by lot."""

    # Best first.
    through: list[int]
    # Those who were level across the line, so that their lots split them.
    by_lot: list[int]


class Ranked(NamedTuple):
    """An entrant's rank in the whole tournament."""

    rank: int
    # The furthest stage that the entrant reached, from 0.
    stage: int
    placed: Placed


def place_in_groups(
    rows: Sequence[Standing], group_of: Mapping[int, int], disqualified: Collection[int]
) -> list[Placed]:
    """Give each entrant their place within their group, and return them all, best first."""
    groups: defaultdict[int, list[Standing]] = defaultdict(list)
    for row in rows:
        groups[group_of.get(row.entrant, 0)].append(row)
    placed = [
        Placed(row, (row.merit[0], -place, *row.merit), group, place)
        for group, members in groups.items()
        for row, place in zip(
            members, places([(each.entrant not in disqualified, each.merit) for each in members]), strict=True
        )
    ]
    return best_first(placed)


def best_first(placed: Sequence[Placed]) -> list[Placed]:
    return sorted(placed, key=lambda each: each.merit, reverse=True)


def make_cut(placed: Sequence[Placed], top: int | None, per_group: bool, lots: Mapping[int, int]) -> Cut:
    """Choose the `top` entrants who go through, overall or from each group, breaking ties by lot.

    Only entrants in `lots` are there to go on, so the next in line takes the place of one who has left.
    """
    eligible = sorted((each for each in placed if each.row.entrant in lots), key=lambda each: lots[each.row.entrant])
    through: list[int] = []
    taken: Counter[int] = Counter()
    last: dict[int, tuple[Any, ...]] = {}
    split = set()
    eligible = best_first(eligible)
    for each in eligible:
        pool = each.group if per_group else 0
        if top is None or taken[pool] < top:
            through.append(each.row.entrant)
            taken[pool] += 1
            last[pool] = each.merit
        elif each.merit == last[pool]:
            split.add((pool, each.merit))
    return Cut(
        through, [each.row.entrant for each in eligible if (each.group if per_group else 0, each.merit) in split]
    )


def overall(stages: Sequence[Sequence[Placed]], disqualified: Collection[int]) -> list[Ranked]:
    """Rank the whole field by the stage reached, then by the result in it.

    Disqualified entrants share the last place.
    """
    reached = {each.row.entrant: (number, each) for number, placed in enumerate(stages) for each in placed}
    order = [
        (number, each)
        for number, placed in reversed(list(enumerate(stages)))
        for each in placed
        if reached[each.row.entrant][0] == number
    ]
    merits = [(-1, ()) if each.row.entrant in disqualified else (number, each.merit) for number, each in order]
    ranked = [Ranked(rank, *each) for rank, each in zip(places(merits), order, strict=True)]
    return sorted(ranked, key=lambda each: each.rank)
