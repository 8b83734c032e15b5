"""A league's standings, its cut, and what follows from them."""

import csv
import io
import json
from dataclasses import replace

from tests.club import correct, names_at
from tests.tournaments.competition.leagues.league import FINAL, SmallLeague
from tournaments.competition.results import recent
from tournaments.competition.standings.league import rank_league
from tournaments.competition.standings.points import Scoring, TableResult
from tournaments.tables.play import services as play_services


def test_the_mean_ranks_across_table_sizes_and_those_short_of_the_minimum_come_last(night):
    league = SmallLeague(night, min_games=2)
    league.play(5, 1, 2, 3)
    league.play(1, 3, 2)
    league.play(2, 4)
    assert league.standings() == [(1, 0.833, 2), (2, 0.444, 3), (3, 0.25, 2), (5, 1, 1), (4, 0, 1)]
    assert [row["reason"] for row in league.rows()][3:] == [
        "on the minimum of games",
        "on points",
        "on having a result at all",
    ]
    page = night.pages.get(league.page).text
    assert "needs 1 more game" in page
    assert "League game 3" in page


def test_only_the_best_games_count_and_the_export_gives_each_games_points(night):
    league = SmallLeague(night, best=2)
    for order in ((1, 2, 3), (2, 3, 1), (3, 1, 2), (4, 5)):
        league.play(*order)
    first = next(row for row in league.rows() if row["name"] == "P01")
    assert (first["points"], first["games"]) == (0.75, 3)
    assert [(each["points"], each["counts"]) for each in first["rounds"]] == [(1, True), (0, False), (0.5, True)]
    assert league.standings()[0] == (4, 1, 1)
    rows = csv.DictReader(io.StringIO(league.api.get(league.path + "results.csv").content.decode("utf-8-sig")))
    assert [(row["table"], float(row["points"])) for row in rows if row["name"] == "P01"] == [
        ("1", 1),
        ("2", 0),
        ("3", 0.5),
    ]


def test_a_forfeit_lowers_the_mean_and_is_no_game_towards_the_minimum():
    games = {1: TableResult([1, 2], [9, 0]), 2: TableResult([1, 2], [9, 0], forfeited=[1])}
    rows = rank_league([1, 2], games, Scoring(), min_games=2)
    assert [(row.entrant, float(row.points), row.short) for row in rows] == [(2, 0.5, 0), (1, 0.5, 1)]


def test_ranking_by_score_takes_the_mean_score():
    games = {1: TableResult([1, 2], [30, 10]), 2: TableResult([1, 3], [-10, 12])}
    assert [(row.entrant, row.points) for row in rank_league([1, 2, 3], games, Scoring("score", tie_breaks=()))] == [
        (3, 12),
        (1, 10),
        (2, 10),
    ]


def test_the_cut_takes_those_with_the_minimum_first_and_the_season_counts_the_places(night):
    league = SmallLeague(night, 7, FINAL, min_games=2)
    league.play(6, 1, 2, 3)
    league.play(1, 2, 4, 5)
    league.play(3, 4, 5)
    league.api.patch(league.path + f"entrants/{league.entrant(2).pk}/", {"status": "withdrawn"})
    final = league.begin_final()
    assert sorted(names_at(final)) == ["P01", "P03", "P04", "P05"]
    assert league.ask(2, 6).json()["code"] == "league_closed"
    league.at(final, "result", {"totals": [-3 + int(name[1:]) // 2 - (name == "P04") * 9 for name in names_at(final)]})
    assert league.api.post(league.path + "publish/").status_code in (200, 201)
    assert [row["name"] for row in league.rows()] == ["P05", "P03", "P01", "P04", "P02", "P06", "P07"]
    body = {"name": "Spring", "tournaments": [league.tournament.key], "place_points": [9, 5], "other_points": 1}
    season = night.api.post("/api/clubs/cafe/seasons/", body).json()["id"]
    table = night.api.get(f"/api/clubs/cafe/seasons/{season}/table/").json()["results"]
    assert [(row["name"], row["points"]) for row in table[:3]] == [("P05", 9), ("P03", 5), ("P01", 1)]
    assert len(table) == 6


def test_the_cut_waits_for_every_result_and_a_new_game_drops_its_preview(night):
    league = SmallLeague(night, 6, FINAL)
    assert "no rounds" in league.api.post(league.path + "rounds/").json()["detail"]
    table = league.play(1, 2, 3, 4, by=1)
    assert league.api.post(league.path + "rounds/").json()["code"] == "unconfirmed"
    assert league.api.post(league.path + "publish/").json()["code"] == "unconfirmed"
    league.answer(table, by=2)
    assert league.api.post(league.path + "rounds/").status_code == 201
    league.start(5, 6)
    assert league.api.post(league.path + "rounds/2/start/").status_code == 409


def test_a_correction_after_the_cut_says_who_should_have_gone_through(night):
    league = SmallLeague(night, 5, FINAL)
    table = league.play(1, 2, 3, 4, 5)
    league.begin_final()
    assert correct(night, table, "penalty", seat=0, points=50).status_code == 201
    (conflict,) = league.api.get(league.path + "doubts/").json()["results"]
    assert (conflict["missed"], conflict["lucky"]) == (["P05"], ["P01"])
    assert league.at(table, "cancel").json()["code"] == "league_closed"


def test_a_wrong_name_is_corrected_without_touching_other_games(night):
    league = SmallLeague(night)
    earlier, table = league.play(3, 4), league.play(1, 2)
    assert correct(night, table, "reseat", seat=0, player=league.entrant(3).player_id).status_code == 201
    assert (names_at(earlier), names_at(table)) == (["P03", "P04"], ["P03", "P02"])
    assert league.standings()[0] == (3, 1, 2)


def test_a_large_leagues_kept_standings_follow_results_corrections_and_names(night, monkeypatch):
    monkeypatch.setattr(recent, "MANY_GAMES", 0)
    league = SmallLeague(night)
    table, running = league.play(1, 2), league.start(3, 4, real_cards=False)
    assert recent.recent_state(league.tournament) is recent.recent_state(league.tournament)
    correct(night, table, "penalty", seat=0, points=50)
    assert league.standings() == [(2, 1, 1), (1, 0, 1)]
    play_services.play_out(table=running)
    assert len(league.standings()) == 4
    night.api.patch(f"/api/players/{league.entrant(6).player_id}/", {"name": "Zofia"})
    assert league.rows()[-1]["name"] == "Zofia"


def test_a_knockout_with_fixtures_can_follow_and_closes_the_league(night):
    league = SmallLeague(night, 5, replace(FINAL, fixtures=True), pairs=True)
    assert league.api.post(league.path + "fixtures/").status_code == 409
    league.play(1, 2, totals=[-40, 40])
    running = league.start(3, 4)
    assert league.api.post(league.path + "fixtures/").status_code == 409
    league.at(running, "result", {"totals": [40, -40]})
    assert league.api.post(league.path + "fixtures/").status_code == 201
    first = league.api.get(league.path + "fixtures/").json()["results"][:2]
    assert {entrant for each in first for entrant in each["entrants"]} == {*league.ids(1, 2, 3, 4)}
    assert league.ask(1, 5).json()["code"] == "league_closed"
    assert league.api.post(league.path + f"fixtures/{first[0]['id']}/start/").status_code == 201


def test_pairs_play_two_at_a_table(night):
    league = SmallLeague(night, 3, pairs=True)
    assert league.ask(1, 2, 3).json()["detail"].endswith("A game needs 2 pairs.")
    table = league.play(1, 2, totals=[-40, 40])
    assert [seat.name for seat in table.seats.all()] == ["P01", "P02", "Q01", "Q02"]
    assert league.standings() == [(2, 1, 1), (1, 0, 1)]


def test_the_results_file_marks_the_games_that_were_dropped(night):
    league = SmallLeague(night, 4, best=1)
    league.play(1, 2, 3, 4)
    league.play(4, 3, 2, 1)
    rows = json.loads(night.api.get(f"{league.path}results.json").getvalue())
    assert [(row["table"], row["name"]) for row in rows if row["dropped"]] == [
        (1, "P03"),
        (1, "P04"),
        (2, "P02"),
        (2, "P01"),
    ]
