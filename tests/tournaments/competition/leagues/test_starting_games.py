"""Who may start a league game and when, and that nobody alone can give others a result."""

from datetime import UTC, datetime, timedelta

import pytest
from rest_framework.test import APIClient

from tests.club import correct, game_of, latest_history, play_moves, takes_all
from tests.tournaments.competition.leagues.league import DAY, FINAL, SmallLeague
from tournaments.common import limits
from tournaments.competition.rounds import autopilot
from tournaments.models import Heartbeat, MoveClock, Rating, Table
from tournaments.ratings.job import update_ratings


def rated(night):
    update_ratings(night.club.pk, "planowanie")
    return Rating.objects.count()


def set_time(monkeypatch, *moment):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(*moment, tzinfo=UTC))


@pytest.mark.parametrize(
    ("stages", "fault"),
    [
        ([{"format": "league", "duplicate": True}], "give the cards away"),
        ([{"format": "league", "groups": 2}], "no groups"),
        ([{"format": "league", "starts": "2030-03-02", "ends": "2030-03-01"}], "last day is before its first"),
        ([{"format": "swiss"}, {"format": "league"}], "must be the first stage"),
        ([{"format": "swiss", "min_games": 3}], "Only a league"),
        ([{"format": "league", "best": 0}], "greater than or equal to 1"),
    ],
)
def test_an_impossible_league_is_refused(night, stages, fault):
    reply = night.api.post("/api/tournaments/", {"club": "cafe", "name": "Office", "game": "trix", "stages": stages})
    assert (reply.status_code, night.club.tournaments.count()) == (400, 0)
    assert fault in reply.text


def test_a_bad_table_is_refused_and_nothing_is_stored(night, monkeypatch):
    league = SmallLeague(night, 8)
    league.api.patch(league.path + f"entrants/{league.entrant(8).pk}/", {"status": "withdrawn"})
    assert "P01 cannot have two seats" in league.ask(1, 2, 1).text
    assert "P08 cannot play: withdrawn" in league.ask(1, 8).text
    assert "A game needs 2 to 7 players" in league.ask(1).text
    assert league.api.post(league.path + "tables/", {"entrants": [*league.ids(1), 10**30]}).status_code == 400
    assert league.ask(1, 2, by=3).status_code == 403
    assert APIClient().post(league.path + "tables/", {"entrants": league.ids(1, 2)}).status_code == 401
    assert not (league.tournament.rounds.exists() or Table.objects.exists())
    league.start(1, 2, by=2)
    assert latest_history(league.tournament) == "P02 began play at league game 1"
    reply = league.ask(3, 1)
    assert (reply.status_code, reply.json()["code"]) == (409, "already_playing")
    monkeypatch.setattr(limits, "LEAGUE_GAMES", 1)
    assert "limit of games" in league.ask(3, 4).text
    assert Table.objects.count() == 1


def test_the_dates_are_the_clubs_days_and_can_change_while_it_runs(night, monkeypatch):
    night.club.time_zone = "Asia/Amman"
    night.club.save()
    league = SmallLeague(night, starts=DAY, ends=DAY)
    set_time(monkeypatch, 2030, 3, 9, 20, 59)
    assert league.ask(1, 2).json()["detail"] == "The league’s first day is 10 Mar 2030."
    set_time(monkeypatch, 2030, 3, 9, 21, 0)
    table = league.start(1, 2)
    set_time(monkeypatch, 2030, 3, 10, 21, 0)
    assert league.ask(3, 4).json()["code"] == "outside_dates"
    assert league.at(table, "result", {"totals": [0, -1]}).status_code == 201
    stages = [{"format": "league", "starts": "2030-03-10", "ends": "2030-03-11", "min_games": 2}]
    assert league.api.put(league.path + "stages/", {"stages": stages}).status_code == 200
    league.start(3, 4)
    assert league.api.put(league.path + "stages/", {"stages": [{"format": "swiss"}]}).status_code == 409
    copy = league.api.post(league.path + "copy/", {}).json()["key"]
    plan = league.api.get(f"/api/tournaments/{copy}/stages/").json()["stages"][0]["plan"]
    assert (plan["min_games"], plan["starts"], plan["ends"]) == (2, None, None)


def test_a_result_counts_only_once_someone_else_confirms_it(night):
    league = SmallLeague(night)
    table = league.play(1, 2, 3, by=1)
    assert league.answer(table, by=1).status_code == 403
    assert (league.standings(), rated(night)) == ([], 0)
    assert night.api.get(f"/api/players/{league.entrant(2).player_id}/games/?pool=planowanie").json()["count"] == 0
    disputed = league.play(2, 3, by=3)
    league.answer(disputed, by=2, agree=False)
    league.answer(table, by=3)
    assert (league.standings(), rated(night)) == ([(1, 1, 1), (2, 0.5, 1), (3, 0, 1)], 3)
    assert league.at(table, "cancel", by=3).json()["code"] == "game_over"
    assert league.at(table, "cancel").status_code == 200
    assert (league.standings(), rated(night)) == ([], 0)


def test_a_sheet_that_only_an_organizer_wrote_needs_no_confirming(night):
    league = SmallLeague(night, max_hand=1)
    table = league.start(1, 2)
    for deal in range(1, game_of(table).deal_count + 1):
        assert league.at(table, "scorepad", {"deal": deal, "tally": takes_all(0, 1, 2)}).status_code == 201
    assert league.standings() == [(1, 1, 1), (2, 0, 1)]


def test_anyone_at_a_game_started_by_mistake_cancels_it(night):
    league = SmallLeague(night)
    only = league.start(1, 2, by=1)
    assert league.at(only, "cancel", by=3).status_code == 403
    assert [league.at(only, "cancel", by=2).status_code for _ in range(2)] == [200, 200]
    assert not league.tournament.rounds.exists()
    league.play(3, 4)
    table = league.start(1, 2, by=1)
    league.at(table, "cancel", by=2)
    assert latest_history(league.tournament) == "P02 cancelled play at league game 2"
    assert league.at(table, "result", {"totals": [0, -1]}, by=1).status_code == 409
    assert league.api.get(league.path + "tables/").json()["count"] == 1
    assert league.api.delete(league.path + f"entrants/{league.entrant(1).pk}/").status_code == 204
    assert league.api.delete(league.path + f"entrants/{league.entrant(3).pk}/").status_code == 409
    league.start(2, 5)


def test_stopping_a_sheet_frees_its_players_and_leaves_the_result_to_the_organizer(night):
    league = SmallLeague(night, max_hand=2)
    table = league.start(1, 2, by=1)
    assert league.at(table, "scorepad", {"deal": 1, "tally": takes_all(0, 2, 2)}, by=1).status_code == 201
    assert league.at(table, "cancel", by=2).json()["verdict"] == "disputed"
    assert (league.standings(), rated(night)) == ([], 0)
    assert "League game 1 is disputed" in night.pages.get(league.page + "desk/").text
    league.start(2, 3, by=2)
    assert correct(night, table, "resume").json()["code"] == "already_playing"
    league.answer(table, by=None)
    assert (league.standings(), rated(night)) == ([(1, 1, 1), (2, 0, 1)], 2)


def test_the_clock_of_a_players_game_waits_until_everyone_has_moved(night):
    league = SmallLeague(night, settings={"move_seconds": 5})
    phones = [league.phone(number) for number in (1, 2, 3)]
    table = league.start(1, 2, 3, by=1, real_cards=False)
    play_moves(table, phones, 2)
    assert not MoveClock.objects.exists()
    play_moves(table, phones, 1)
    assert MoveClock.objects.get(table=table).deadline
    assert league.at(table, "cancel", by=2).json()["code"] == "under_way"
    assert MoveClock.objects.get(table=league.start(4, 5, real_cards=False)).deadline


def test_a_latecomer_registers_and_plays(night):
    league = SmallLeague(night, 4)
    league.play(1, 2, 3, 4)
    link = league.api.put(league.path + "registration/", {"open": True}).json()["link"]
    assert APIClient().post("/api/registrations/", {"link": link, "name": "P09"}).status_code == 201
    league.play(9, 1)
    assert league.standings()[0] == (9, 1, 1)


def test_a_league_that_runs_by_itself_stays_open_until_its_last_day(night, monkeypatch):
    league = SmallLeague(night, 5, FINAL, ends=DAY, settings={"break_seconds": 0})
    league.play(1, 2, 3, 4, 5)
    monkeypatch.setattr(Heartbeat, "uptime_since", lambda self, since: timedelta(days=1).total_seconds())
    for day, rounds in ((10, 1), (11, 2)):
        set_time(monkeypatch, 2030, 3, day, 12)
        autopilot.take_step(tournament=league.tournament, heartbeat=Heartbeat())
        assert league.tournament.rounds.started().count() == rounds


def test_a_registrant_does_not_become_a_member_by_playing(night):
    league = SmallLeague(night, 3, FINAL)
    link = league.api.put(league.path + "registration/", {"open": True}).json()["link"]
    assert APIClient().post("/api/registrations/", {"link": link, "name": "P09"}).status_code == 201
    stranger, club = league.phone(9), f"/api/clubs/{league.tournament.club.slug}/"
    table = league.play(9, 1, 2, 3, by=9)
    assert league.answer(table, by=1).status_code == 200
    assert stranger.api.get(club).status_code == 404
    for page in ("/", league.page, league.page + "league/"):
        assert stranger.pages.get(page).status_code == 200
    league.begin_final()
    assert stranger.api.get(club).status_code == 200
