"""A guest cannot pass for a member, online or with real cards."""

import pytest
from django.urls import reverse

from tests.club import Phone
from tests.friendlies import deal, members, open_table, send
from tests.kitchen import Kitchen
from tournaments.clubs.members import services as members_services
from tournaments.common import limits
from tournaments.common.names import name_key
from tournaments.models import Table

MEMBERS = ["Łucja Żak", "عبد الرحمن أحمد"]
ALIKE = ["Łucja Żak", "łucja  ŻAK", "Lucja Zak", "ŁucjaŻak", "Łucja\u200b Żak.", "عبدالرحمن احمد"]


def add(night, *names):
    return members_services.find_or_add(club=night.club, names=names)


@pytest.fixture
def table(night):
    add(night, *MEMBERS)
    return open_table(members(night, 1)[0], 3)


def sit(table, name):
    return send(Phone(), table, "lobby/1/", {"name": name})


def test_a_members_name_is_refused_however_it_is_typed(table):
    for name in ALIKE:
        reply = sit(table, name)
        assert (reply.status_code, "is taken" in reply.content.decode()) == (400, True), name
    assert sit(table, "Łucja Żak B.").status_code == 200


def test_the_refusal_gives_away_no_spelling_and_keeps_what_was_typed(table):
    page = Phone().pages.post(f"/g/{table.key}/lobby/", {"number": 1, "name": "lucja zak"}).text
    assert "The name lucja zak is taken" in page and 'value="lucja zak"' in page
    assert "Żak" not in page


def test_other_spellings_count_but_registrants_and_erased_members_do_not(night, table):
    lucja = night.club.players.get(name=MEMBERS[0])
    for name, how in (("Lu", {"merged_into": lucja}), ("Ruth", {"registrant": True}), ("Sam", {"erased": True})):
        night.club.players.create(name=name, name_key=name_key(name), **how)
    assert sit(table, "Lu").status_code == 400
    assert sit(table, "Ruth").status_code == 200
    assert send(Phone(), table, "lobby/2/", {"name": "Sam"}).status_code == 200


def test_a_list_of_names_cannot_be_tried(table, monkeypatch):
    monkeypatch.setattr(limits, "GUEST_SITTINGS", 2)
    for name in ("Ola", "Jan"):
        guest = Phone()
        assert send(guest, table, "lobby/1/", {"name": name}).status_code == 200
        send(guest, table, "leave/")
    assert [sit(table, name).status_code for name in ("Ewa", MEMBERS[0])] == [429, 429]


def test_a_guest_keeps_their_name_in_a_rematch(night):
    host, guest = members(night, 1)[0], Phone()
    table = deal([host, guest])
    send(host, table, "end/")
    add(night, "Guest 1")
    send(host, table, "rematch/")
    assert send(guest, table, "rematch/").json()["started"]


def test_with_real_cards_the_api_refuses_the_name_and_the_page_seats_the_member(night):
    kitchen, lucja = Kitchen(night), add(night, *MEMBERS)[MEMBERS[0]]
    for name in ALIKE:
        reply = kitchen.ask(players=[kitchen.ids[0], name], rated=False)
        assert (reply.status_code, "A member has the name" in reply.content.decode()) == (400, True), name
    form = {"game": "planowanie", "player": ["Ala", "lucja zak"]}
    kitchen.phones[0].pages.post(reverse("keep_score", args=[night.club.slug]), form)
    assert Table.objects.get().seats.get(number=1).player == lucja


def test_a_name_like_two_members_is_neither_of_them_nor_a_guests(night):
    kitchen = Kitchen(night)
    add(night, "Zoë", "Zoé")
    form = {"game": "planowanie", "player": ["Ala", "Zoe"]}
    page = kitchen.phones[0].pages.post(reverse("keep_score", args=[night.club.slug]), form).text
    assert "A member has the name Zoe" in page


def test_a_kitchen_tables_guest_keeps_their_name_in_a_rematch(night):
    kitchen = Kitchen(night)
    table = kitchen.finished(players=[kitchen.ids[0], "Uncle"], rated=False)
    add(night, "Uncle")
    assert send(kitchen.phones[0], table, "rematch/").status_code == 200
