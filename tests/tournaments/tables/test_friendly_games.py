import pytest
from django.core.exceptions import PermissionDenied
from rest_framework.test import APIClient

from tests.club import Phone, game_of
from tournaments.common.errors import Conflict, Refused
from tournaments.models import StalePool, Table
from tournaments.tables.friendlies import services as friendlies_services
from tournaments.tables.play import bots
from tournaments.tables.play import services as play_services


@pytest.fixture
def lobby(night):
    night.tournament()
    members = [Phone(player) for player in night.club.players.all()]
    table = friendlies_services.open_table(
        club=night.club, visitor=members[0].visitor, game="planowanie", options={"max_hand": 2}, table_size=4
    )
    return table, members


def sit(table, number, phone, name=""):
    friendlies_services.sit_down(table=table, number=number, visitor=phone.visitor, name=name)


def fill(table, members):
    guest = Phone()
    sit(table, 1, members[1])
    sit(table, 2, guest, "Visitor")
    friendlies_services.seat_bot(table=table, number=3, visitor=members[0].visitor)
    return guest


def test_members_a_guest_and_a_bot_play_an_unrated_game(lobby):
    table, members = lobby
    guest = fill(table, members)
    assert [seat.name for seat in guest.sees(table).seats] == ["Ala", "Błażej", "Visitor", "Bot Radar"]
    assert len(guest.sees(table).view.hand) == 2
    play_services.play_out(table=table)
    assert game_of(table).finished_at
    assert not StalePool.objects.exists()
    assert "Friendly game" in guest.pages.get("/").text


def test_the_link_offers_only_the_empty_seats_and_then_only_watching(lobby):
    table, members = lobby
    sit(table, 1, members[1])
    stranger = Phone()
    page = stranger.pages.get(table.get_absolute_url(), follow=True).text
    assert [f'name="number" value="{number}"' in page for number in range(4)] == [False, False, True, True]
    with pytest.raises(Conflict, match="has been taken"):
        sit(table, 1, stranger, "Thief")
    fill(table, members)
    with pytest.raises(Conflict, match="has been taken"):
        sit(table, 3, stranger, "Thief")
    assert stranger.sees(table).view.hand == ()


def test_one_device_takes_one_seat_and_a_guest_cannot_pass_for_a_member(lobby):
    table, members = lobby
    with pytest.raises(Conflict, match="already have a seat"):
        sit(table, 1, members[0])
    with pytest.raises(Refused, match="ala is taken"):
        sit(table, 1, Phone(), "ala")
    sit(table, 1, Phone(), "Omar K.")
    assert table.seats.get(number=1).player is None


def test_only_the_host_seats_bots_and_frees_other_peoples_seats(lobby):
    table, members = lobby
    sit(table, 1, members[1])
    for act, number in ((friendlies_services.seat_bot, 2), (friendlies_services.clear_seat, 0)):
        with pytest.raises(PermissionDenied):
            act(table=table, number=number, visitor=members[1].visitor)
    friendlies_services.clear_seat(table=table, number=1, visitor=members[1].visitor)
    assert table.seats.get(number=1).empty
    friendlies_services.clear_seat(table=table, number=0, visitor=members[0].visitor)
    assert not Table.objects.exists()


def test_the_host_can_unblock_a_started_game_but_not_unseat_anyone(lobby):
    table, members = lobby
    guest = fill(table, members)
    with pytest.raises(Conflict, match="has started"):
        friendlies_services.clear_seat(table=table, number=2, visitor=members[0].visitor)
    with pytest.raises(Refused, match="bot’s own"):
        bots.set_bot(table=table, number=3, visitor=members[0].visitor, bot=False)
    assert "Bot plays for" in members[0].pages.get(table.get_absolute_url()).text
    members[0].pages.post(f"/g/{table.key}/seats/2/bot/", {"bot": ""})
    assert "Take my seat back" in guest.pages.get(table.get_absolute_url()).text
    assert guest.pages.post(f"/g/{table.key}/end/").status_code == 403


def test_a_borrowed_link_shows_no_hand_at_a_friendly_table_either(lobby, night):
    table, members = lobby
    fill(table, members)
    borrower = Phone(night.club.players.get(name="Błażej")).sees(table)
    assert (borrower.view.hand, borrower.handovers[0].waiting_for) == ((), [0, 2])


def test_by_api(night):
    body = {"preset": "trix-complex", "rules": {"doubling": True}, "name": "Ola"}
    assert APIClient().post("/api/clubs/cafe/tables/", body).status_code == 404
    opened = night.api.post("/api/clubs/cafe/tables/", body).json()
    at = f"/api/tables/{opened['lobby']['key']}/"
    guest = APIClient().post(f"{at}lobby/2/", {"name": "Visitor"}).json()["token"]
    assert [night.api.post(f"{at}lobby/{number}/bot/").json()["started"] for number in (1, 3)] == [False, True]
    table = APIClient(headers={"Authorization": f"Token {guest}"}).get(at).json()
    assert (table["me"], table["rules"]["complex"], table["rules"]["doubling"]) == (2, True, True)
    assert night.api.get("/api/clubs/cafe/tables/").json()["results"][0]["kind"] == "friendly"


def test_a_guest_cannot_also_become_a_member_at_the_same_table(lobby, night):
    table, members = lobby
    guest = Phone()
    sit(table, 1, members[1])
    sit(table, 2, guest, "Visitor")
    with pytest.raises(Conflict, match="guest’s seat"):
        guest.claim(night.club.players.get(name="Błażej"))
    guest.claim(night.club.players.get(name="Omar"))


def test_a_refused_name_stays_in_its_field(lobby):
    page = Phone().pages.post(f"/g/{lobby[0].key}/lobby/", {"number": 1, "name": "ALA"}).text
    assert 'value="ALA"' in page
    assert 'id="id_name_error">The name ALA is taken' in page
