"""Swiss rounds against a search of every seating: how wide their tables are, and what they leave for later rounds."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from tests.club import finish_tables
from tests.tournaments.competition.draw.test_rotation import NO_WISHES, PAIRS, PLANOWANIE, TRIX, meetings, spread
from tests.tournaments.competition.test_stages import seeded
from tournaments.competition.draw.past import Draw, DrawHistory
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.draw.swiss import swiss_round


def swiss(entrants, rounds, table_sizes, seed, constraints=NO_WISHES, looking_ahead=True):
    """Yield each round with the standing that it was drawn from, after results made up at random."""
    rng, points, played = Random(seed), Counter(), []
    for left in reversed(range(rounds)):
        standing = sorted(rng.sample(range(entrants), entrants), key=lambda each: -points[each])
        draw = swiss_round(
            standing, DrawHistory(played[:], table_sizes), constraints, rng, rounds_after=left * looking_ahead
        )
        assert sorted(draw.entrants) == list(range(entrants))
        yield standing, played[:], draw
        played.append(draw)
        for table in draw.tables:
            points.update(dict(zip(table, rng.sample(range(len(table)), len(table)), strict=True)))


def all_rounds(*args, **options):
    return [draw for _, _, draw in swiss(*args, **options)]


def widths(draw, standing):
    ranks = ([standing.index(each) for each in table] for table in draw.tables)
    return sorted(max(each) - min(each) for each in ranks)


def can_seat(ranks, size, met, width):
    """Whether some seating has no repeat and no table wider than this."""

    @cache
    def rest(waiting):
        if not waiting:
            return True
        first = waiting[0]
        near = [each for each in waiting[1:] if each - first <= width and (first, each) not in met]
        return any(
            rest(tuple(each for each in waiting[1:] if each not in mates))
            for mates in combinations(near, size - 1)
            if met.isdisjoint(combinations(mates, 2))
        )

    return rest(tuple(ranks))


def check_narrowest(entrants, rounds, table_sizes, seed):
    for standing, played, draw in list(swiss(entrants, rounds, table_sizes, seed, looking_ahead=False))[1:]:
        rank = {each: at for at, each in enumerate(standing)}
        met = set(meetings([each.renamed(rank) for each in played]))
        seated = sorted(rank[each] for table in draw.tables for each in table)
        clean = met.isdisjoint(meetings([draw.renamed(rank)]))
        assert not can_seat(seated, table_sizes.largest, met, widths(draw, standing)[-1] - 1 if clean else entrants)


@pytest.mark.parametrize(
    ("entrants", "rounds", "table_sizes"), [(18, 4, TRIX), (24, 4, TRIX), (32, 4, TRIX), (14, 9, PAIRS)]
)
def test_no_seating_without_a_repeat_has_a_narrower_widest_table(entrants, rounds, table_sizes):
    for seed in range(3):
        check_narrowest(entrants, rounds, table_sizes, seed)


@pytest.mark.thorough
@pytest.mark.parametrize(("entrants", "rounds"), [(20, 5), (27, 5), (32, 5), (40, 5), (64, 5)])
def test_nor_in_a_middling_field_over_many_seeds(entrants, rounds):
    for seed in range(8):
        check_narrowest(entrants, rounds, TRIX, seed)


@pytest.mark.parametrize(
    ("entrants", "rounds", "table_sizes", "seeds"),
    [(6, 4, PAIRS, 60), (6, 5, PAIRS, 60), (7, 7, PAIRS, 40), (8, 7, PAIRS, 40), (16, 5, TRIX, 8), (20, 5, TRIX, 8)],
)
def test_a_small_field_is_never_led_into_a_repeat(entrants, rounds, table_sizes, seeds):
    for seed in range(seeds):
        played = all_rounds(entrants, rounds, table_sizes, seed)
        assert max(meetings(played).values()) == 1
        assert spread(DrawHistory(played, table_sizes).sit_outs(), range(entrants)) <= 1


def test_only_rounds_that_are_still_to_come_move_a_pair_from_its_place():
    past = DrawHistory([Draw([[0, 3], [1, 4], [2, 5]]), Draw([[0, 5], [1, 2], [3, 4]])], PAIRS)

    def third(rounds_after):
        draw = swiss_round(range(6), past, NO_WISHES, Random(1), rounds_after=rounds_after)
        return sorted(map(sorted, draw.tables))

    # After this, only 0, 2 and 4 have each other left to meet, and so do 1, 3 and 5.
    assert third(0) == [[0, 1], [2, 3], [4, 5]]
    assert third(1) == [[0, 1], [2, 4], [3, 5]]


def test_six_pairs_play_four_rounds_without_a_rematch(night):
    tournament = seeded(night, 6, StagePlan("swiss", 4, seeding="hand"), game="trix", partners=True)
    rng = Random(0)
    for _ in range(4):
        scores = rng.sample(range(100), 6)
        finish_tables(night.start(tournament), lambda seat, scores=scores: scores[int(seat.name[1:3]) - 1])
    assert [round.repeats for round in tournament.rounds.all()] == [0] * 4


def test_narrowing_keeps_fixed_tables_people_apart_and_the_share_of_small_tables():
    constraints = SeatingConstraints(fixed={0: 1, 1: 1, 2: 3, 3: 4}, apart=[(4, 5), (4, 6)])
    for entrants, seed in ((22, 1), (27, 2), (38, 3), (38, 4)):
        played = all_rounds(entrants, 3, PLANOWANIE, seed, constraints)
        assert [(constraints.moved(each.tables), constraints.together(each.tables)) for each in played] == [
            ([], [])
        ] * 3
        assert [pair for pair, times in meetings(played).items() if times > 1] == [(0, 1)]
        assert spread(DrawHistory(played, PLANOWANIE).odd_tables(), range(4, entrants)) <= 1


def test_a_table_that_must_be_wide_does_not_let_the_others_be():
    first = Draw([range(start, 32, 8) for start in range(8)])
    draw = swiss_round(range(32), DrawHistory([first], TRIX), SeatingConstraints(fixed={0: 1, 31: 1}), Random(1))
    assert widths(draw, range(32)) == [3] * 7 + [31]
