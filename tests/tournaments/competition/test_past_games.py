"""Results from paper outside tournaments, and single past games."""

from datetime import date, timedelta

import pytest

from games import audit
from games.models import Game
from tests.club import game_of
from tests.kitchen import Kitchen, verdict
from tournaments.models import Correction, RatedGame, Table

TOTALS = [150, 50, -50, -150]


@pytest.fixture
def kitchen(night):
    return Kitchen(night, 5)


def send(api, table, totals=TOTALS):
    return api.post(f"/api/tables/{table.key}/result/", {"totals": totals})


def type_in(kitchen, api, **more):
    body = {"game": "trix", "date": "2026-03-06", "players": kitchen.ids[:4], "totals": TOTALS, "rated": True, **more}
    return api.post("/api/clubs/cafe/results/", body)


def test_a_club_games_result_is_rated_once_a_rival_or_an_organizer_has_agreed(kitchen, night):
    table = kitchen.table(game="trix", rules={})
    assert (send(kitchen.phones[0].api, table).json()["verdict"], kitchen.ratings("trix")) == ("unconfirmed", {})
    assert (send(kitchen.phones[0].api, table).json()["verdict"], kitchen.ratings("trix")) == ("unconfirmed", {})
    assert verdict(kitchen.phones[1].api, table).json()["verdict"] == "confirmed"
    other = kitchen.table(game="trix", rules={})
    assert send(night.api, other).json()["verdict"] == "confirmed"
    assert (set(kitchen.ratings("trix").values()), Correction.objects.count()) == ({2}, 0)


def test_an_organizer_who_plays_a_rated_club_game_needs_a_rival_too(kitchen, night):
    table = kitchen.table(game="trix", rules={})
    night.account.devices.create(device=kitchen.phones[0].visitor.device)
    for totals in (TOTALS, TOTALS, [200, 0, -50, -150]):
        assert send(night.api, table, totals).json()["verdict"] == "unconfirmed"
    assert (game_of(table).totals[0], kitchen.ratings("trix")) == (200, {})


def test_an_organizer_corrects_the_past_game_that_they_typed_in(kitchen, night):
    table = Table.objects.get(key=type_in(kitchen, night.api).json()["key"])
    assert send(night.api, table, TOTALS[::-1]).json()["verdict"] == "confirmed"
    assert game_of(table).totals == TOTALS[::-1]


def test_past_games_are_rated_in_the_order_of_their_dates(kitchen, night):
    later = type_in(kitchen, night.api, date="2026-03-09").json()
    assert (later["verdict"], set(kitchen.ratings("trix").values())) == ("confirmed", {1})
    earlier = type_in(kitchen, kitchen.phones[0].api, totals=TOTALS[::-1]).json()
    assert (earlier["verdict"], set(kitchen.ratings("trix").values())) == ("unconfirmed", {1})
    # A rival types the same game, remembering other seats.
    again = type_in(kitchen, kitchen.phones[1].api, players=kitchen.ids[3::-1])
    assert (again.status_code, again.json()["key"], again.json()["verdict"]) == (200, earlier["key"], "confirmed")
    assert set(kitchen.ratings("trix").values()) == {2}
    rated = RatedGame.objects.order_by("pk")
    assert [each.table.key for each in rated] == [earlier["key"], later["key"]]
    game = Table.objects.get(key=earlier["key"]).game
    assert (game.finished_at.date(), audit.differences(game.pk)) == (date(2026, 3, 6), [])


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"date": str(date.today() + timedelta(2))}, 400, "has not come yet"),
        ({"date": "0001-01-01"}, 400, "from 1970 on"),
        ({"totals": [150, 50, -50, 0]}, 400, "add up to 0, not 150"),
        ({"totals": [0, 0]}, 400, "Give 4 totals"),
        ({"players": ["A", "B", "C", "D"], "rated": False}, 403, "do not play in"),
    ],
)
def test_a_past_game_that_cannot_be_stores_nothing(kitchen, change, status, cause):
    reply = type_in(kitchen, kitchen.phones[0].api, **change)
    assert (reply.status_code, cause in reply.text, Game.objects.count()) == (status, True, 0), reply.text


def test_the_pages_ask_who_played_and_then_for_the_totals(kitchen):
    pages, names = kitchen.phones[0].pages, [member.name for member in kitchen.members[:4]]
    assert "Played on" in pages.get("/c/cafe/games/past/").text
    form = {"player": names, "game": "trix", "date": "2026-03-06", "rated": "on"}
    assert "cannot have two seats" in pages.post("/c/cafe/games/past/", {**form, "player": names[:1] * 4}).text
    assert 'name="total3"' in pages.post("/c/cafe/games/past/", form).text
    form |= {"total0": "150", "total1": "50", "total2": "-50"}
    assert "add up to 0, not 155" in pages.post("/c/cafe/games/past/", {**form, "total3": "5"}).text
    assert Game.objects.count() == 0
    reply, table = pages.post("/c/cafe/games/past/", form), Table.objects.get()
    assert (reply.url, table.game.totals, table.rated) == (f"/g/{table.key}/pad/", TOTALS, True)
    assert "6 Mar 2026" in kitchen.phones[1].pages.get("/").text


def test_correcting_a_past_game_keeps_its_date(kitchen, night):
    table = Table.objects.get(key=type_in(kitchen, night.api).json()["key"])
    assert send(night.api, table, TOTALS[::-1]).status_code == 201
    game = game_of(table)
    assert (game.totals, game.finished_at.date(), Correction.objects.count()) == (TOTALS[::-1], date(2026, 3, 6), 1)
    assert audit.differences(game.pk) == []


def test_an_organizer_who_played_can_correct_the_totals_and_the_others_are_asked_again(kitchen, night):
    night.account.devices.create(device=kitchen.phones[0].visitor.device)
    table = Table.objects.get(key=type_in(kitchen, night.api).json()["key"])
    assert verdict(kitchen.phones[1].api, table).json()["verdict"] == "confirmed"
    assert send(night.api, table, TOTALS[::-1]).json()["verdict"] == "unconfirmed"
    assert send(night.api, table, TOTALS[::-1]).json()["verdict"] == "unconfirmed"
    assert (game_of(table).totals, kitchen.ratings("trix")) == (TOTALS[::-1], {})
    assert verdict(kitchen.phones[1].api, table).json()["verdict"] == "confirmed"
