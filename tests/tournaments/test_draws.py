from collections import Counter
from itertools import combinations

import pytest

from tournaments.draw.past import Past
from tournaments.draw.rotation import draw_round
from tournaments.draw.sizes import ImpossibleDraw, planowanie_tables, trix_tables


def plan(entrants, sizes, rounds, preferred=4, seed=1):
    draws = []
    for _ in range(rounds):
        draws.append(draw_round(range(entrants), sizes, Past(draws, preferred), preferred, seed))
    return draws


def meetings(draws):
    return Counter(pair for draw in draws for table in draw.tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize(
    ("players", "preferred", "largest", "sizes"),
    [(2, 4, 7, [2]), (5, 4, 7, [5]), (6, 4, 7, [3, 3]), (5, 4, 4, [3, 2]), (24, 7, 7, [6] * 4), (4, 3, 7, [2, 2])],
)
def test_planowanie_table_sizes(players, preferred, largest, sizes):
    assert planowanie_tables(players, preferred, largest) == sizes


def test_an_impossible_field_says_what_to_change():
    with pytest.raises(ImpossibleDraw, match="Lower the largest hand"):
        planowanie_tables(3, 2, largest=2)
    with pytest.raises(ImpossibleDraw, match="at least 4 players"):
        trix_tables(3, pairs=False)


@pytest.mark.parametrize("players", [5, 7, 10, 23])
def test_spare_trix_players_sit_out_in_turn(players):
    sat_out = dict.fromkeys(range(players), 0)
    for draw in plan(players, trix_tables(players, pairs=False), 5):
        assert sorted([*draw.sitting_out, *(each for table in draw.tables for each in table)]) == list(range(players))
        for entrant in draw.sitting_out:
            sat_out[entrant] += 1
        assert max(sat_out.values()) - min(sat_out.values()) <= 1


@pytest.mark.parametrize(("players", "rounds"), [(16, 3), (24, 4), (32, 5), (200, 8)])
def test_nobody_meets_twice_in_a_roomy_field(players, rounds):
    assert max(meetings(plan(players, [4] * (players // 4), rounds)).values()) == 1


@pytest.mark.parametrize("pairs", range(2, 12))
def test_pairs_play_a_round_robin(pairs):
    met = meetings(plan(pairs, trix_tables(pairs, pairs=True), pairs - 1 + pairs % 2, preferred=2))
    assert met == Counter(combinations(range(pairs), 2))


def test_everyone_at_one_table_deals_first_in_turn():
    assert sorted(draw.tables[0][0] for draw in plan(4, [4], 4)) == [0, 1, 2, 3]


def test_the_small_tables_are_shared_out():
    draws = plan(22, planowanie_tables(22, 4, 7), 3)
    assert (
        max(Counter(each for draw in draws for table in draw.tables if len(table) == 3 for each in table).values()) == 1
    )


def test_a_seed_gives_one_draw():
    assert plan(12, [4] * 3, 2, seed=1) == plan(12, [4] * 3, 2, seed=1) != plan(12, [4] * 3, 2, seed=2)
