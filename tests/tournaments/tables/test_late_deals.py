"""A scorepad says how long ago each deal was entered, which decides whether it came before "last deal"."""

from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from tests.club import enter, finish_deal, game_of, takes_all

REAL = {"real_cards": True}
DAY = 24 * 3600


@pytest.fixture
def wait(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(minutes):
        now[0] += timedelta(minutes=minutes)

    return wait


def call_last_deal(night, table):
    night.api.post(f"/api/tournaments/{table.tournament.key}/stop/")


def send(phone, table, deal, age):
    return enter(phone.api, table, deal, takes_all(0, 11 - deal), age=age).status_code


def late_deals(night, table):
    return [each["deal"] for each in night.api.get(f"/api/tables/{table.key}/scorepad/").json()["late_deals"]]


def test_deals_entered_offline_before_the_call_count_and_the_organizer_is_told(night, wait):
    table, (phone, *_) = night.table(settings=REAL)
    wait(5)
    send(phone, table, 1, age=0)
    wait(55)
    call_last_deal(night, table)
    wait(10)
    ages = {2: 60 * 60, 3: 11 * 60, 4: 5 * 60, 5: 0}
    assert [send(phone, table, deal, age) for deal, age in ages.items()] == [201, 201, 201, 409]
    phone.api.put(f"/api/tables/{table.key}/call/", {"calling": False})

    assert late_deals(night, table) == [2, 3]
    assert "Table 1 sent deals 2 and 3 after" in strip_tags(night.pages.get(f"/t/{table.tournament.key}/desk/").text)
    history = night.api.get(f"/api/tournaments/{table.tournament.key}/history/").json()["results"]
    assert [each["text"][:30] for each in history if each["action"] == "late_deal"] == [
        "Deal 3 at table 1 of round 1 a",
        "Deal 2 at table 1 of round 1 a",
    ]


def test_a_deal_sent_at_once_is_not_late(night, wait):
    table, (phone, *_) = night.table(settings=REAL)
    wait(20)
    send(phone, table, 1, age=600)
    call_last_deal(night, table)
    wait(1)
    send(phone, table, 2, age=2)
    assert (game_of(table).ended_early, late_deals(night, table)) == (True, [])
    assert "Table 1 sent" not in night.pages.get(f"/t/{table.tournament.key}/desk/").text


def test_a_deal_cannot_be_from_long_before_the_game_began(night, wait):
    table, (phone, *_) = night.table(settings=REAL)
    wait(5)
    call_last_deal(night, table)
    wait(1)
    assert [send(phone, table, deal, age=DAY) for deal in (1, 2)] == [201, 409]
    assert late_deals(night, table) == [1]


@pytest.mark.parametrize("online", [False, True])
def test_a_deal_cannot_be_from_long_before_the_previous_one(night, wait, online):
    table, phones = night.table(settings={"real_cards": not online})
    wait(50)
    if online:
        phones[game_of(table).turn].move(table)
        night.api.patch(f"/api/tables/{table.key}/direction/", REAL)
        finish_deal(table, phones)
    else:
        send(phones[0], table, 1, age=0)
    wait(5)
    call_last_deal(night, table)
    wait(5)
    assert [send(phones[0], table, deal, age=55 * 60) for deal in (2, 3)] == [201, 409]


def test_a_kingdom_that_went_on_after_the_call_cannot_end_before_it(night, wait):
    table, (phone, *_) = night.table("trix", settings=REAL, complex=True)
    wait(5)
    call_last_deal(night, table)
    wait(1)
    enter(phone.api, table, 1, {"contract": "trix", "out": [0, 1, 2, 3], "first": 0})
    taken = {"king": [1, 0, 0, 0], "queens": [4, 0, 0, 0], "diamonds": [13, 0, 0, 0], "tricks": [13, 0, 0, 0]}
    enter(phone.api, table, 2, {"contract": "complex", "taken": taken}, age=120)
    assert (game_of(table).deals_finished, game_of(table).ended_early) == (2, True)


def test_offline_deals_count_when_another_phone_caught_up_on_the_one_before(night, wait):
    table, (offline, other, *_) = night.table(settings=REAL)
    wait(12)
    send(other, table, 1, age=0)
    wait(3)
    call_last_deal(night, table)
    wait(5)
    ages = {1: 15 * 60, 2: 10 * 60, 3: 6 * 60, 4: 60, 5: 0}
    assert [send(offline, table, deal, age) for deal, age in ages.items()] == [200, 201, 201, 201, 409]
