"""Group links with substitutes, registrants, merging, erasure, hands in play, leagues and fixtures."""

import pytest
from django.test import Client

from tests.club import NAMES, Phone, entrant, play_moves
from tests.registering import open_registration, register
from tests.tournaments.competition.group_links.posted_link import PostedLink, who
from tournaments.clubs import access
from tournaments.clubs.members.services import find_or_add
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import SignInRequest


def test_the_list_follows_substitutes_and_withdrawals(night):
    posted = PostedLink(night, tournament := night.tournament())
    phones, seen = [posted.pick("Ala"), posted.pick("Omar")], posted.waiting()
    root = f"/api/tournaments/{tournament.key}/entrants/"
    night.api.post(f"{root}{entrant(tournament, 'Ala').pk}/substitute/", {"name": "Sam"})
    night.api.patch(f"{root}{entrant(tournament, 'Omar').pk}/", {"status": "withdrawn"})
    assert (posted.names(), posted.waiting(), posted.answer(seen).json()["answered"]) == (
        ["Błażej", "Sam", "ليلى"],
        [],
        [],
    )
    assert all("Who are you?" in phone.pages.get(posted.path).text for phone in phones)
    sam = posted.pick("Sam")
    posted.answer()
    assert who(sam) == ["Sam"]


def test_someone_who_finishes_a_leavers_game_gets_to_that_table(night):
    table, _ = night.table(settings={"real_cards": True})
    night.pages.post(f"/g/{table.key}/forfeit/", {"number": 0, "then": "substitute", "substitute": "Sam"})
    posted = PostedLink(night, table.tournament)
    sam = posted.pick("Sam")
    posted.answer()
    assert sam.pages.get(posted.path).url == table.get_absolute_url()


def test_a_registrants_partner_gets_in_and_is_still_no_member(night):
    posted, club = (
        PostedLink(night, tournament := night.tournament("trix", ["A / B"], partners=True)),
        PostedLink(night),
    )
    register(open_registration(night, tournament), name="Ruth", partner="Sam")
    assert (posted.names(), club.names()) == (["A", "B", "Ruth", "Sam"], ["A", "B"])
    sam = posted.pick("Sam")
    posted.answer()
    assert (who(sam), access.is_member(posted.player("Sam"))) == (["Sam"], False)


def test_a_clubs_link_lets_a_member_in_with_no_tournament(night):
    find_or_add(club=night.club, names=["Ala"])
    posted = PostedLink(night)
    ala = posted.pick("Ala")
    posted.press(posted.button("Let 1 person in"))
    assert "Keep score" in ala.pages.get(posted.path, follow=True).text
    assert ala.pages.get("/c/cafe/games/").status_code == 200


def test_merging_moves_a_request_to_the_record_that_stays(night):
    night.tournament(names=["Ala K", "Omar"])
    night.tournament(names=["Ala"])
    posted = PostedLink(night)
    posted.pick("Ala K")
    posted.pick("Ala")
    night.api.post(f"/api/players/{posted.player('Ala K').pk}/merge/", {"into": posted.player("Ala").pk})
    assert (posted.names(), posted.doubts()) == (["Ala", "Omar"], [("Ala", "contested")] * 2)


def test_erasure_leaves_no_request_and_no_name(night):
    posted = PostedLink(night, night.tournament())
    posted.pick("Ala")
    posted.answer()
    phone, seen = posted.pick("Ala"), posted.waiting()
    assert night.api.post(f"/api/players/{posted.player('Ala').pk}/erase/").status_code < 300
    assert (SignInRequest.objects.count(), posted.answer(seen).json()["answered"], who(phone)) == (0, [], [])
    assert posted.names() == PostedLink(night).names() == ["Błażej", "Omar", "ليلى"]


def test_a_device_whose_sign_in_was_revoked_is_doubtful(night):
    posted = PostedLink(night, night.tournament())
    phone = posted.pick("Ala")
    posted.answer()
    night.api.delete(f"/api/players/{posted.player('Ala').pk}/links/")
    posted.pick("Ala", phone)
    assert (who(phone), posted.doubts()) == ([], [("Ala", "refused_before")])


def test_a_personal_link_used_meanwhile_ends_the_wait(night):
    posted = PostedLink(night, night.tournament())
    phone = posted.pick("Ala")
    phone.claim(posted.player("Ala"))
    assert (posted.waiting(), phone.pages.get(posted.path).url) == ([], "/")


def test_being_let_in_shows_no_hand_in_play(night):
    table, phones = night.table()
    play_moves(table, phones, 4)
    posted = PostedLink(night, table.tournament)
    phone = posted.pick(name := table.seats.first().name)
    posted.answer(despite=["signed_in"])
    assert (who(phone), bool(phones[1].sees(table).view.hand), bool(phone.sees(table).view.hand)) == (
        [name],
        True,
        False,
    )


@pytest.mark.parametrize("stage", [StagePlan("league"), StagePlan("rotation", 1, fixtures=True)])
def test_the_desk_of_a_league_or_of_fixtures_lets_people_in(night, stage):
    posted = PostedLink(night, tournament := night.tournament(settings={"stages": [stage]}))
    night.api.post(f"/api/tournaments/{tournament.key}/fixtures/")
    ala = posted.pick("Ala")
    assert "Let 1 person in" in night.pages.get(f"/t/{tournament.key}/desk/").text
    posted.answer()
    assert "Thursday" in ala.pages.get(posted.path, follow=True).text


@pytest.mark.parametrize(("close", "undo"), [("publish", "reopen"), ("discard", "restore")])
def test_it_does_not_work_while_its_tournament_is_over_or_discarded(night, close, undo):
    posted = PostedLink(night, tournament := night.tournament(names=NAMES[:4], round_count=1, max_hand=1))
    night.play_round(tournament)
    phone, seen = posted.pick("Ala"), posted.waiting()
    night.api.post(f"/api/tournaments/{tournament.key}/{close}/")
    assert (Client().get(posted.path).status_code, posted.answer(seen).json()["answered"], who(phone)) == (404, [], [])
    assert "stopped working" in night.pages.get(posted.page).text
    night.api.post(f"/api/tournaments/{tournament.key}/{undo}/")
    assert Phone().pages.get(posted.path).status_code == 200
