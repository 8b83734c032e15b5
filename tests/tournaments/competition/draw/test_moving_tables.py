"""In a rotation, only those with a fixed table play every game at one."""

import json
from collections import defaultdict
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from tests.club import by_number, entrant, finish_tables, names_at
from tests.tournaments.competition.draw.test_rotation import PAIRS, PLANOWANIE, TRIX, plan
from tests.tournaments.competition.test_stages import seeded, withdraw
from tournaments.competition.draw.past import DrawHistory
from tournaments.competition.draw.rotation import plan_rounds
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import Entrant


def visits(rounds):
    found = defaultdict(list)
    for tables in rounds:
        for number, table in tables:
            for each in table:
                found[each].append(number)
    return found


def stuck(rounds):
    return [each for each, numbers in visits(rounds).items() if len(numbers) > 1 == len(set(numbers))]


@pytest.mark.parametrize(
    ("table_sizes", "fields", "rounds"),
    [
        (TRIX, (16, 19, 20, 21, 24, 28, 32, 40, 64, 200, 1000), 3),
        (TRIX, (20, 24, 32, 52, 200, 1000, 1001), 2),
        (TRIX, (16, 20, 28, 36), 5),
        (PAIRS, (6, 7, 8, 20), 2),
        (PAIRS, (5, 6, 7, 8, 20), 5),
        (PLANOWANIE, (19, 22, 30), 3),
    ],
)
def test_nobody_stays_at_one_table(table_sizes, fields, rounds):
    for field in fields:
        for seed in range(3):
            assert stuck(enumerate(draw.tables) for draw in plan(field, rounds, table_sizes, seed)) == []


def test_where_some_must_stay_they_are_as_few_as_can_be():
    # With no repeat, each of the four new tables has someone from each of the old.
    assert len(stuck(enumerate(draw.tables) for draw in plan(16, 2))) == 4


def test_the_seating_command_sends_twenty_round_the_room():
    for seed in range(5):
        call_command("seating", players=20, rounds=5, seed=seed, json=True, stdout=(out := StringIO()))
        found = visits(map(enumerate, json.loads(out.getvalue())))
        assert min(len(set(numbers)) for numbers in found.values()) >= 3


def test_a_round_added_later_moves_those_who_have_not_moved():
    for seed in range(10):
        first, *planned = plan_rounds(range(24), 1, DrawHistory([], TRIX), SeatingConstraints(), Random(seed))
        second, *_ = plan_rounds(
            range(24), 1, DrawHistory([first], TRIX), SeatingConstraints(), Random(seed), planned=planned
        )
        assert stuck([enumerate(first.tables), enumerate(second.tables)]) == []


@pytest.mark.parametrize(("players", "groups"), [(20, 1), (40, 2)])
def test_a_tournament_moves_everyone_but_those_at_a_fixed_table(night, players, groups):
    tournament = seeded(night, players, StagePlan("rotation", 4, groups, seeding="hand"), game="trix")
    Entrant.objects.filter(pk=entrant(tournament, "P02").pk).update(fixed_table=2)
    rounds = []
    for number in range(4):
        tables = night.start(tournament)
        rounds.append([(table.number, names_at(table)) for table in tables])
        finish_tables(tables, by_number)
        if number == 2:
            withdraw(tournament, "P01")
    assert [each for each in stuck(rounds) if each != "P01"] == ["P02"]
