from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tournaments.competition.draw.past import DrawHistory
from tournaments.competition.draw.rotation import plan_rounds
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.sizes import ImpossibleDraw, TableSizes

TRIX, PAIRS, PLANOWANIE = (
    TableSizes.of("trix", {}),
    TableSizes.of("trix", {"partners": True}),
    TableSizes.of("planowanie", {}),
)
NO_WISHES = SeatingConstraints()


def plan(entrants, rounds, table_sizes=TRIX, seed=1, constraints=NO_WISHES):
    return plan_rounds(range(entrants), rounds, DrawHistory([], table_sizes), constraints, Random(seed))[:rounds]


def meetings(draws):
    return Counter(pair for draw in draws for table in draw.tables for pair in combinations(sorted(table), 2))


def spread(counts, among):
    return max(counts[each] for each in among) - min(counts[each] for each in among)


@pytest.mark.parametrize("preferred", range(2, 8))
def test_planowanie_takes_the_tables_whose_mean_is_nearest_the_preferred_size(preferred):
    for largest in range(max(preferred, 3), 8):
        for players in range(2, 120):
            sizes = TableSizes(preferred, largest).sizes(players)
            legal = [count for count in range(1, players) if 2 * count <= players <= largest * count]
            nearest = min(legal, key=lambda count: (abs(Fraction(players, count) - preferred), -count))
            assert (len(sizes), sum(sizes), max(sizes) - min(sizes) <= 1) == (nearest, players, True)


def test_bots_are_spread_over_the_tables():
    assert TableSizes.of("trix", {}, bots=True).sizes(9) == [3, 3, 3]


def test_an_impossible_field_says_what_to_change():
    with pytest.raises(ImpossibleDraw, match="Lower the largest hand"):
        TableSizes(2, 2).sizes(3)
    with pytest.raises(ImpossibleDraw, match=r"at least 4 players, and there are 3.*Add more names"):
        TRIX.sizes(3)


@pytest.mark.parametrize(
    ("players", "most"), [(16, 5), (20, 5), (24, 7), (28, 9), (32, 8), (36, 11), (40, 13), (200, 8), (201, 8)]
)
def test_nobody_meets_twice_and_seats_are_even(players, most):
    for rounds in range(1, most + 1):
        draws = plan(players, rounds, seed=rounds)
        assert max(meetings(draws).values()) == 1
        seats = Counter(pair for draw in draws for table in draw.tables for pair in enumerate(table))
        assert max(spread(seats, [(seat, each) for seat in range(4)]) for each in range(players)) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_search_alone_seats_32_for_7_rounds(seed, monkeypatch):
    monkeypatch.setattr("tournaments.competition.draw.rotation.design", lambda *_: [])
    assert max(meetings(plan(32, 7, seed=seed)).values()) == 1


def test_where_repeats_cannot_be_avoided_everyone_still_meets_everyone():
    assert len(meetings(plan(8, 3))) == 28


@pytest.mark.parametrize("players", [5, 7, 10, 23])
def test_spare_trix_players_sit_out_in_turn(players):
    sat_out = Counter()
    for draw in plan(players, 9):
        assert sorted(draw.entrants) == list(range(players))
        sat_out.update(draw.sitting_out)
        assert spread(sat_out, range(players)) <= 1


@pytest.mark.parametrize("pairs", range(2, 14))
def test_pairs_play_a_round_robin(pairs):
    assert meetings(plan(pairs, pairs - 1 + pairs % 2, PAIRS)) == Counter(combinations(range(pairs), 2))


@pytest.mark.parametrize("seed", range(5))
def test_a_round_robin_is_completed_after_a_pair_leaves(seed):
    played = plan(6, 5, PAIRS, seed)[:2]
    rest = plan_rounds(range(5), 3, DrawHistory(played, PAIRS), SeatingConstraints(), Random(seed))
    assert meetings(played + rest).keys() >= set(combinations(range(5), 2))


@pytest.mark.parametrize(("players", "rounds"), [(7, 5), (11, 4), (13, 3), (22, 3), (22, 7), (23, 7), (30, 6)])
def test_the_odd_sized_tables_are_shared_out(players, rounds):
    odd = Counter(
        each for draw in plan(players, rounds, PLANOWANIE) for table in draw.tables if len(table) != 4 for each in table
    )
    assert spread(odd, range(players)) <= 1


def test_a_seed_gives_one_draw():
    assert plan(13, 4, seed=1) == plan(13, 4, seed=1) != plan(13, 4, seed=2)


def test_a_newcomer_takes_over_the_leavers_plan():
    first, *planned = plan(24, 7)
    rest = plan_rounds(range(1, 25), 6, DrawHistory([first], TRIX), SeatingConstraints(), Random(1), planned=planned)
    assert max(meetings([first, *rest]).values()) == 1


def test_fixed_tables_come_before_keeping_apart_and_that_before_repeats():
    constraints = SeatingConstraints(fixed={0: 2, 1: 2, 2: 1}, apart=[(0, 1), (3, 4), (3, 5), (3, 6)])
    for draw in plan(12, 5, constraints=constraints):
        number = {
            each: at
            for at, table in zip(constraints.table_numbers(draw.tables), draw.tables, strict=True)
            for each in table
        }
        assert [number[each] for each in range(3)] == [2, 2, 1]
        assert (constraints.moved(draw.tables), constraints.together(draw.tables)) == ([], [(0, 1)])


def test_more_people_fixed_at_a_table_than_it_holds_are_reported():
    constraints = SeatingConstraints(fixed=dict.fromkeys(range(5), 1))
    assert len(constraints.moved(plan(8, 1, constraints=constraints)[0].tables)) == 1


def test_a_design_gives_up_the_round_in_which_two_who_are_kept_apart_would_meet():
    met = meetings(plan(40, 12, constraints=SeatingConstraints(apart=[(0, 1)])))
    assert (max(met.values()), met[0, 1]) == (1, 0)
