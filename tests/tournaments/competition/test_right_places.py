"""Cases in which two features meet, and a place once came out wrong."""

import json

import pytest

from tests.club import Phone, correct, enter, entrant, finish_deal, game_of, names_at, numbered
from tests.spreadsheets import content
from tournaments.competition.corrections import forfeits
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.entrants import attendance
from tournaments.competition.results import publishing
from tournaments.competition.rounds import services as rounds_services
from tournaments.maintenance.merging import merge
from tournaments.models import Entrant
from tournaments.tables.play import bots
from tournaments.tables.play import services as play_services

BY_SCORE = {"ranking": "score", "real_cards": True}
SWISS_AND_FINAL = [StagePlan("swiss", 1), StagePlan("knockout", cut=4, seeding="previous")]


def standings(night, tournament, query=""):
    found = night.api.get(f"/api/tournaments/{tournament.key}/standings/{query}").json()["results"]
    return {row["name"]: row for row in found}


def download(night, tournament, name):
    return json.loads(content(night.api.get(f"/api/tournaments/{tournament.key}/{name}.json")))


def score(night, table, *totals):
    assert correct(night, table, "totals", totals=totals).status_code == 201
    return names_at(table)


def set_status(night, tournament, name, status):
    attendance.set_status(entrant=entrant(tournament, name), by=night.account, status=status)


def knockout_with_a_replacement(night):
    """The first table's winner has gone home, and its third has their place. Gives its names by place."""
    tournament = night.tournament(names=numbered(8), settings={"stages": [StagePlan("knockout")], "real_cards": True})
    first, second = night.start(tournament)
    names, others = score(night, first, 40, 30, 20, 10), score(night, second, 40, 30, 20, 10)
    attendance.replace_qualifier(leaver=entrant(tournament, names[0]), by=night.account)
    return tournament, first, names, others[:2]


def test_a_replacement_who_then_qualifies_on_merit_has_one_seat(night):
    tournament, table, names, others = knockout_with_a_replacement(night)
    correct(night, table, "penalty", seat=1, points=15)
    assert (
        names[0] in night.pages.get(f"/t/{tournament.key}/desk/").text.partition("Lately")[0].rpartition("Table 1")[0]
    )
    attendance.replace_qualifier(leaver=entrant(tournament, names[0]), by=night.account)
    (final,) = night.start(tournament)
    assert sorted(seat.name for seat in final.seats.all()) == sorted([names[1], names[2], *others])


@pytest.mark.parametrize("points", [15, 25, 35])
def test_a_replacement_never_takes_the_place_of_someone_who_stayed(night, points):
    tournament, table, names, others = knockout_with_a_replacement(night)
    correct(night, table, "penalty", seat=0, points=points)
    (final,) = night.start(tournament)
    assert sorted(seat.name for seat in final.seats.all()) == sorted([names[1], names[2], *others])


def test_one_deal_of_trix_is_not_multiplied(night):
    tournament = night.tournament("trix", numbered(8), settings=BY_SCORE)
    whole, short = night.start(tournament)
    winner = score(night, whole, 200, 50, -100, -150)[0]
    enter(night.api, short, 1, {"contract": "trix", "out": [0, 1, 2, 3], "first": 0})
    play_services.end_table(table=short, by=night.account)
    rows = standings(night, tournament)
    assert [rows[name]["points"] for name in names_at(short)] == [75, 25, -25, -75]
    assert (rows[winner]["rank"], rows[winner]["points"]) == (1, 200)


def test_a_short_game_of_trix_is_level_with_a_whole_one_at_other_penalties(night):
    tournament = night.tournament("trix", numbered(8), settings=BY_SCORE, kingdoms=1, diamond_penalty=15)
    whole, short = night.start(tournament)
    score(night, whole, 0, 0, 0, -65)
    enter(night.api, short, 1, {"contract": "trix", "out": [0, 1, 2, 3], "first": 0})
    play_services.end_table(table=short, by=night.account)
    rows = standings(night, tournament)
    assert [sum(rows[name]["points"] for name in names_at(table)) for table in (whole, short)] == [-65, -65]


def test_going_home_does_not_pay(night):
    tournament = night.tournament("trix", numbered(5), settings=BY_SCORE)
    (table,) = night.start(tournament)
    leaver = score(night, table, 100, 0, 0, -100)[0]
    set_status(night, tournament, leaver, "withdrawn")
    score(night, night.start(tournament)[0], 200, 100, 0, -300)
    assert standings(night, tournament)[leaver]["points"] == 100 - 300
    missed = [row for row in download(night, tournament, "results") if row["note"] == "missed"]
    assert [(row["round"], row["name"], row["points"]) for row in missed] == [(2, leaver, -300)]


@pytest.mark.parametrize(("ranking", "points"), [("score", -50), ("table_points", 0)])
def test_a_penalty_outlives_a_forfeit_before_any_deal(night, ranking, points):
    tournament = night.tournament(settings={"ranking": ranking})
    (table,) = night.start(tournament)
    correct(night, table, "penalty", seat=0, points=50)
    correct(night, table, "penalty", seat=1, points=20)
    forfeits.forfeit(table=table, number=0, by=night.account, then="end")
    rows, (leaver, stayer, *_) = standings(night, tournament), names_at(table)
    assert (rows[leaver]["score"], rows[leaver]["points"], rows[stayer]["score"]) == (-50, points, -20)
    assert ranking != "score" or rows[stayer]["points"] == -20


def test_a_round_with_a_penalty_is_not_withdrawn_and_its_entries_stay_public(night):
    tournament = night.tournament()
    (table,) = night.start(tournament)
    correct(night, table, "penalty", seat=2, points=50)
    refusal = night.api.delete(f"/api/tournaments/{tournament.key}/rounds/1/")
    assert (refusal.status_code, refusal.json()["code"]) == (409, "penalty_stands")
    assert names_at(table)[2] in refusal.json()["detail"]
    correct(night, table, "penalty", seat=2, points=-50)
    rounds_services.withdraw_round(tournament=tournament, number=1, by=night.account)
    assert night.api.get(f"/api/tournaments/{tournament.key}/corrections/").json()["count"] == 2
    assert "This round was withdrawn" in night.pages.get(f"/t/{tournament.key}/corrections/").text


@pytest.mark.parametrize(("included", "first"), [(True, 150), (False, 200)])
def test_totals_from_paper_ask_about_an_earlier_penalty(night, included, first):
    (table,) = night.start(night.tournament("trix", settings=BY_SCORE))
    correct(night, table, "penalty", seat=0, points=50)
    totals = [first, 50, -100, -150]
    assert correct(night, table, "totals", totals=totals).json()["code"] == "penalties_unclear"
    assert "Do these totals already include it?" in night.pages.get(f"/g/{table.key}/result/").text
    assert correct(night, table, "totals", totals=totals, penalties_included=included).status_code == 201
    assert game_of(table).totals == [150, 50, -100, -150]


def test_someone_who_never_moves_forfeits_and_is_not_rated(night):
    table, phones = night.table(max_hand=1)
    bots.set_bot(table=table, number=2, visitor=night.visitor, bot=True)
    while (game := game_of(table)).turn is not None:
        bots.bot_move(table=table, seq=game.seq) if game.turn == 2 else phones[game.turn].move(table)
    assert game.forfeited == [2]
    row = standings(night, table.tournament)[names_at(table)[2]]
    assert (row["rank"], row["points"], row["games"]) == (4, 0, 0)
    assert "made no move" in night.pages.get(f"/t/{table.tournament.key}/desk/").text


@pytest.mark.parametrize("merged", [False, True])
def test_a_game_that_is_taken_up_again_gives_a_latecomer_their_chance(night, merged):
    table, phones = night.table(max_hand=2)
    bots.set_bot(table=table, number=2, visitor=night.visitor, bot=True)
    while not (game := game_of(table)).deals_finished:
        bots.bot_move(table=table, seq=game.seq) if game.turn == 2 else phones[game.turn].move(table)
    forfeits.forfeit(table=table, number=0, by=night.account, then="end")
    assert sorted(game_of(table).forfeited) == [0, 2]
    if merged:
        merge(player=table.seats.get(number=2).player, into=night.club.players.create(name="Zed", name_key="zed"))
    assert correct(night, table, "resume").status_code == 201
    assert game_of(table).forfeited == [0]
    play_services.end_table(table=table, by=None)
    assert sorted(game_of(table).forfeited) == [0, 2]


def test_someone_whom_the_bot_relieved_after_a_move_keeps_their_game(night):
    table, phones = night.table(max_hand=2)
    finish_deal(table, phones)
    for seat in range(4):
        bots.set_bot(table=table, number=seat, visitor=night.visitor, bot=True)
    bots.bot_move(table=table, seq=game_of(table).seq)
    assert (bool(game_of(table).finished_at), game_of(table).forfeited) == (True, [])


def test_those_who_cancelled_or_only_waited_are_not_in_the_standings(night):
    tournament = night.tournament(names=numbered(6), round_count=1, max_hand=1)
    attendance.cancel(entrant=entrant(tournament, "P05"))
    set_status(night, tournament, "P06", Entrant.Status.WAITING)
    night.play_round(tournament)
    set_status(night, tournament, "P06", "withdrawn")
    set_status(night, tournament, "P01", "withdrawn")
    assert sorted(standings(night, tournament)) == numbered(4)
    assert len(publishing.publish(tournament=tournament, by=None).rows) == 4


def test_earlier_standings_stay_as_they_were_whoever_leaves_later(night):
    stages = [StagePlan("swiss", 2), StagePlan("knockout", cut=8, seeding="previous")]
    tournament = night.tournament(names=numbered(12), settings={"stages": stages, **BY_SCORE})
    for _ in range(3):
        for number, table in enumerate(night.start(tournament)):
            finished = score(night, table, *(10 * seat + number for seat in (4, 3, 2, 1)))
    before = [standings(night, tournament, f"?after={number}") for number in (1, 2)]
    assert sum(row["cut"] == "in" for row in before[1].values()) == 8
    set_status(night, tournament, finished[3], "withdrawn")
    set_status(night, tournament, finished[2], "disqualified")
    assert [standings(night, tournament, f"?after={number}") for number in (1, 2)] == before
    page = night.pages.get(f"/t/{tournament.key}/?after=2").text
    assert f"/t/{tournament.key}/print/standings/?after=2" in page
    assert "Standings after round 2" in night.pages.get(f"/t/{tournament.key}/print/standings/?after=2").text


@pytest.mark.parametrize("typed", ["4, 2, 1, -1", "4 2 1 −1", "4,2,1,- 1", "-1", "4-2-1--1"])
def test_a_negative_place_is_refused_for_that_reason(night, typed):
    tournament, reason = night.tournament(), "A place cannot be worth less than 0"
    form = {"ranking_form": "", "ranking": "places", "place_points": typed}
    assert reason in night.pages.post(f"/t/{tournament.key}/format/", form).text
    season = {"name": "Winter", "place_points": typed, "other_points": 0}
    assert reason in night.pages.post(f"/c/{night.club.slug}/seasons/new/", season).text
    changes = {"ranking": "places", "place_points": [4, 2, 1, -1]}
    assert reason in night.api.patch(f"/api/tournaments/{tournament.key}/", changes).json()["detail"]


@pytest.mark.parametrize("typed", ["4-2-1-0", "4 - 2 - 1 - 0", "4, 2, 1, 0."])
def test_dashes_may_still_part_the_places(night, typed):
    tournament = night.tournament()
    night.pages.post(f"/t/{tournament.key}/format/", {"ranking_form": "", "ranking": "places", "place_points": typed})
    tournament.refresh_from_db()
    assert tournament.place_points == [4, 2, 1, 0]


def test_a_leavers_deals_stay_theirs_on_the_sheet_and_in_the_replay(night):
    table, phones = night.table(max_hand=2)
    leaver = names_at(table)[1]
    finish_deal(table, phones)
    forfeits.forfeit(table=table, number=1, by=night.account, then="substitute", substitute="Nadim")
    play_services.play_out(table=table)
    rows = download(night, table.tournament, "sheets")
    assert [row["name"] for row in rows if row["seat"] == 2] == [leaver, "Nadim"]
    replays = (night.pages.get(f"/g/{table.key}/replay/{deal}/0/").text for deal in (1, 2))
    assert ["Nadim" in each for each in replays] == [False, True]


def test_partners_are_shown_their_sides_score(night):
    tournament = night.tournament("trix", numbered(2, pairs=True), settings={"real_cards": True}, partners=True)
    (table,) = night.start(tournament)
    enter(night.api, table, 1, {"contract": "trix", "out": [0, 1, 2, 3], "first": 0})
    play_services.end_table(table=table, by=night.account)
    assert "your score <b>300</b> after" in Phone(table.seats.get(number=2).player).pages.get("/").text
    foot = night.pages.get(f"/g/{table.key}/sheet/").text.partition("<tfoot>")[2]
    assert ">300<" in foot


def test_a_knockouts_rows_have_the_last_matchs_score_in_place_of_points(night):
    tournament = night.tournament(names=numbered(8), settings={"stages": SWISS_AND_FINAL, "real_cards": True})
    for table in night.start(tournament):
        score(night, table, 40, 30, 20, 10)
    score(night, night.start(tournament)[0], 7, 5, 3, 1)
    publishing.publish(tournament=tournament, by=None)
    edition = night.api.get(f"/api/tournaments/{tournament.key}/editions/1/").json()["results"]
    for rows in (edition, download(night, tournament, "standings")["standings"]):
        assert [(row["points"], row["match_score"]) for row in rows[:5]] == [
            *((None, each) for each in (7, 5, 3, 1)),
            (pytest.approx(1 / 3), None),
        ]
    assert "<b>7</b>" in night.pages.get(f"/t/{tournament.key}/editions/1/").text


def test_duplicate_speaks_of_percentages_and_takes_no_other_ranking(night):
    tournament = night.tournament(names=numbered(8), settings={"stages": [StagePlan(duplicate=True)]})
    for path in ("", "format/", "rules/"):
        page = night.pages.get(f"/t/{tournament.key}/{path}").text
        assert "your percentage" in page
        assert "up to one point" not in page
        assert 'name="ranking"' not in page
    refusal = night.api.patch(f"/api/tournaments/{tournament.key}/", {"ranking": "score"})
    assert (refusal.status_code, "percentages" in refusal.json()["detail"]) == (400, True)


def test_a_tournament_ranked_by_score_is_not_quietly_made_duplicate(night):
    tournament = night.tournament(names=numbered(8), settings={"ranking": "score"})
    path, duplicate = f"/api/tournaments/{tournament.key}/stages/", {"format": "swiss", "duplicate": True}
    refusal = night.api.put(path, {"stages": [duplicate]})
    assert (refusal.status_code, "percentages" in refusal.json().get("detail", "")) == (400, True)
    assert night.api.put(path, {"stages": [duplicate, {"format": "swiss", "cut": 4}]}).status_code == 200


def test_what_was_scored_for_leavers_neither_orders_them_in_a_final_nor_is_shown_as_theirs(night):
    tournament = night.tournament(names=numbered(4), settings={"stages": [StagePlan("knockout")], "real_cards": True})
    (table,) = night.start(tournament)
    for seat in (0, 1):
        forfeits.forfeit(table=table, number=seat, by=night.account, then="without")
    orders = []
    for totals in ((40, 30, 20, 10), (30, 40, 20, 10)):
        names, rows = score(night, table, *totals), standings(night, tournament)
        orders.append(list(rows))
        assert [rows[name]["match_score"] for name in names] == [None, None, 20, 10]
    assert orders[0] == orders[1]
