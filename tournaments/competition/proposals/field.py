"""Who joins a stage, with which seed and in which group."""

from collections import Counter
from collections.abc import Sequence
from heapq import heapify, heapreplace
from math import inf
from random import Random

from tournaments.competition.draw.plans import Newcomer
from tournaments.competition.draw.seeding import separate_seeds
from tournaments.competition.draw.snake import snake
from tournaments.competition.draw.stages import rounds_for
from tournaments.competition.proposals.proposal import constraints_of
from tournaments.competition.results.state import StageState, TournamentState
from tournaments.models import Rating


def _by_lot(state: TournamentState) -> list[int]:
    return sorted(state.present, key=lambda entrant: state.entries[entrant].lot)


def first_field(stage: StageState, rng: Random) -> tuple[list[int], Sequence[int]]:
    """Return the entrants who start the stage, in seeding order, and those whom the cut split by lot."""
    state, plan, table_sizes, before = stage.tournament_state, stage.plan, stage.table_sizes, stage.previous
    seeds, split = stage.cut() if before else (_by_lot(state), [])
    rounds_for(plan, len(seeds), table_sizes)
    if plan.seeding == "lot":
        rng.shuffle(seeds)
        if plan.knockout and (apart := set(map(frozenset, constraints_of(state).apart))):
            seeds = separate_seeds(
                seeds, plan.bracket(len(seeds), table_sizes), lambda *two: frozenset(two) in apart, lambda _: 0
            )
    elif plan.seeding == "hand":
        seeds.sort(key=lambda entrant: state.entries[entrant].seed or inf)
    elif plan.seeding == "rating":
        tournament = state.tournament
        rated = Rating.objects.filter(player__club=tournament.club_id, pool=tournament.pool)
        ordinal = dict(rated.values_list("player", "ordinal"))
        seeds.sort(key=lambda entrant: -sum(ordinal.get(player, 0) for player in state.entries[entrant].players))
    elif before and before.plan.groups > 1 and plan.knockout:
        group, place = before.group_of.get, {each.row.entrant: each.place for each in before.placed}.get
        seeds = separate_seeds(
            seeds, plan.bracket(len(seeds), table_sizes), lambda one, other: group(one) == group(other), place
        )
    return seeds, split


def starting_field(stage: StageState, rng: Random) -> tuple[list[Newcomer], Sequence[int]]:
    """Return `first_field`, with each entrant dealt into a group."""
    seeds, by_lot = first_field(stage, rng)
    group_of = {each: group for group, members in enumerate(snake(seeds, stage.plan.groups)) for each in members}
    return [Newcomer(entrant, group_of[entrant]) for entrant in seeds], by_lot


def latecomers(stage: StageState) -> list[Newcomer]:
    """Return the entrants who join a stage that has begun, each in the group with the fewest people present."""
    state = stage.tournament_state
    if stage.plan.knockout:
        return []
    sizes = Counter(stage.group_of.get(entrant) for entrant in state.present & stage.field)
    smallest = [(sizes[group], group) for group in range(stage.plan.groups)]
    heapify(smallest)
    joined: list[Newcomer] = []
    for entrant in _by_lot(state):
        if entrant in stage.field and entrant not in stage.group_of:
            size, group = smallest[0]
            heapreplace(smallest, (size + 1, group))
            joined.append(Newcomer(entrant, group))
    return joined
