"""Organizers' say over club games: corrections, voiding, and turning rated games off."""

import pytest

from tests.club import NAMES, correct, enter, game_of, takes_all
from tests.kitchen import Kitchen, fill, verdict
from tournaments.maintenance import erasure, merging
from tournaments.models import Correction, Table


@pytest.fixture
def kitchen(night):
    return Kitchen(night, 5)


@pytest.fixture
def rated(kitchen):
    """A confirmed game that the first player won."""
    table = kitchen.finished()
    verdict(kitchen.phones[1].api, table)
    assert kitchen.leader() == NAMES[0]
    return table


def verdict_of(table):
    return Table.objects.get(pk=table.pk).verdict


def test_a_correction_changes_the_ratings_and_a_dry_run_nothing(kitchen, night, rated):
    reply = correct(night, rated, "tally", deal=1, tally=takes_all(2, 1), dry_run=True)
    assert (reply.status_code, len(reply.json()["correction"]["changes"]), kitchen.leader()) == (200, 2, NAMES[0])
    assert not Correction.objects.exists()
    assert correct(night, rated, "tally", deal=1, tally=takes_all(2, 1)).status_code == 201
    assert (verdict_of(rated), kitchen.leader()) == ("confirmed", NAMES[2])
    assert correct(night, rated, "void", deal=1).status_code == 201
    assert (verdict_of(rated), kitchen.ratings()) == ("", {})


def test_only_organizers_correct_or_void(kitchen, rated):
    api = kitchen.phones[0].api
    body = {"kind": "penalty", "seat": 1, "points": 5, "reason": "Mine"}
    assert api.post(f"/api/tables/{rated.key}/corrections/", body).status_code == 403
    assert api.post(f"/api/tables/{rated.key}/void/").status_code == 403


@pytest.mark.parametrize(
    "change", [{"kind": "penalty", "seat": 0, "points": 50}, {"kind": "totals", "totals": [-1, -1, 11, -1]}]
)
def test_a_playing_organizers_correction_must_be_confirmed_again(kitchen, night, rated, change):
    night.account.devices.create(device=kitchen.phones[2].visitor.device)
    assert correct(night, rated, **change).status_code == 201
    assert (verdict_of(rated), kitchen.ratings()) == ("unconfirmed", {})
    assert [verdict(api, rated).status_code for api in (night.api, kitchen.phones[2].api)] == [403, 403]
    verdict(kitchen.phones[3].api, rated)
    assert kitchen.leader() != NAMES[0]


def test_wrong_seats_swap_two_players_or_bring_in_another_member(kitchen, night, rated):
    assert correct(night, rated, "reseat", seat=0, player=kitchen.ids[1]).status_code == 201
    assert kitchen.leader() == NAMES[1]
    assert correct(night, rated, "reseat", seat=0, player=kitchen.ids[4]).status_code == 201
    assert (kitchen.leader(), NAMES[1] in kitchen.ratings()) == (NAMES[4], False)
    assert correct(night, rated, "reseat", seat=0, player=kitchen.ids[4] + 1).status_code == 400


def test_a_writer_who_is_moved_to_another_seat_still_cannot_confirm(kitchen, night):
    table = kitchen.finished()
    correct(night, table, "reseat", seat=0, player=kitchen.ids[1])
    assert verdict(kitchen.phones[0].api, table).status_code == 403
    assert verdict(kitchen.phones[1].api, table).json()["verdict"] == "confirmed"


def test_a_game_ended_early_stands_and_can_be_taken_up_again(kitchen, night):
    table, api = kitchen.table(rules={"max_hand": 2}), kitchen.phones[0].api
    enter(api, table, 1, takes_all(3, 2))
    assert kitchen.phones[4].api.post(f"/api/tables/{table.key}/end/").status_code == 403
    assert kitchen.phones[1].api.post(f"/api/tables/{table.key}/end/").status_code == 200
    verdict(kitchen.phones[1].api, table)
    assert kitchen.leader() == NAMES[3]
    assert correct(night, table, "resume").status_code == 201
    assert (verdict_of(table), kitchen.ratings()) == ("", {})
    fill(api, table, 3)
    assert (verdict_of(table), kitchen.ratings()) == ("unconfirmed", {})


def test_a_guest_is_named_in_a_correction_made_on_the_page(kitchen, night):
    table = kitchen.finished(players=[*kitchen.ids[:3], "Uncle"], rated=False)
    address, form = f"/g/{table.key}/correct/", {"kind": "penalty", "seat": 3, "direction": "off", "points": 5}
    assert "Correct this game" in night.pages.get(address).text
    assert "off the score of <bdi>Uncle</bdi>?" in night.pages.post(address, form).text
    made = night.pages.post(address, {**form, "apply": "", "reason": "Talk", "made": 0, "request_id": "x"}, follow=True)
    assert ("Penalty for Uncle" in made.text, game_of(table).totals[3]) == (True, -6)


def test_a_voided_game_counts_nowhere_until_that_is_undone(kitchen, night, rated):
    def counts():
        games = night.api.get(f"/api/players/{kitchen.ids[0]}/games/?pool=planowanie").json()["count"]
        records = b"".join(night.api.get(f"/api/clubs/{kitchen.club.slug}/games.jsonl").streaming_content)
        return len(kitchen.ratings()), games, len(records.splitlines())

    kitchen.finished()
    assert counts() == (4, 1, 1)
    assert night.api.post(f"/api/tables/{rated.key}/void/").status_code == 204
    assert counts() == (0, 0, 0)
    assert correct(night, rated, "penalty", seat=0, points=1).json()["code"] == "voided"
    assert "This game was voided" in kitchen.phones[0].pages.get(f"/g/{rated.key}/pad/").text
    assert night.api.delete(f"/api/tables/{rated.key}/void/").status_code == 204
    assert counts() == (4, 1, 1)


def test_voiding_ends_a_game_that_is_on(kitchen, night):
    table = kitchen.table()
    night.api.post(f"/api/tables/{table.key}/void/")
    assert game_of(table).finished_at
    assert enter(kitchen.phones[0].api, table, 1, takes_all(0, 1)).json()["code"] == "voided"


def test_turning_rated_games_off_keeps_only_those_already_rated(kitchen, night, rated):
    waiting = kitchen.finished()
    assert night.api.patch(f"/api/clubs/{kitchen.club.slug}/", {"rated_games": False}).json()["rated_games"] is False
    assert kitchen.ask().json()["code"] == "unrated_club"
    assert verdict(kitchen.phones[1].api, waiting).json()["rated"] is False
    assert set(kitchen.ratings().values()) == {1}


def test_a_merged_members_games_follow_them(kitchen, rated):
    merging.merge(player=kitchen.members[0], into=kitchen.members[4])
    assert kitchen.leader() == NAMES[4]
    assert kitchen.ask(kitchen.phones[1].api).status_code == 400


def test_erasing_a_member_clears_their_name_and_leaves_the_game_playable(kitchen, night, rated):
    running = kitchen.table()
    correct(night, rated, "penalty", seat=3, points=1, reason="Omar talked")
    erasure.erase(player=kitchen.members[3], by=night.account)
    assert Correction.objects.get().reason == "… talked"
    assert not running.seats.filter(bot=True).exists()
    fill(kitchen.phones[0].api, running)
    assert verdict(kitchen.phones[3].api, running).status_code == 401
    assert verdict(kitchen.phones[1].api, running).json()["verdict"] == "confirmed"
