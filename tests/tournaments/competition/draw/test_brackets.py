from collections import Counter
from random import Random

import pytest

from tournaments.competition.draw.bracket import duel_bracket, table_bracket
from tournaments.competition.draw.knockout import Played, last_matches, play_through, progress
from tournaments.competition.draw.seeding import separate_seeds
from tournaments.competition.standings.points import places


def first_round(bracket):
    return [([source.place + 1 for source in match.sources], match.advance) for match in bracket if match.round == 1]


def play(bracket, field, score):
    """The entrants are their seeds, from 1."""
    seeds, played = range(1, field + 1), {}
    for round in sorted({match.round for match in bracket}):
        for match_state in play_through(bracket, seeds, played, []):
            if match_state.match.round == round and not match_state.skipped:
                played[match_state.match.number] = Played(
                    match_state.entrants, (), {each: score(each, match_state) for each in match_state.entrants}
                )
    match_states = play_through(bracket, seeds, played, [])
    return match_states, places([progress(each, last_matches(match_states)[each]) for each in seeds])


def test_sixteen_are_snake_seeded():
    tables = [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]
    assert first_round(table_bracket(16, 4, 2)) == [(table, 2) for table in tables]


def test_pairs_have_standard_seeding():
    assert [seeds for seeds, _ in first_round(duel_bracket(8, False, False))] == [[1, 8], [4, 5], [2, 7], [3, 6]]
    assert [seeds for seeds, _ in first_round(duel_bracket(6, False, False))] == [[4, 5], [3, 6]]


@pytest.mark.parametrize(
    ("field", "tables"),
    [
        (5, [([2, 3, 4, 5], 3)]),
        (6, [([3, 4, 5, 6], 2)]),
        (7, [([4, 5, 6, 7], 1)]),
        (9, [([6, 7, 8, 9], 3)]),
        (15, [([4, 9, 10, 15], 1), ([5, 8, 11, 14], 2), ([6, 7, 12, 13], 2)]),
    ],
)
def test_an_awkward_field_is_trimmed_among_the_lowest_seeds(field, tables):
    assert first_round(table_bracket(field, 4, 2)) == tables


@pytest.mark.parametrize(("size", "advance"), [(4, 2), (4, 1), (3, 1), (5, 1), (6, 2), (7, 1)])
def test_every_field_has_full_tables_and_the_best_seeds_reach_the_final(size, advance):
    for field in range(size, 131):
        bracket = table_bracket(field, size, advance)
        assert all(len(match.sources) == size > match.advance > 0 for match in bracket)
        for round in {match.round for match in bracket}:
            going_on = [match.advance for match in bracket if match.round == round]
            assert max(going_on) - min(going_on) <= 1
        assert play(bracket, field, lambda seed, _: -seed)[1][:size] == [*range(1, size + 1)]


def test_those_who_go_out_together_share_a_place_unless_they_play_for_it():
    assert play(duel_bracket(8, False, False), 8, lambda seed, _: -seed)[1] == [1, 2, 3, 3, 5, 5, 5, 5]
    upset = play(
        duel_bracket(8, False, True),
        8,
        lambda seed, match_state: seed if match_state.match.kind == "third_place" else -seed,
    )
    assert upset[1] == [1, 2, 4, 3, 5, 5, 5, 5]


def test_a_tie_goes_to_the_better_seed():
    assert play(table_bracket(8, 4, 2), 8, lambda *_: 0)[1] == [1, 2, 3, 4, 5, 5, 7, 7]


def test_in_a_double_elimination_everyone_but_the_winner_loses_twice():
    rng, rematches = Random(1), 0
    for field in range(2, 41):
        match_states, ranks = play(duel_bracket(field, True, False), field, lambda *_: rng.random())
        defeats = Counter(match_state.order[1] for match_state in match_states if match_state.order)
        assert [defeats[seed] == 2 for seed in range(1, field + 1)] == [rank > 1 for rank in ranks]
        assert ranks.count(1) == 1
        rematches += not match_states[-1].skipped
    assert 0 < rematches < 39


@pytest.mark.parametrize("groups", range(2, 12))
def test_two_from_one_group_do_not_open_against_each_other(groups):
    seeds = [(group, place) for place in (1, 2) for group in range(groups)]
    bracket = duel_bracket(len(seeds), False, False)
    order = separate_seeds(seeds, bracket, lambda one, other: one[0] == other[0], lambda seed: seed[1])
    assert [place for _, place in order] == [place for _, place in seeds]
    for match in bracket:
        opening = [order[source.place][0] for source in match.sources if source.match is None]
        assert len(set(opening)) == len(opening)
