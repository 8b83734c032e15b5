"""Keeping score of a club game with real cards, and who must agree before it counts."""

import pytest

from tests.club import NAMES, Phone, enter, takes_all
from tests.kitchen import Kitchen, fill, verdict
from tournaments.clubs.accounts import services as accounts_services
from tournaments.models import Table
from tournaments.ratings import job

RATED_ONCE = dict.fromkeys(NAMES[:4], 1)


@pytest.fixture
def kitchen(night):
    return Kitchen(night, 5)


def test_a_game_is_rated_once_another_side_confirms_it(kitchen):
    table = kitchen.finished(winner=2)
    assert verdict(kitchen.phones[0].api, table).status_code == 403
    assert verdict(kitchen.phones[4].api, table).status_code == 403
    assert kitchen.ratings() == {}
    assert verdict(kitchen.phones[1].api, table).json()["verdict"] == "confirmed"
    assert kitchen.ratings() == RATED_ONCE
    assert kitchen.leader() == NAMES[2]
    assert job.pools_in_use() == [(kitchen.club.pk, "planowanie")]


def test_a_game_is_unrated_unless_asked(kitchen):
    table = kitchen.finished(rated=False)
    assert verdict(kitchen.phones[1].api, table).json()["verdict"] == "confirmed"
    assert kitchen.ratings() == {}


def test_a_partner_cannot_confirm_and_pairs_have_their_own_ratings(kitchen):
    table, api = kitchen.table(game="trix", rules={"partners": True}), kitchen.phones[0].api
    assert enter(api, table, 1, {"first": 0, "contract": "king", "taken": [1, 0, 0, 0]}).status_code == 201
    assert kitchen.phones[2].api.post(f"/api/tables/{table.key}/end/").status_code == 200
    assert verdict(kitchen.phones[2].api, table).status_code == 403
    assert verdict(kitchen.phones[3].api, table).json()["verdict"] == "confirmed"
    assert (kitchen.ratings("trix_partners"), kitchen.ratings("trix")) == (RATED_ONCE, {})


def test_a_second_link_on_the_writers_phone_is_not_a_second_person(kitchen):
    table, phone = kitchen.finished(), kitchen.phones[0]
    phone.claim(kitchen.members[1])
    assert verdict(phone.api, table).status_code == 403
    assert verdict(Phone(kitchen.members[1]).api, table).json()["verdict"] == "confirmed"


def test_an_organizer_confirms_a_players_sheet_but_not_their_own(kitchen, night):
    assert verdict(night.api, kitchen.finished()).json()["verdict"] == "confirmed"
    own = kitchen.finished(night.api)
    assert "You wrote this result" in verdict(night.api, own).json()["detail"]
    assert kitchen.ratings() == RATED_ONCE
    assert verdict(kitchen.phones[3].api, own).json()["verdict"] == "confirmed"
    assert verdict(night.api, kitchen.finished(night.api, rated=False)).json()["verdict"] == "confirmed"


def test_an_organizer_needs_a_second_person_to_open_the_table_or_confirm_it(kitchen, night):
    opened_by_a_player = kitchen.table()
    fill(night.api, opened_by_a_player)
    assert verdict(night.api, opened_by_a_player).json()["verdict"] == "confirmed"
    own = kitchen.table(night.api, game="trix", rules={})
    for _ in range(2):
        reply = night.api.post(f"/api/tables/{own.key}/result/", {"totals": [200, 0, -50, -150]})
        assert reply.json()["verdict"] == "unconfirmed"
    assert verdict(kitchen.phones[3].api, own).json()["verdict"] == "confirmed"


def test_an_organizer_who_plays_is_one_of_the_sides(kitchen, night):
    accounts_services.remember_device(account=night.account, device=kitchen.phones[0].visitor.device)
    assert verdict(night.api, kitchen.finished()).status_code == 403
    assert verdict(kitchen.phones[0].api, kitchen.finished(night.api)).status_code == 403
    assert verdict(night.api, kitchen.finished(kitchen.phones[1].api)).json()["verdict"] == "confirmed"


def test_when_every_side_wrote_two_must_confirm(kitchen):
    table = kitchen.table(players=kitchen.ids[:2], rules={"max_hand": 2})
    assert enter(kitchen.phones[1].api, table, 1, takes_all(0, 2, 2)).status_code == 201
    fill(kitchen.phones[0].api, table)
    for _ in range(2):
        assert verdict(kitchen.phones[0].api, table).json()["verdict"] == "unconfirmed"
    assert verdict(kitchen.phones[1].api, table).json()["verdict"] == "confirmed"


def test_a_dispute_holds_until_an_organizer_or_the_disputer_confirms(kitchen, night):
    for settler in (night.api, kitchen.phones[1].api):
        table = kitchen.finished()
        assert verdict(kitchen.phones[1].api, table, False).json()["verdict"] == "disputed"
        assert verdict(kitchen.phones[2].api, table).status_code == 409
        assert verdict(settler, table).json()["verdict"] == "confirmed"
        assert Table.objects.get(pk=table.pk).called_at is None


def test_a_confirmed_sheet_cannot_be_mended(kitchen):
    table, api = kitchen.finished(), kitchen.phones[0].api
    assert enter(api, table, 1, takes_all(1, 1), replaces=takes_all(0, 1)).status_code == 201
    verdict(kitchen.phones[1].api, table)
    assert enter(api, table, 1, takes_all(0, 1), replaces=takes_all(1, 1)).json()["code"] == "settled"


def test_bad_tables_are_refused_and_store_nothing(kitchen):
    a, b, c, d, e = kitchen.ids
    for more, status, cause in (
        ({"players": [a, b, c, b]}, 400, "Błażej cannot have two seats"),
        ({"players": [a, b, c, "ala"], "rated": False}, 400, "is taken at this table"),
        ({"players": [a, b, c, "Uncle"]}, 400, "Uncle is a guest, so this game cannot be rated"),
        ({"players": [a, b, c, e + 1]}, 400, "no member number"),
        ({"players": [a, b, c, True]}, 400, "member’s id"),
        ({"players": [a, b, c, str(d)], "rated": False}, 400, "member’s id"),
        ({"players": [b, c, d, e]}, 403, "Only an organizer"),
        ({"players": [a, b, c], "game": "trix", "rules": {}}, 400, "players"),
        ({"table_size": 3}, 400, "one player for each seat"),
        ({"real_cards": False}, 400, "together"),
    ):
        reply = kitchen.ask(**more)
        assert (reply.status_code, cause in reply.content.decode()) == (status, True), reply.json()
    assert not Table.objects.exists()


def test_the_pad_opens_for_players_organizers_and_spectators(kitchen, night):
    table = kitchen.finished()
    for pages, asked in (
        (kitchen.phones[0].pages, 0),
        (kitchen.phones[1].pages, 1),
        (night.pages, 1),
        (Phone().pages, 0),
    ):
        assert pages.get(table.get_absolute_url(), follow=True).content.decode().count("Confirm the result") == asked


def test_a_member_finds_the_ids_of_members_and_nothing_more(kitchen):
    kitchen.club.players.filter(pk=kitchen.ids[4]).update(registrant=True)
    listed = kitchen.phones[0].api.get("/api/clubs/cafe/players/").json()["results"]
    assert sorted(listed, key=lambda each: each["id"]) == [
        {"id": each.pk, "name": each.name, "club": "cafe"} for each in kitchen.members[:4]
    ]
    assert kitchen.phones[4].api.get("/api/clubs/cafe/players/").status_code in (403, 404)
