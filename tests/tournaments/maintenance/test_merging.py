"""Merging two records that have been in one tournament or game."""

import re

import pytest

from tests.club import NAMES, by_number, entrant, finish_tables, numbered, recompute_ratings
from tests.kitchen import Kitchen, verdict
from tests.tournaments.competition.leagues.league import SmallLeague
from tournaments.common.errors import Conflict
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.rounds import previews
from tournaments.competition.setup.services import set_discarded
from tournaments.maintenance.erasure import erase
from tournaments.models import Rating
from tournaments.tables.kitchen.voiding import set_void


def merge(night, name, into):
    one, other = (night.club.players.get(name=each).pk for each in (name, into))
    reply = night.api.post(f"/api/players/{one}/merge/", {"into": other})
    return reply.json()["detail"] if reply.status_code >= 400 else "merged"


def discard(night, tournament, discarded=True):
    set_discarded(tournament=tournament, by=night.account, discarded=discarded)


@pytest.mark.parametrize("finished", [True, False])
def test_a_trial_in_which_both_played_is_no_obstacle_once_it_is_discarded(night, finished):
    finish_tables(night.start(night.tournament(names=numbered(5)[1:])), by_number)
    trial = night.tournament(names=numbered(4))
    tables = night.start(trial)
    if finished:
        finish_tables(tables, by_number)
    assert "If it was only a trial, discard it first" in merge(night, "P01", "P02")
    discard(night, trial)
    assert merge(night, "P01", "P02") == "merged"
    with pytest.raises(Conflict, match="P02 and P01 both played in it"):
        discard(night, trial, False)
    copy = night.api.post(f"/api/tournaments/{trial.key}/copy/", {"same_entrants": True}).json()
    assert [each.name for each in night.club.tournaments.get(key=copy["key"]).entrants.all()] == numbered(4)[1:]
    recompute_ratings(night.club.pk, "planowanie")
    assert set(Rating.objects.values_list("games", flat=True)) == {1}
    assert night.api.get("/api/clubs/cafe/archive.zip").getvalue()
    erase(player=night.club.players.get(name="P02"), by=night.account)
    assert not {"P01", "P02"} & {each.name for each in trial.entrants.all()}


def test_a_game_left_running_in_a_discarded_trial_is_no_obstacle(night):
    table, phones = night.table(names=numbered(4))
    night.tournament(names=["Ala"])
    assert "is at a table now" in merge(night, "P01", "Ala")
    discard(night, table.tournament)
    assert merge(night, "P01", "Ala") == "merged"
    discard(night, table.tournament, False)
    assert "Ala" in [seat.name for seat in table.seats.all()]
    assert all(phone.sees(table).view for phone in phones)


@pytest.mark.parametrize("names", [("Ala", "P01"), ("P01", "Ala")])
def test_a_discarded_tournament_loses_the_entry_that_never_played_and_can_be_restored(night, names):
    trial = night.tournament(names=numbered(4))
    finish_tables(night.start(trial), by_number)
    entrants_services.enter(tournament=trial, by=night.account, names="Ala")
    previews.draw_round(tournament=trial)
    discard(night, trial)
    assert merge(night, *names) == "merged"
    discard(night, trial, False)
    assert [each.name for each in trial.entrants.all()] == [names[1], *numbered(4)[1:]]
    assert len(night.start(trial)) == 1


def test_partners_in_a_discarded_trial_can_be_merged(night):
    trial = night.tournament("trix", numbered(2, pairs=True), partners=True)
    night.play_round(trial)
    discard(night, trial)
    assert merge(night, "Q01", "P01") == "merged"


def test_the_advice_for_a_published_tournament_can_be_followed(night):
    tournament = night.tournament(names=numbered(4))
    finish_tables(night.start(tournament), by_number)
    entrants_services.enter(tournament=tournament, by=night.account, names="Ala")
    path = f"/api/tournaments/{tournament.key}/"
    assert "where Ala has not played. Remove that entry first" in merge(night, "P01", "Ala")
    night.api.post(f"{path}publish/")
    assert "where Ala never played. Its standings are published: reopen it" in merge(night, "P01", "Ala")
    assert "remove" not in merge(night, "P01", "P02").lower()
    night.api.post(f"{path}reopen/")
    night.api.delete(f"{path}entrants/{entrant(tournament, 'Ala').pk}/")
    night.api.post(f"{path}publish/")
    assert merge(night, "P01", "Ala") == "merged"


def test_a_withdrawn_round_is_no_obstacle_once_the_entry_is_removed(night):
    tournament = night.tournament(names=numbered(4))
    night.start(tournament)
    path = f"/api/tournaments/{tournament.key}/"
    night.api.delete(f"{path}rounds/1/")
    assert "Remove that entry first" in merge(night, "P01", "P02")
    night.api.delete(f"{path}entrants/{entrant(tournament, 'P01').pk}/")
    assert merge(night, "P01", "P02") == "merged"


def test_a_league_entry_is_spare_until_its_first_game(night):
    league = SmallLeague(night)
    league.play(1, 2, 3, 4)
    assert "where P05 has not played" in merge(night, "P01", "P05")
    assert "count as two people" in merge(night, "P01", "P02")


def test_a_voided_club_game_is_no_obstacle_and_then_stays_void(night):
    kitchen = Kitchen(night)
    table = kitchen.finished()
    verdict(kitchen.phones[1].api, table)
    assert "void it first" in merge(night, *NAMES[:2])
    set_void(table=table, visitor=night.visitor, void=True)
    assert merge(night, *NAMES[:2]) == "merged"
    with pytest.raises(Conflict, match="merged into one person"):
        set_void(table=table, visitor=night.visitor, void=False)
    assert kitchen.ratings() == {}
    assert night.pages.get(table.get_absolute_url(), follow=True).status_code == 200


def test_a_members_page_offers_the_records_with_nearly_their_name(night):
    night.tournament(names=["Łukasz", "Lukasz.", "Łukasz Żak"])
    page = night.pages.get(f"/members/{night.club.players.get(name='Łukasz').pk}/").text
    assert re.findall('<button name="other" value="(.*?)"', page) == ["Lukasz."]
