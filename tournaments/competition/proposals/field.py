"""Who joins a stage, with which seed and in which group."""

from collections import Counter
from collections.abc import Sequence
from heapq import heapify, heapreplace
from math import inf
from random import Random

from tournaments.competition.draw.seeding import parted
from tournaments.competition.draw.stages import rounds_for
from tournaments.competition.proposals.proposal import wishes_of
from tournaments.competition.results.state import Course, StageCourse
from tournaments.models import Rating


def _by_lot(course: Course) -> list[int]:
    return sorted(course.present, key=lambda entrant: course.entries[entrant].lot)


def first_field(stage: StageCourse, rng: Random) -> tuple[list[int], Sequence[int]]:
    """Who starts the stage, in order of seeding; and whom the cut split by lot."""
    course, plan, room, before = stage.course, stage.plan, stage.room, stage.previous
    seeds, split = stage.cut() if before else (_by_lot(course), [])
    rounds_for(plan, len(seeds), room)
    if plan.seeding == "lot":
        rng.shuffle(seeds)
        if plan.knockout and (apart := set(map(frozenset, wishes_of(course).apart))):
            seeds = parted(seeds, plan.bracket(len(seeds), room), lambda *two: frozenset(two) in apart, lambda _: 0)
    elif plan.seeding == "hand":
        seeds.sort(key=lambda entrant: course.entries[entrant].seed or inf)
    elif plan.seeding == "rating":
        tournament = course.tournament
        rated = Rating.objects.filter(player__club=tournament.club_id, pool=tournament.pool)
        ordinal = dict(rated.values_list("player", "ordinal"))
        seeds.sort(key=lambda entrant: -sum(ordinal.get(player, 0) for player in course.entries[entrant].players))
    elif before and before.plan.groups > 1 and plan.knockout:
        group, place = before.group_of.get, {each.row.entrant: each.place for each in before.placed}.get
        seeds = parted(seeds, plan.bracket(len(seeds), room), lambda one, other: group(one) == group(other), place)
    return seeds, split


def latecomers(stage: StageCourse) -> list[tuple[int, int]]:
    """Each joins the group that has fewest people here."""
    course = stage.course
    if stage.plan.knockout:
        return []
    sizes = Counter(stage.group_of.get(entrant) for entrant in course.present & stage.field)
    smallest = [(sizes[group], group) for group in range(stage.plan.groups)]
    heapify(smallest)
    joined: list[tuple[int, int]] = []
    for entrant in _by_lot(course):
        if entrant in stage.field and entrant not in stage.group_of:
            size, group = smallest[0]
            heapreplace(smallest, (size + 1, group))
            joined.append((entrant, group))
    return joined
