from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.tournaments.competition.draw.test_rotation import PAIRS, PLANOWANIE, TRIX, meetings, spread
from tournaments.competition.draw.past import Draw, DrawHistory
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.swiss import swiss_round


def draw(standing, played, table_sizes=TRIX):
    return swiss_round(standing, DrawHistory(played, table_sizes), SeatingConstraints(), Random(1))


def can_avoid_repeats(waiting, size, met):
    """By trying every seating."""
    if not waiting:
        return True
    tables = ((waiting[0], *rest) for rest in combinations(waiting[1:], size - 1))
    return any(
        can_avoid_repeats([each for each in waiting if each not in table], size, met)
        for table in tables
        if met.isdisjoint(combinations(table, 2))
    )


def test_round_one_spreads_the_seeds():
    assert [sorted(table) for table in draw(range(1, 17), []).tables][:2] == [[1, 8, 9, 16], [2, 7, 10, 15]]


def test_tables_follow_the_standings():
    first = Draw([range(start, 16, 4) for start in range(4)])
    assert [sorted(table) for table in draw(range(16), [first]).tables] == [
        [*range(at, at + 4)] for at in (0, 4, 8, 12)
    ]


def test_the_nearest_who_is_new_steps_up_to_avoid_a_repeat():
    first = Draw([[0, 1], [2, 5], [3, 4]])
    assert [sorted(table) for table in draw(range(6), [first], PAIRS).tables] == [[0, 2], [1, 3], [4, 5]]


def test_the_lowest_placed_who_have_not_yet_sat_out_do():
    assert sorted(draw(range(6), [Draw([[0, 1, 2, 4]], [3, 5])]).sitting_out) == [2, 4]


@pytest.mark.parametrize(
    ("entrants", "rounds", "table_sizes"), [(16, 5, TRIX), (20, 5, TRIX), (8, 7, PAIRS), (12, 10, PAIRS)]
)
def test_there_is_no_repeat_while_one_can_be_avoided(entrants, rounds, table_sizes):
    for seed in range(4):
        rng, played = Random(seed), []
        for _ in range(rounds):
            met, new = set(meetings(played)), draw(rng.sample(range(entrants), entrants), played, table_sizes)
            assert met.isdisjoint(meetings([new])) or not can_avoid_repeats(
                [*range(entrants)], table_sizes.largest, met
            )
            played.append(new)


def test_small_tables_do_not_always_go_to_the_bottom():
    played = []
    for _ in range(3):
        played.append(draw(range(38), played, PLANOWANIE))
    assert spread(DrawHistory(played, PLANOWANIE).odd_tables(), range(38)) == 1


def test_ten_thousand_meet_nobody_twice():
    rng, points, played = Random(1), Counter(), []
    for _ in range(4):
        played.append(draw(sorted(range(10_000), key=lambda each: -points[each]), played))
        for table in played[-1].tables:
            points.update(dict(zip(table, rng.sample(range(4), 4), strict=True)))
    assert max(meetings(played).values()) == 1
