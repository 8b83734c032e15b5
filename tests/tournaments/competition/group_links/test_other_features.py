"""Group links with substitutes, registrants, merging, erasure, hands in play, leagues and fixtures."""

import pytest
from django.test import Client

from tests.club import NAMES, Phone, entrant, play_moves
from tests.registering import open_registration, register
from tests.tournaments.competition.group_links.door import Door, who
from tournaments.clubs import access
from tournaments.clubs.members.services import find_or_add
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import SignInRequest


def test_the_list_follows_substitutes_and_withdrawals(night):
    door = Door(night, tournament := night.tournament())
    phones, seen = [door.pick("Ala"), door.pick("Omar")], door.waiting()
    root = f"/api/tournaments/{tournament.key}/entrants/"
    night.api.post(f"{root}{entrant(tournament, 'Ala').pk}/substitute/", {"name": "Sam"})
    night.api.patch(f"{root}{entrant(tournament, 'Omar').pk}/", {"status": "withdrawn"})
    assert (door.names(), door.waiting(), door.answer(seen).json()["answered"]) == (["Błażej", "Sam", "ليلى"], [], [])
    assert all("Who are you?" in phone.pages.get(door.path).text for phone in phones)
    sam = door.pick("Sam")
    door.answer()
    assert who(sam) == ["Sam"]


def test_someone_who_finishes_a_leavers_game_gets_to_that_table(night):
    table, _ = night.table(settings={"real_cards": True})
    night.pages.post(f"/g/{table.key}/forfeit/", {"number": 0, "then": "substitute", "substitute": "Sam"})
    door = Door(night, table.tournament)
    sam = door.pick("Sam")
    door.answer()
    assert sam.pages.get(door.path).url == table.get_absolute_url()


def test_a_registrants_partner_gets_in_and_is_still_no_member(night):
    door, club = Door(night, tournament := night.tournament("trix", ["A / B"], partners=True)), Door(night)
    register(open_registration(night, tournament), name="Ruth", partner="Sam")
    assert (door.names(), club.names()) == (["A", "B", "Ruth", "Sam"], ["A", "B"])
    sam = door.pick("Sam")
    door.answer()
    assert (who(sam), access.is_member(door.player("Sam"))) == (["Sam"], False)


def test_a_clubs_link_lets_a_member_in_with_no_tournament(night):
    find_or_add(club=night.club, names=["Ala"])
    door = Door(night)
    ala = door.pick("Ala")
    door.press(door.button("Let 1 person in"))
    assert "Keep score" in ala.pages.get(door.path, follow=True).text
    assert ala.pages.get("/c/cafe/games/").status_code == 200


def test_merging_moves_a_request_to_the_record_that_stays(night):
    night.tournament(names=["Ala K", "Omar"])
    night.tournament(names=["Ala"])
    door = Door(night)
    door.pick("Ala K")
    door.pick("Ala")
    night.api.post(f"/api/players/{door.player('Ala K').pk}/merge/", {"into": door.player("Ala").pk})
    assert (door.names(), door.doubts()) == (["Ala", "Omar"], [("Ala", "contested")] * 2)


def test_erasure_leaves_no_request_and_no_name(night):
    door = Door(night, night.tournament())
    door.pick("Ala")
    door.answer()
    phone, seen = door.pick("Ala"), door.waiting()
    assert night.api.post(f"/api/players/{door.player('Ala').pk}/erase/").status_code < 300
    assert (SignInRequest.objects.count(), door.answer(seen).json()["answered"], who(phone)) == (0, [], [])
    assert door.names() == Door(night).names() == ["Błażej", "Omar", "ليلى"]


def test_a_device_whose_sign_in_was_revoked_is_doubtful(night):
    door = Door(night, night.tournament())
    phone = door.pick("Ala")
    door.answer()
    night.api.delete(f"/api/players/{door.player('Ala').pk}/links/")
    door.pick("Ala", phone)
    assert (who(phone), door.doubts()) == ([], [("Ala", "refused_before")])


def test_a_personal_link_used_meanwhile_ends_the_wait(night):
    door = Door(night, night.tournament())
    phone = door.pick("Ala")
    phone.claim(door.player("Ala"))
    assert (door.waiting(), phone.pages.get(door.path).url) == ([], "/")


def test_being_let_in_shows_no_hand_in_play(night):
    table, phones = night.table()
    play_moves(table, phones, 4)
    door = Door(night, table.tournament)
    phone = door.pick(name := table.seats.first().name)
    door.answer(despite=["signed_in"])
    assert (who(phone), bool(phones[1].sees(table).view.hand), bool(phone.sees(table).view.hand)) == (
        [name],
        True,
        False,
    )


@pytest.mark.parametrize("stage", [StagePlan("league"), StagePlan("rotation", 1, fixtures=True)])
def test_the_desk_of_a_league_or_of_fixtures_lets_people_in(night, stage):
    door = Door(night, tournament := night.tournament(settings={"stages": [stage]}))
    night.api.post(f"/api/tournaments/{tournament.key}/fixtures/")
    ala = door.pick("Ala")
    assert "Let 1 person in" in night.pages.get(f"/t/{tournament.key}/desk/").text
    door.answer()
    assert "Thursday" in ala.pages.get(door.path, follow=True).text


@pytest.mark.parametrize(("close", "undo"), [("publish", "reopen"), ("discard", "restore")])
def test_it_does_not_work_while_its_tournament_is_over_or_discarded(night, close, undo):
    door = Door(night, tournament := night.tournament(names=NAMES[:4], round_count=1, max_hand=1))
    night.play_round(tournament)
    phone, seen = door.pick("Ala"), door.waiting()
    night.api.post(f"/api/tournaments/{tournament.key}/{close}/")
    assert (Client().get(door.path).status_code, door.answer(seen).json()["answered"], who(phone)) == (404, [], [])
    assert "stopped working" in night.pages.get(door.page).text
    night.api.post(f"/api/tournaments/{tournament.key}/{undo}/")
    assert Phone().pages.get(door.path).status_code == 200
