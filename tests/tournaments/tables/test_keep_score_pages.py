"""The pages around a kitchen table: its form, the home page, player pages, and a visitor's own sheet."""

import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.club import NAMES, Phone, enter, takes_all
from tests.kitchen import ONE_CARD, Kitchen, fill, verdict
from tournaments.common import limits
from tournaments.maintenance import merging
from tournaments.models import Table

FORM = "/c/cafe/keep-score/"


@pytest.fixture
def kitchen(night):
    return Kitchen(night, 7)


def offered(reply):
    return re.findall(r'data-name="([^"]+)"', reply.text)


def submit(pages, *names, address=FORM):
    return pages.post(address, {"game": "planowanie", "planowanie-max_hand": 1, "rated": "on", "player": names})


def test_recent_company_comes_first_and_typing_finds_the_rest(kitchen):
    kitchen.table(players=[kitchen.ids[0], kitchen.ids[6], "Uncle", kitchen.ids[4]], rated=False)
    pages = kitchen.phones[0].pages
    assert offered(pages.get(FORM))[:4] == ["Tarek", "Uncle", "Ruth", "Błażej"]
    assert offered(pages.get(FORM + "players/", {"player": ["Ala", "ar"], "typing": "ar"})) == ["Tarek", "Omar"]
    assert "plays as a guest" in pages.get(FORM + "players/", {"player": ["Ala", "Zed"], "typing": "Zed"}).text


def test_the_form_has_the_rules_that_the_club_plays_most(kitchen, night):
    def hand():
        return re.search(r'name="planowanie-max_hand" value="(\d+)"', night.pages.get(FORM).text)[1]

    night.tournament(max_hand=5)
    assert hand() == "5"
    for size in (3, 3, 4):
        kitchen.table(rules={"max_hand": size})
    assert hand() == "3"


def test_typed_names_are_members_in_any_spelling_and_otherwise_guests(kitchen):
    merging.merge(player=kitchen.members[5], into=kitchen.members[6])
    pages = kitchen.phones[0].pages
    for names, seated, rated in (
        (["ala", "", "SAM", "Omar"], ["Ala", "Tarek", "Omar"], True),
        (["Ala", "Uncle"], ["Ala", "Uncle"], False),
    ):
        assert submit(pages, *names).status_code == 302
        table = Table.objects.last()
        assert ([seat.name for seat in table.seats.all()], table.rated) == (seated, rated)


def test_a_refused_form_keeps_the_names_and_says_why(kitchen):
    for names, cause in (
        (["Ala", "Omar", "omar"], "Omar cannot have two seats."),
        (["Ala"], "Name one player for each seat."),
        (["Ruth", "Omar"], "Only an organizer can keep score of a game that they do not play in."),
    ):
        text = submit(kitchen.phones[0].pages, *names).text
        assert cause in text
        assert f'name="player" value="{names[-1]}"' in text
    assert not Table.objects.exists()


def test_only_the_other_sides_are_asked_and_a_dispute_goes_to_the_organizer(kitchen, night):
    def asked():
        return ["Is this right?" in phone.pages.get("/").text for phone in kitchen.phones[:5]]

    table, api = kitchen.table(game="trix", rules={"partners": True}), kitchen.phones[0].api
    enter(api, table, 1, {"first": 0, "contract": "king", "taken": [1, 0, 0, 0]})
    assert "Open the scorepad" in kitchen.phones[3].pages.get("/").text
    api.post(f"/api/tables/{table.key}/end/")
    assert asked() == [False, True, False, True, False]
    assert "To settle" not in night.pages.get("/").text
    verdict(kitchen.phones[3].api, table, agree=False)
    assert not any(asked())
    for address in ("/", "/c/cafe/games/unsettled/"):
        assert "disputes this result" in night.pages.get(address).text
    verdict(night.api, table)
    assert night.api.get("/api/clubs/cafe/tables/unsettled/").json()["count"] == 0


def test_a_confirmed_game_with_a_guest_is_on_player_pages_but_the_guest_is_no_rival(kitchen, night):
    table, root = kitchen.finished(players=[*kitchen.ids[:2], "Uncle"], rated=False), f"/players/{kitchen.ids[0]}"
    assert night.api.get(f"/api{root}/games/?pool=planowanie").json()["count"] == 0
    verdict(kitchen.phones[1].api, table)
    (game,) = night.api.get(f"/api{root}/games/?pool=planowanie").json()["results"]
    assert (game["kind"], game["place"], game["rating"]) == ("kitchen", 1, None)
    assert game["sides"][2]["players"] == [{"id": None, "name": "Guest"}]
    rivals = night.api.get(f"/api{root}/head-to-head/?pool=planowanie").json()["results"]
    assert [(each["name"], each["ahead"]) for each in rivals] == [(NAMES[1], 1)]
    assert "Game with real cards" in night.pages.get(f"{root}/").text


def test_a_visitor_keeps_a_sheet_that_others_can_only_read(db):
    opened = APIClient().post("/api/tables/", {**ONE_CARD, "players": ["Ola", "Jan"]}).json()
    keeper, table = Phone(token=opened["token"]), Table.objects.get(key=opened["key"])
    assert enter(APIClient(), table, 1, takes_all(0, 1, 2)).status_code in (401, 403)
    fill(keeper.api, table)
    mended = enter(keeper.api, table, 1, takes_all(1, 1, 2), replaces=takes_all(0, 1, 2)).json()
    assert (mended["verdict"], mended["rated"], [seat["total"] for seat in mended["seats"]]) == ("", False, [-1, 11])
    assert "the scorekeeper" in Client().get(opened["url"], follow=True).text
    assert keeper.api.put(f"/api/tables/{table.key}/call/", {"calling": True}).status_code == 409


def test_a_visitor_is_not_taken_for_the_first_player(db):
    opened = APIClient().post("/api/tables/", {**ONE_CARD, "players": ["Ola", "Jan"]}).json()
    keeper = Phone(token=opened["token"])
    fill(keeper.api, Table.objects.get(key=opened["key"]))
    assert "<bdi>Ola</bdi> won" in keeper.pages.get(opened["url"], follow=True).text
    home = keeper.pages.get("/").text
    assert ("<bdi>Ola</bdi> and <bdi>Jan</bdi>" in home, "your score" in home) == (True, False)


def test_visitors_sheets_and_practice_games_share_one_quota(kitchen, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", (2, 2, 2))
    assert APIClient().post("/api/practice/", ONE_CARD).status_code == 201
    assert submit(Client(), "Ola", "Jan", address="/keep-score/").status_code == 302
    assert APIClient().post("/api/tables/", {**ONE_CARD, "players": ["Ola", "Jan"]}).status_code == 429
    assert kitchen.ask().status_code == 201


def test_a_pairs_game_names_the_partner_at_home_and_both_winners_at_its_end(kitchen):
    table = kitchen.table(game="trix", rules={"partners": True, "kingdoms": 1})
    kitchen.phones[0].api.post(f"/api/tables/{table.key}/result/", {"totals": [100, -100]})
    verdict(kitchen.phones[1].api, table)
    a, b, c, d = (f"<bdi>{name}</bdi>" for name in NAMES[:4])
    assert f"with {c}, against {b} and {d}" in kitchen.phones[0].pages.get("/").text
    assert f"{a} and {c} won" in kitchen.phones[1].pages.get(f"/g/{table.key}/pad/").text
