"""A league where it meets clocks, exports and the desk."""

from tests.tournaments.competition.leagues.league import FINAL, SmallLeague
from tournaments.competition.results import recent
from tournaments.models import MoveClock, Tournament


def test_a_game_that_the_bot_once_finished_costs_no_time_in_the_final(night):
    league = SmallLeague(night, 4, FINAL, settings={"move_seconds": 5, "bank_seconds": 60, "real_cards": False})
    table = league.start(1, 2)
    assert night.api.patch(f"/api/tables/{table.key}/seats/0/", {"bot": True}).status_code == 200
    league.at(table, "cancel")
    league.play(1, 2, 3, 4)
    assert MoveClock.objects.get(table=league.begin_final()).banks == [60] * 4


def test_a_result_is_exported_as_a_record_once_it_is_confirmed(night):
    league = SmallLeague(night)
    table = league.play(1, 2, by=1)
    assert league.api.get(league.path + "games.jsonl").getvalue() == b""
    league.answer(table, by=2)
    assert league.api.get(league.path + "games.jsonl").getvalue().count(b"\n") == 1


def test_kept_standings_follow_a_confirmation_that_commits_after_a_later_change(night, monkeypatch):
    monkeypatch.setattr(recent, "MANY_GAMES", 0)
    league = SmallLeague(night)
    table = league.play(1, 2, by=1)
    assert league.standings() == []
    # A confirmation takes no lock on the club, so on PostgreSQL its entry need not be the history's newest.
    known = league.tournament.latest_change()
    monkeypatch.setattr(Tournament, "latest_change", lambda self: known)
    league.answer(table, by=2)
    assert league.standings() == [(1, 1, 1), (2, 0, 1)]


def test_the_desk_offers_to_publish_a_league_that_has_no_final(night):
    league = SmallLeague(night)
    league.play(1, 2)
    assert "Publish final standings" in night.pages.get(league.page + "desk/").text
