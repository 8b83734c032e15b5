"""Points start again in each stage, so a finalist who only sat out would be placed without a game."""

from random import Random

import pytest

from tests.club import numbered, ranks_of
from tests.tournaments.competition.draw.test_rotation import PAIRS, TRIX
from tests.tournaments.competition.test_stages import played, seeded, withdraw
from tournaments.common.errors import Refused
from tournaments.competition.draw.past import DrawHistory
from tournaments.competition.draw.rotation import plan_rounds
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.draw.swiss import swiss_round
from tournaments.competition.draw.templates import templates_for
from tournaments.competition.formats import services as formats_services
from tournaments.competition.results import publishing
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.setup import services as setup_services

SWISS, GROUPS = {"format": "swiss", "rounds": 2}, {"format": "rotation", "groups": 2}
ONE_TABLE = StagePlan("rotation", 1, seeding="hand")


def last(rounds=1, **fields):
    return {"format": "rotation", "rounds": rounds, **fields}


def put_stages(night, plans, game="trix", **options):
    tournament = night.tournament(game, numbered(18, "partners" in options), **options)
    return tournament, night.api.put(f"/api/tournaments/{tournament.key}/stages/", {"stages": plans})


@pytest.mark.parametrize(
    ("plans", "options", "remedy"),
    [
        ([SWISS, last(cut=6)], {}, "cut a multiple of 4"),
        ([SWISS, last(cut=6, format="swiss")], {}, "cut a multiple of 4"),
        ([SWISS, last(cut=5)], {"partners": True}, "cut a multiple of 2"),
        ([SWISS, last(cut=12, groups=2)], {}, "cut a multiple of 8"),
        ([GROUPS, last(cut=3, cut_per_group=True)], {}, "cut a multiple of 2"),
        ([SWISS, last(cut=10, duplicate=True)], {"game": "planowanie"}, "cut a multiple of 4"),
        ([SWISS, last(cut=6), {"format": "knockout", "cut": 4}], {}, "cut a multiple of 4"),
        ([SWISS, last(2, cut=6), last()], {}, "cut a multiple of 4"),
        ([SWISS, last()], {}, "cut a multiple of 4"),
    ],
)
def test_one_round_with_people_left_over_is_refused(night, plans, options, remedy):
    tournament, reply = put_stages(night, plans, **options)
    assert (reply.status_code, tournament.plans) == (400, [StagePlan()])
    assert f"Give it two rounds, or make the {remedy}." in reply.json()["detail"]


@pytest.mark.parametrize(
    ("plans", "options"),
    [
        ([SWISS, last(cut=8)], {}),
        ([SWISS, last(2, cut=6)], {}),
        ([SWISS, last(cut=6)], {"game": "planowanie"}),
        ([SWISS, last(cut=6)], {"partners": True}),
        ([SWISS, last(cut=6)], {"settings": {"fill_with_bots": True}}),
        ([SWISS, {"format": "knockout", "cut": 6}], {}),
        ([GROUPS, last(cut=2, cut_per_group=True)], {}),
    ],
)
def test_a_stage_in_which_everyone_plays_is_accepted(night, plans, options):
    assert put_stages(night, plans, **options)[1].status_code == 200


def test_it_is_refused_before_anyone_has_entered_and_on_the_format_page(night):
    with pytest.raises(Refused, match="Stage 2: In one round, some of its 6 players would only sit out"):
        seeded(night, 8, StagePlan(), StagePlan("swiss", 1, cut=6), game="trix")
    tournament = night.tournament("trix", numbered(8))
    form = {"stages_form": "", "stage2-cut": 6, "stage2-round_count": 1}
    for number, format in enumerate(["swiss", "rotation", ""], 1):
        form |= {f"stage{number}-format": format, f"stage{number}-advance": 2, f"stage{number}-seeding": "lot"}
    assert "Give it two rounds" in night.pages.post(f"/t/{tournament.key}/format/", form).text


@pytest.mark.parametrize(
    ("plan", "game", "before", "after"),
    [
        (StagePlan("swiss", 1, cut=6), "trix", {"fill_with_bots": True}, {"fill_with_bots": False}),
        (StagePlan("swiss", 1, cut=6), "trix", {"options": {"partners": True}}, {"options": {}}),
        (StagePlan("swiss", 1, cut=12, duplicate=True), "planowanie", {}, {"table_size": 5}),
    ],
)
def test_a_later_change_of_settings_cannot_leave_finalists_over(night, plan, game, before, after):
    plans = [StagePlan(), plan]
    tournament = setup_services.create_tournament(
        club=night.club, by=None, name="Cup", game=game, stages=plans, **before
    )
    with pytest.raises(Refused, match="would only sit out"):
        setup_services.change_tournament(tournament=tournament, by=None, **after)


def test_the_round_that_finalists_are_waiting_for_cannot_be_dropped(night):
    plans = [ONE_TABLE, StagePlan("swiss", 3, cut=6)]
    tournament = seeded(night, 8, *plans, game="trix")
    played(night, tournament)
    played(night, tournament)
    formats_services.set_round_count(tournament=tournament, by=None, round_count=2)
    with pytest.raises(Refused, match="or 2 players would be placed without playing"):
        formats_services.set_round_count(tournament=tournament, by=None, round_count=1)
    with pytest.raises(Refused, match="or 2 players would be placed without playing"):
        formats_services.set_stages(tournament=tournament, by=None, stages=[ONE_TABLE, StagePlan("swiss", 1, cut=6)])


def test_finishing_early_waits_for_the_finalists_who_sat_out_unless_no_round_can_be_drawn(night):
    tournament = seeded(night, 8, ONE_TABLE, StagePlan("swiss", 2, cut=6), game="trix")
    played(night, tournament)
    (final,) = played(night, tournament)
    with pytest.raises(Refused, match="or 2 players would be placed without playing"):
        publishing.publish(tournament=tournament, by=None)
    for number in [*final][:3]:
        withdraw(tournament, f"P{number:02}")
    assert publishing.publish(tournament=tournament, by=None).number == 1


@pytest.mark.parametrize("cause", ["stored", "withdrawal"])
def test_a_last_round_that_can_no_longer_seat_its_cut_takes_the_best_who_fill_its_tables(night, cause):
    tournament = seeded(night, 8, ONE_TABLE, StagePlan("rotation", 1, cut=8, seeding="previous"), game="trix")
    if cause == "stored":
        tournament.stages.filter(number=2).update(cut=6)
        setup_services.change_tournament(tournament=tournament, by=None, name="Renamed", check_in=False)
        formats_services.set_round_count(tournament=tournament, by=None, round_count=2)
        played(night, tournament)
    played(night, tournament)
    if cause == "withdrawal":
        withdraw(tournament, "P08")
    before = ranks_of(tournament)
    assert Schedule(tournament).forecast().stages[1].field == 4
    assert "only as many go on as fill the tables" in night.pages.get(f"/t/{tournament.key}/format/").text
    (final,) = played(night, tournament)
    assert not tournament.rounds.last().sitting_out.exists()
    finalists = [f"P{number:02}" for number in final]
    assert max(before[name] for name in finalists) <= min(before[name] for name in before.keys() - finalists)
    publishing.publish(tournament=tournament, by=None)
    assert [ranks_of(tournament)[name] for name in finalists] == [1, 2, 3, 4]


@pytest.mark.parametrize(("table_sizes", "field"), [(TRIX, 5), (TRIX, 6), (TRIX, 7), (PAIRS, 3), (PAIRS, 5)])
def test_two_rounds_give_everyone_a_game_whoever_sat_out_in_an_earlier_stage(table_sizes, field):
    for count in range(field):
        rested, rng = range(count), Random(count)
        first = swiss_round(range(field), DrawHistory([], table_sizes, rested), SeatingConstraints(), rng)
        swiss = [first, swiss_round(range(field), DrawHistory([first], table_sizes, rested), SeatingConstraints(), rng)]
        rotation = plan_rounds(range(field), 2, DrawHistory([], table_sizes, rested), SeatingConstraints(), rng)
        for draws in (swiss, rotation):
            assert set(draws[0].sitting_out).isdisjoint(draws[1].sitting_out)


@pytest.mark.parametrize(("table_sizes", "field"), [(TRIX, 6), (TRIX, 14), (PAIRS, 7)])
def test_no_template_makes_a_cut_before_everyone_has_played(table_sizes, field):
    for time_for in (1, 2):
        qualifying = [each.stages[0] for each in templates_for(field, table_sizes, time_for) if len(each.stages) > 1]
        assert min(plan.round_count for plan in qualifying if not plan.league) == 2
