import re

import pytest
from django.db import DatabaseError, transaction
from django.test import Client

from games import audit, log
from tests.club import Phone, by_number, entrant, finish_tables, game_of, latest_history, names_at, numbered, ranks_of
from tournaments.clubs.members import services as members_services
from tournaments.common.errors import Conflict, Refused
from tournaments.competition.corrections import forfeits
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.draw.stages import StagePlan, outline
from tournaments.competition.draw.templates import templates_for
from tournaments.competition.entrants import attendance, seating_constraints
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.entrants.vacancies import vacancies
from tournaments.competition.formats import services as formats_services
from tournaments.competition.results import publishing
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds import previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.models import Edition, HistoryEntry, Rating

FINAL = StagePlan("knockout", cut=4, seeding="previous")
PAIRS = {"game": "trix", "partners": True}


def seeded(night, count, *plans, **options):
    """Seeded by the numbers in their names."""
    tournament = night.tournament(names=numbered(count, "partners" in options), settings={"stages": plans}, **options)
    formats_services.set_seeds(tournament=tournament, by=None, order=[each.pk for each in tournament.entrants.all()])
    return tournament


def numbers_at(tables):
    return [sorted(int(name[1:3]) for name in names_at(table)) for table in tables]


def played(night, tournament, score=by_number):
    tables = night.start(tournament)
    finish_tables(tables, score)
    return numbers_at(tables)


def withdraw(tournament, name):
    attendance.set_status(entrant=entrant(tournament, name), by=None, status="withdrawn")


def test_nine_play_a_trix_knockout(night):
    tournament = seeded(night, 9, StagePlan("knockout", seeding="hand"), game="trix")
    (table,) = night.start(tournament)
    for page in ("rounds/", "bracket/"):
        assert "The top 3 go on" in Client().get(f"/t/{tournament.key}/{page}").text
    assert (
        "Ties go by seed: <bdi>P06</bdi>, <bdi>P07"
        in Phone(table.seats.first().player).pages.get(table.get_absolute_url()).text
    )
    finish_tables([table], lambda seat: seat.name == "P09")
    assert played(night, tournament) == [[1, 4, 5, 7], [2, 3, 6, 9]]
    assert played(night, tournament) == [[1, 2, 3, 4]]
    assert [ranks_of(tournament)[name] for name in numbered(9)] == [1, 2, 3, 4, 5, 5, 7, 9, 7]
    assert not any(round.sitting_out.exists() for round in tournament.rounds.all())


@pytest.mark.parametrize(("game", "duplicate"), [("trix", False), ("planowanie", False), ("planowanie", True)])
def test_the_results_that_these_tests_enter_are_in_the_log(night, game, duplicate):
    options = {"max_hand": 1} if game == "planowanie" else {}
    tables = night.start(seeded(night, 8, StagePlan(round_count=1, duplicate=duplicate), game=game, **options))
    finish_tables(tables, by_number)
    for table in tables:
        replayed = log.load(game_of(table))
        assert (replayed.over, replayed.totals()) == (True, [by_number(seat) for seat in table.seats.all()])
        assert audit.differences(table.game_id) == []


def test_seeding_by_rating(night):
    tournament = night.tournament(
        names=numbered(4, True), settings={"stages": [StagePlan("knockout", seeding="rating")]}, **PAIRS
    )
    for ordinal, name in enumerate(["P02", "P01", "P04", "P03"]):
        Rating.objects.create(
            player=entrant(tournament, name).player, pool="trix_partners", mu=0, sigma=0, ordinal=ordinal, games=1
        )
    assert played(night, tournament) == [[2, 3], [1, 4]]


def test_groups_are_round_robins_and_the_smaller_one_rests(night):
    bracket = StagePlan("knockout", cut=2, cut_per_group=True, seeding="previous", third_place=True)
    tournament = seeded(night, 9, StagePlan("rotation", 5, groups=2, seeding="hand"), bracket, **PAIRS)
    games = [tuple(table) for _ in range(5) for table in played(night, tournament)]
    assert len(games) == len(set(games)) == 10 + 6
    assert "Group B" in Client().get(tournament.get_absolute_url()).text
    assert sorted(played(night, tournament)) == [[1, 3], [2, 4]]
    assert played(night, tournament) == [[1, 2], [3, 4]]
    assert [ranks_of(tournament)[name] for name in numbered(4, True)] == [1, 2, 3, 4]


def test_a_lot_at_the_cut_is_recorded_and_drawing_again_does_not_change_it(night):
    tournament = seeded(night, 8, StagePlan("swiss", 1), FINAL)
    played(night, tournament, lambda _: 0)
    assert Client().get(tournament.get_absolute_url()).text.count("level at the cut") == 8
    finalists = {tuple(numbers_at(previews.draw_round(tournament=tournament).tables.all())[0]) for _ in range(4)}
    luckiest = [each.name for each in tournament.entrants.order_by("lot")]
    assert finalists == {tuple(sorted(int(name[1:]) for name in luckiest[:4]))}
    rounds_services.start_round(tournament=tournament, number=2, by=None)
    assert ", ".join(luckiest) in night.pages.get(f"/t/{tournament.key}/history/").text
    assert Client().get(tournament.get_absolute_url()).text.count("missed out by lot") == 4


def test_the_next_in_line_takes_the_place_of_a_qualifier_who_has_gone_home(night):
    tournament = seeded(night, 6, StagePlan("swiss", 1), FINAL, table_size=6)
    played(night, tournament)
    withdraw(tournament, "P02")
    assert played(night, tournament) == [[1, 3, 4, 5]]
    assert ranks_of(tournament)["P02"] == 5


def test_in_a_bracket_the_organizer_replaces_a_leaver_with_the_best_whom_they_beat(night):
    tournament = seeded(night, 8, StagePlan("knockout", seeding="hand"), game="trix")
    played(night, tournament)
    withdraw(tournament, "P02")
    with pytest.raises(Refused, match="without P02 has 3"):
        previews.draw_round(tournament=tournament)
    assert "Give it to <bdi>P06" in night.pages.get(f"/t/{tournament.key}/desk/").text
    path = f"/api/tournaments/{tournament.key}/entrants/{entrant(tournament, 'P02').pk}/replace/"
    assert night.api.post(path, {"entrant": entrant(tournament, "P01").pk}).status_code == 400
    assert night.api.post(path).status_code == 200
    assert played(night, tournament) == [[1, 3, 4, 6]]
    assert [ranks_of(tournament)[name] for name in ("P06", "P02", "P05")] == [4, 5, 6]


def test_a_pair_whose_opponents_have_left_has_a_walkover_that_their_return_does_not_undo(night):
    tournament = seeded(night, 8, StagePlan("knockout", seeding="hand"), **PAIRS)
    played(night, tournament)
    withdraw(tournament, "P01")
    assert played(night, tournament) == [[2, 3]]
    attendance.set_status(entrant=entrant(tournament, "P01"), by=None, status="present")
    assert played(night, tournament) == [[2, 4]]
    states = [each["state"] for each in night.api.get(f"/api/tournaments/{tournament.key}/bracket/").json()["results"]]
    assert states[4:] == ["walkover", "played", "played"]


def test_a_swap_changes_the_preview_and_never_a_round_that_has_started(night):
    tournament = seeded(night, 8, StagePlan("swiss", 2, seeding="hand"))
    seen = previews.draw_round(tournament=tournament)
    two = [entrant(tournament, name).pk for name in ("P01", "P02")]
    night.pages.post(f"/t/{tournament.key}/rounds/1/swap/?draw={seen.pk}", {"entrant": two[0], "name": " p02"})
    assert numbers_at(tournament.tables.all()) == [[2, 4, 5, 8], [1, 3, 6, 7]]
    assert latest_history(tournament) == "P01 and P02 swapped in round 1"
    rounds_services.start_round(tournament=tournament, number=1, by=None)
    withdraw(tournament, "P01")
    entrants_services.enter(tournament=tournament, by=None, names="P09")
    with pytest.raises(Conflict, match="seating is fixed"):
        previews.swap(tournament=tournament, number=1, by=None, entrants=two)
    assert numbers_at(tournament.tables.all()) == [[2, 4, 5, 8], [1, 3, 6, 7]]


def test_a_swap_across_the_cut_lets_the_organizer_choose_a_finalist(night):
    tournament = seeded(night, 6, StagePlan("swiss", 1), FINAL, table_size=6)
    played(night, tournament)
    previews.draw_round(tournament=tournament)
    previews.swap(
        tournament=tournament, number=2, by=None, entrants=[entrant(tournament, each).pk for each in ("P04", "P06")]
    )
    assert numbers_at(rounds_services.start_round(tournament=tournament, number=2, by=None).tables.all()) == [
        [1, 2, 3, 6]
    ]


def test_the_preview_keeps_a_fixed_table_and_reports_what_it_could_not_do(night):
    tournament = night.tournament(names=numbered(4))
    one, other = entrant(tournament, "P01"), entrant(tournament, "P02")
    night.pages.post(f"/t/{tournament.key}/entrants/{one.pk}/", {"seating": "", "fixed_table": 7, "apart": "p02"})
    seating_constraints.fix_table(entrant=other, by=None, number=9)
    preview = night.api.post(f"/api/tournaments/{tournament.key}/rounds/").json()
    assert (preview["unmet"], tournament.tables.get().number) == (
        {"moved": [other.pk], "together": [[one.pk, other.pk]], "again": [], "stranded": [], "out_of_turn": []},
        7,
    )
    desk = night.pages.get(f"/t/{tournament.key}/desk/").text
    assert "could not be kept at table 9" in desk and "could not be kept apart" in desk


@pytest.mark.parametrize(
    ("plans", "message"),
    [
        ([{"format": "swiss"}, {"format": "knockout", "cut": 12}], "top 12, and the field has 10. Lower the cut"),
        ([{"format": "swiss"}, {"format": "knockout", "cut": 3}], "at least 4 players, and the cut lets 3 through"),
        ([{"format": "rotation", "groups": 3}], "3 groups need at least 12 players"),
        ([{"format": "rotation", "groups": 2}, {"format": "knockout", "cut": 6, "cut_per_group": True}], "smallest"),
        ([{"format": "knockout"}, {"format": "swiss"}], "Put the knockout last"),
        ([{"format": "double_elimination"}], "needs two sides at a table"),
        ([{"format": "swiss", "cut": 4}], "none before it"),
        ([{"format": "swiss", "rounds": 51}], "1 to 50 rounds"),
        ([], "1 to 6 stages"),
    ],
)
def test_an_impossible_format_says_what_to_change_and_changes_nothing(night, plans, message):
    tournament = night.tournament("trix", numbered(10))
    reply = night.api.put(f"/api/tournaments/{tournament.key}/stages/", {"stages": plans})
    assert (reply.status_code, tournament.plans) == (400, [StagePlan()])
    assert message in reply.json()["detail"]


def test_only_stages_that_have_not_begun_can_be_changed(night):
    tournament = seeded(night, 8, StagePlan("swiss", 2))
    played(night, tournament)
    form = {"stages_form": "", "stage1-round_count": 1, "stage2-format": "knockout", "stage2-cut": 4}
    night.pages.post(f"/t/{tournament.key}/format/", {**form, "stage2-advance": 2, "stage2-seeding": "previous"})
    assert tournament.plans == [StagePlan("swiss", 1), FINAL]
    with pytest.raises(Conflict, match="Stage 1 has begun"):
        formats_services.set_stages(tournament=tournament, by=None, stages=[StagePlan("rotation", 1), FINAL])


def test_the_ranking_is_chosen_on_the_format_page(night):
    tournament = seeded(night, 4, StagePlan())
    played(night, tournament)
    form = {"ranking_form": "", "ranking": "places", "tie_break0": "wins"}
    assert (
        "lower place cannot" in night.pages.post(f"/t/{tournament.key}/format/", {**form, "place_points": "1 2"}).text
    )
    night.pages.post(f"/t/{tournament.key}/format/", {**form, "place_points": "7, 3,1"})
    assert [
        row["points"] for row in night.api.get(f"/api/tournaments/{tournament.key}/standings/").json()["results"]
    ] == [7, 3, 1, 0]


@pytest.mark.parametrize(
    "table_sizes",
    [TableSizes.of("planowanie", {}), TableSizes.of("trix", {}), TableSizes.of("trix", {"partners": True})],
)
def test_the_suggested_template_can_be_played_in_the_time(table_sizes):
    for field in [*range(4, 71), 10_000]:
        for time_for in (1, 3, 4, 8):
            suggested, *others = templates_for(field, table_sizes, time_for)
            assert sum(each.rounds for each in outline(suggested.stages, field, table_sizes)) <= time_for
            assert others


def test_a_template_from_the_api_can_be_sent_straight_back(night):
    path = f"/api/tournaments/{night.tournament(names=numbered(22)).key}"
    suggested = night.api.get(f"{path}/templates/?minutes=240").json()["results"][0]
    found = night.api.put(f"{path}/stages/", {"stages": suggested["stages"]}).json()["stages"]
    assert [(each["title"], each["entrants"]) for each in found] == [("Swiss", 22), ("Final table", 4)]


def test_standings_after_an_earlier_round_explain_each_place(night):
    tournament = seeded(night, 6, StagePlan("swiss", 1), FINAL, table_size=6)
    played(night, tournament)
    played(night, tournament, lambda seat: -by_number(seat))
    path = f"/api/tournaments/{tournament.key}/standings/"
    now, then = (night.api.get(path + query).json()["results"] for query in ("", "?after=1"))
    assert [(row["name"], row["reason"]) for row in now[3:]] == [
        ("P01", "on the place at the table"),
        ("P05", "on the stage reached"),
        ("P06", "on points"),
    ]
    assert [(row["name"], row["cut"]) for row in then[3:5]] == [("P04", "in"), ("P05", None)]
    assert (
        night.api.get(f"{path}?after=3").status_code == Client().get(f"/t/{tournament.key}/?stage=3").status_code == 404
    )


def test_editions_and_history_keep_ids_and_cannot_be_changed(night):
    tournament = seeded(night, 4, StagePlan())
    played(night, tournament)
    publishing.publish(tournament=tournament, by=None)
    publishing.reopen(tournament=tournament, by=None)
    attendance.set_status(entrant=entrant(tournament, "P01"), by=None, status="disqualified")
    publishing.publish(tournament=tournament, by=None)
    members_services.change_member(player=entrant(tournament, "P01").player, name="Renamed")
    path = f"/api/tournaments/{tournament.key}/editions"
    assert [night.api.get(f"{path}/{number}/").json()["results"][0]["name"] for number in (1, 2)] == ["Renamed", "P02"]
    assert "Renamed" in Client().get(f"/t/{tournament.key}/editions/1/").text
    assert "P0" not in str([*Edition.objects.values(), *HistoryEntry.objects.values()])
    for model in (Edition, HistoryEntry):
        for change in (model.objects.all().delete, lambda model=model: model.objects.update(number=9)):
            with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
                change()


def test_a_large_bracket_is_shown_in_parts_that_lead_to_every_match(night):
    tournament = seeded(night, 150, StagePlan("double_elimination"), **PAIRS)
    pages, seen = ["?"], set()
    while pages:
        text = Client().get(f"/t/{tournament.key}/bracket/{pages.pop()}").text
        assert 0 < text.count('class="match ') < 200
        seen.update(re.findall(r"<p><span>(.+?)</span>", text))
        pages += re.findall(r'href="(\?match=\d+)"', text)
    assert len(seen) == 2 * 150 - 1


def set_status(tournament, name, status):
    attendance.set_status(entrant=entrant(tournament, name), by=None, status=status)


def replace(tournament, name):
    attendance.replace_qualifier(leaver=entrant(tournament, name), by=None)


def test_with_no_cuts_whoever_is_here_plays_in_every_stage(night):
    later = StagePlan("swiss", 1, seeding="previous")
    tournament = seeded(night, 4, StagePlan("swiss", 1), later, later, table_size=5)
    played(night, tournament)
    withdraw(tournament, "P01")
    played(night, tournament)
    set_status(tournament, "P01", "present")
    entrants_services.enter(tournament=tournament, by=None, names="P05")
    assert played(night, tournament) == [[1, 2, 3, 4, 5]]


def test_a_cut_reaches_further_down_when_too_few_are_left_and_a_replaced_qualifier_stays_out(night):
    tournament = seeded(
        night, 6, StagePlan("swiss", 1), StagePlan("swiss", 2, cut=4, seeding="previous"), FINAL, table_size=6
    )
    played(night, tournament)
    played(night, tournament)
    replace(tournament, "P03")
    set_status(tournament, "P03", "present")
    assert played(night, tournament) == [[1, 2, 4, 5]]
    withdraw(tournament, "P01")
    assert played(night, tournament) == [[2, 4, 5, 6]]


def test_a_cut_takes_all_who_are_left_when_leavers_have_made_it_too_large(night):
    tournament = seeded(night, 4, StagePlan("swiss", 1), FINAL)
    played(night, tournament)
    withdraw(tournament, "P01")
    assert played(night, tournament) == [[2, 3, 4]]


def test_a_place_that_forfeits_left_empty_can_be_given_away(night):
    tournament = seeded(night, 8, StagePlan("knockout", seeding="hand"), game="trix")
    tables = night.start(tournament)
    for seat in tables[0].seats.exclude(player__name="P08"):
        forfeits.forfeit(table=tables[0], number=seat.number, by=None, then="bot")
    finish_tables(tables, by_number)
    ((leaver, next_in_line),) = vacancies(TournamentState.of(tournament).stages[0])
    attendance.replace_qualifier(leaver=tournament.entrants.get(pk=leaver), by=None, entrant=next_in_line)
    assert played(night, tournament) == [[2, 3, 6, 8]]
    assert TournamentState.of(tournament).after(1).stages[0].match_states[-1].entrants.count(None) == 1


def test_a_beaten_semi_finalist_can_be_called_up_from_the_third_place_game(night):
    tournament = seeded(night, 4, StagePlan("knockout", seeding="hand", third_place=True), **PAIRS)
    played(night, tournament)
    replace(tournament, "P01")
    assert played(night, tournament) == [[2, 4]]
    assert list(ranks_of(tournament)) == ["P02 / Q02", "P04 / Q04", "P03 / Q03", "P01 / Q01"]


def test_a_knockout_game_is_not_decided_without_a_card_played(night):
    tournament = seeded(night, 4, StagePlan("knockout", seeding="hand"))
    (table,) = night.start(tournament)
    with pytest.raises(Conflict, match="nothing would decide who goes on"):
        forfeits.forfeit(table=table, number=0, by=None, then="end")


def test_a_finalist_who_has_gone_home_is_not_level_with_those_who_stayed(night):
    tournament = seeded(night, 8, StagePlan("knockout", seeding="hand"))
    played(night, tournament)
    withdraw(tournament, "P01")
    assert [ranks_of(tournament)[name] for name in numbered(4)] == [4, 1, 1, 1]


def test_a_bracket_drawn_by_lot_keeps_people_apart(night):
    tournament = seeded(night, 8, StagePlan("knockout"))
    seating_constraints.keep_apart(entrant=entrant(tournament, "P01"), by=None, others=[entrant(tournament, "P02").pk])
    assert [previews.draw_round(tournament=tournament).plan.unmet["together"] for _ in range(12)] == [[]] * 12


def test_turns_at_sitting_out_carry_over_between_stages(night):
    tournament = seeded(night, 5, StagePlan("swiss", 2), StagePlan("swiss", 3, seeding="previous"), game="trix")
    for _ in range(5):
        played(night, tournament)
    assert [each.sit_outs.count() for each in tournament.entrants.all()] == [1] * 5


def test_the_preview_says_when_a_group_has_become_too_small_to_play(night):
    tournament = seeded(night, 8, StagePlan("rotation", 2, groups=2), game="trix")
    played(night, tournament)
    withdraw(tournament, "P01")
    previews.draw_round(tournament=tournament)
    assert "too few are left in the group" in night.pages.get(f"/t/{tournament.key}/desk/").text
