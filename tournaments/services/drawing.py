"""Works out the next round from how the tournament has gone. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heapify, heapreplace
from itertools import combinations
from random import Random
from typing import Any, Final

from tournaments.draw.knockout import play_through
from tournaments.draw.past import Draw, Past
from tournaments.draw.rotation import WORK, plan_rounds
from tournaments.draw.seats import balance_seats
from tournaments.draw.seeding import parted
from tournaments.draw.sizes import ImpossibleDraw
from tournaments.draw.snake import snake
from tournaments.draw.stages import field_after_cut, rounds_for
from tournaments.draw.swiss import swiss_round
from tournaments.draw.wishes import Wishes
from tournaments.models import KeptApart, Rating, RoundPlan
from tournaments.sights.course import Course, StageCourse
from tournaments.sights.vacancies import places_held

# A large rotation has room to spare, so it looks only this many seats ahead.
_SEATS_AHEAD: Final = 30_000


@dataclass
class Proposal:
    """A round before it is stored. The last four are as in `RoundPlan`."""

    tables: list[Sequence[int]] = field(default_factory=list)
    sitting_out: list[int] = field(default_factory=list)
    joined: list[tuple[int, int]] = field(default_factory=list)
    by_lot: Sequence[int] = ()
    matches: list[Sequence[Any]] = field(default_factory=list)
    ahead: list[Sequence[Any]] = field(default_factory=list)


def propose(stage: StageCourse, again: bool) -> Proposal:
    """Raises ImpossibleDraw. The same entrants, results and seed give the same round."""
    rng, proposal = Random(f"{stage.stage.seed} {len(stage.course.rounds)}"), Proposal()
    if stage.rounds:
        proposal.joined = _latecomers(stage)
    else:
        seeds, proposal.by_lot = _field(stage, rng)
        group_of = {each: group for group, members in enumerate(snake(seeds, stage.plan.groups)) for each in members}
        proposal.joined = [(entrant, group_of[entrant]) for entrant in seeds]
    if stage.plan.knockout:
        _seat_matches(stage, proposal, rng)
    else:
        _seat_groups(stage, proposal, rng, again)
    return proposal


def wishes_of(course: Course) -> Wishes:
    fixed = {entrant: entry.fixed_table for entrant, entry in course.entries.items() if entry.fixed_table}
    return Wishes(fixed, list(KeptApart.objects.filter(one__tournament=course.tournament).values_list("one", "other")))


def _by_lot(course: Course) -> list[int]:
    return sorted(course.present, key=lambda entrant: course.entries[entrant].lot)


def _field(stage: StageCourse, rng: Random) -> tuple[list[int], Sequence[int]]:
    """Who starts the stage, in order of seeding; and whom the cut split by lot."""
    course, plan, room, before = stage.course, stage.plan, stage.course.tournament.room, stage.previous
    seeds, split = stage.cut() if before else (_by_lot(course), [])
    if not plan.cut_per_group:
        field_after_cut(plan, len(seeds), 1, room)
    rounds_for(plan, len(seeds), room)
    if plan.seeding == "lot":
        rng.shuffle(seeds)
    elif plan.seeding == "hand":
        seeds.sort(key=lambda entrant: course.entries[entrant].seed or len(course.entries) + 1)
    elif plan.seeding == "rating":
        tournament = course.tournament
        rated = Rating.objects.filter(player__club=tournament.club_id, pool=tournament.pool)
        ordinal = dict(rated.values_list("player", "ordinal"))
        seeds.sort(key=lambda entrant: -sum(ordinal.get(player, 0) for player in course.entries[entrant].players))
    elif before and before.plan.groups > 1 and plan.knockout:
        origin = {each.row.entrant: (each.group, each.place) for each in before.placed}
        seeds = parted(seeds, origin, plan.bracket(len(seeds), room))
    return seeds, split


def _latecomers(stage: StageCourse) -> list[tuple[int, int]]:
    """Each joins the group that has fewest people here."""
    course = stage.course
    if stage.plan.knockout:
        return []
    admitted = course.present if stage.open_to_latecomers else places_held(stage)
    sizes = Counter(group for entrant, group in stage.group_of.items() if entrant in course.present)
    smallest = [(sizes[group], group) for group in range(stage.plan.groups)]
    heapify(smallest)
    joined: list[tuple[int, int]] = []
    for entrant in _by_lot(course):
        if entrant in admitted and entrant not in stage.group_of:
            size, group = smallest[0]
            heapreplace(smallest, (size + 1, group))
            joined.append((entrant, group))
    return joined


def _seat_matches(stage: StageCourse, proposal: Proposal, rng: Random) -> None:
    course, room = stage.course, stage.course.tournament.room
    seeds = [entrant for entrant, _ in proposal.joined]
    ties = stage.ties or play_through(stage.plan.bracket(len(seeds), room), seeds, {}, [])
    tables = []
    for tie in ties:
        if tie.match.round != len(stage.rounds) + 1:
            continue
        due = [entrant for entrant in tie.entrants if entrant is not None]
        here = [entrant for entrant in due if entrant in course.present]
        gone = [entrant for entrant in due if entrant not in here]
        proposal.matches.append((tie.match.number, tie.entrants, gone))
        # With no more people than places, they go through without a game.
        if len(here) <= tie.match.advance:
            continue
        if len(here) < room.fewest:
            names = ", ".join(course.entries[entrant].name for entrant in gone or here)
            raise ImpossibleDraw(
                f"Trix needs four, and the table {'without' if gone else 'of'} {names} has {len(here)}. "
                + ("Replace whoever has left, or let" if gone else "Let")
                + " bots fill up online tables."
            )
        tables.append(rng.sample(here, len(here)))
    balance_seats([tables], Past([round.draw for round in stage.rounds], room))
    proposal.tables += tables


def _seat_groups(stage: StageCourse, proposal: Proposal, rng: Random, again: bool) -> None:
    course, plan, wishes = stage.course, stage.plan, wishes_of(stage.course)
    group_of = stage.group_of | dict(proposal.joined)
    order = [entrant for entrant in group_of if entrant in course.present]
    if plan.format == "swiss" and stage.rounds:
        # Nobody is favoured for having missed rounds, so someone with no result counts as last.
        merit = {each.row.entrant: each.row.merit for each in stage.placed}
        order = sorted(rng.sample(order, len(order)), key=lambda entrant: merit.get(entrant, ()), reverse=True)
    members: defaultdict[int, list[int]] = defaultdict(list)
    for entrant in order:
        members[group_of[entrant]].append(entrant)
    pasts, planned = _pasts(stage), _planned(stage)
    idle = _idle_groups(stage, members, pasts)
    count = max(1, min(plan.round_count - len(stage.rounds), _SEATS_AHEAD // len(order)))
    for group, people in sorted(members.items()):
        work = WORK * len(people) // len(order)
        if group in idle:
            draws = [Draw([], people)]
        elif plan.format == "swiss":
            draws = [swiss_round(people, pasts[group], wishes, rng, work)]
        else:
            draws = plan_rounds(
                people, count, pasts[group], wishes, rng, planned=planned[group], again=again, work=work
            )
        draw, *ahead = draws
        proposal.tables += draw.tables
        proposal.sitting_out += draw.sitting_out
        proposal.ahead += [(group, each.tables, each.sitting_out) for each in ahead]


def _idle_groups(stage: StageCourse, members: dict[int, list[int]], pasts: dict[int, Past]) -> set[int]:
    """Those too few for a table, and those whose round robin is over while a larger group's is not."""
    room, idle = stage.course.tournament.room, set()
    reason = ImpossibleDraw("Nobody is here to play. Check people in, or add names.")
    for group, people in members.items():
        try:
            room.sizes(len(people))
        except ImpossibleDraw as error:
            idle.add(group)
            reason = error
    if len(idle) == len(members):
        raise reason
    if room.preferred == 2 and stage.plan.format == "rotation" and stage.plan.groups > 1:
        laps = {group: _laps(people, pasts[group]) for group, people in members.items() if group not in idle}
        idle |= {group for group, done in laps.items() if done > min(laps.values())}
    return idle


def _laps(field: Sequence[int], past: Past) -> int:
    """How many times everyone has met everyone else."""
    met = past.meetings()
    if any(len(met[entrant]) < len(field) - 1 for entrant in field):
        return 0
    return min((met[one][other] for one, other in combinations(field, 2)), default=0)


def _pasts(stage: StageCourse) -> defaultdict[int, Past]:
    room = stage.course.tournament.room
    draws: defaultdict[int, list[Draw]] = defaultdict(list)
    for round in stage.rounds:
        parts: defaultdict[int, tuple[list[list[int]], list[int]]] = defaultdict(lambda: ([], []))
        for table in round.tables:
            parts[table.group or 0][0].append(table.entrants)
        for entrant in round.sitting_out:
            parts[stage.group_of[entrant]][1].append(entrant)
        for group, part in parts.items():
            draws[group].append(Draw(*part))
    return defaultdict(lambda: Past([], room), {group: Past(each, room) for group, each in draws.items()})


def _planned(stage: StageCourse) -> defaultdict[int, list[Draw]]:
    planned: defaultdict[int, list[Draw]] = defaultdict(list)
    latest = stage.stage.rounds.started().last()
    for group, tables, sitting_out in RoundPlan.objects.get(round=latest).ahead if latest else ():
        planned[group].append(Draw(tables, sitting_out))
    return planned
