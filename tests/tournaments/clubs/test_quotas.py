"""What strangers can store, and that they never lock members out."""

from datetime import timedelta

import pytest
from django.db.models import F
from rest_framework.test import APIClient

from games.models import Game
from tests.club import Phone, numbered
from tests.registering import open_registration, register
from tests.reviews import do_all_jobs, known_verdicts
from tournaments.common import limits, throttle
from tournaments.models import Analysis, Attempt, Player

SHORT_GAME = {"game": "planowanie", "rules": {"max_hand": 1}}


def post(path, body=None, address=1, api=None):
    return (api or APIClient()).post(path, body, REMOTE_ADDR=f"192.0.2.{address}")


def practise(address=1, api=None):
    return post("/api/practice/", SHORT_GAME, address, api).status_code


def let_pass(**time):
    Attempt.objects.update(at=F("at") - timedelta(**time))
    throttle.forget_old_attempts()


@pytest.fixture
def table(night):
    """A finished game of eight deals."""
    return night.play_round(night.tournament(max_hand=8))[0]


@pytest.fixture
def member(table):
    return Phone(table.seats.first().player)


@pytest.mark.thorough
def test_a_room_starts_200_games_and_locks_nobody_else_out(night):
    assert [practise() for _ in range(201)] == [201] * 200 + [429]
    assert practise(address=2) == 201


def test_practice_and_playing_on_share_one_count_on_pages_and_in_the_api(table, member, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", (4, 99, 99))
    form = {"game": "trix", "table_size": 4, "level": "easy"}
    ways = [
        lambda: post("/practice/", form, api=Phone().pages),
        lambda: post(f"/g/{table.key}/replay/2/1/play/", api=Phone().pages),
        lambda: post("/api/practice/", SHORT_GAME),
        lambda: post(f"/api/tables/{table.key}/deals/2/practice/", {"move": 1}),
    ]
    assert post(f"/api/tables/{table.key}/deals/2/practice/", {"move": 999}).status_code == 400
    replies = [way() for way in ways * 2]
    assert Game.objects.count() == 1 + 4
    assert "Too many practice games have been started from here. Try again in 15 minutes." in replies[4].text
    assert [(each.status_code, 800 < int(each["Retry-After"]) <= 900) for each in replies[6:]] == [(429, True)] * 2
    assert [practise(api=member.api) for _ in range(5)] == [201] * 4 + [429]
    let_pass(minutes=15)
    assert practise() == 201


def test_strangers_have_a_share_of_the_day_each_and_a_limit_together(night, member, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", (99, 2, 3))
    registrant = register(open_registration(night, night.tournament()), name="Stranger")
    assert [practise(address) for address in (1, 1, 1, 2, 3)] == [201, 201, 429, 201, 429]
    let_pass(hours=12)
    assert "Try again in 12 hours" in post("/api/practice/", SHORT_GAME, 4).text
    assert [practise(api=each.api) for each in (member, night, registrant)] == [201, 201, 429]
    let_pass(hours=12)
    assert not Attempt.objects.filter(daily=True).exists()
    assert practise() == 201


def analyse(table, deal, address=1, api=None):
    return post(f"/api/tables/{table.key}/deals/{deal}/analysis/", None, address, api).status_code


def test_strangers_cannot_fill_the_members_queue_of_analyses_nor_one_address_theirs(table, member, monkeypatch):
    monkeypatch.setattr(limits, "ANALYSES", 2)
    monkeypatch.setattr(limits, "STRANGER_ANALYSES", 1)
    asked = [analyse(table, deal, address) for deal, address in ((1, 1), (2, 1), (2, 2), (3, 3))]
    assert (asked, analyse(table, 3, api=member.api)) == ([202, 429, 202, 429], 202)
    with known_verdicts():
        do_all_jobs()
    assert (Analysis.objects.get(deal=1).stranger, analyse(table, 4)) == ("", 202)


def test_only_new_analyses_are_counted(table, member, monkeypatch):
    monkeypatch.setattr(limits, "NEW_ANALYSES", (1, 99, 2))
    asked = [analyse(table, deal, address) for deal, address in ((1, 1), (1, 1), (2, 1), (2, 2), (3, 3))]
    assert asked == [202, 202, 429, 202, 429]
    post(f"/g/{table.key}/replay/3/analyse/", api=Phone().pages)
    post(f"/g/{table.key}/replay/4/analyse/", api=member.pages)
    assert sorted(Analysis.objects.values_list("deal", flat=True)) == [1, 2, 4]


def test_a_whole_game_takes_one_place_in_the_queue_and_is_counted_by_its_deals(table, monkeypatch):
    monkeypatch.setattr(limits, "STRANGER_ANALYSES", 2)
    monkeypatch.setattr(limits, "NEW_ANALYSES", (3, 99, 99))
    assert analyse(table, 1) == 202
    assert [post(f"/api/tables/{table.key}/analysis/").status_code for _ in range(2)] == [202, 202]
    assert Attempt.objects.filter(daily=False).count() == Analysis.objects.count() > 3
    Analysis.objects.filter(deal=1).delete()
    assert "Too many analyses" in post(f"/api/tables/{table.key}/analysis/").json()["detail"]


@pytest.fixture
def link(night):
    return open_registration(night, night.tournament(names=["Host"]))


def sign_up(link, name, address=1, api=None):
    return post("/api/registrations/", {"link": link, "name": name}, address, api).status_code


def test_registrations_are_limited_for_an_address_and_for_all_strangers(link, member, monkeypatch):
    monkeypatch.setattr(limits, "REGISTRATIONS", (2, 99, 3))
    assert [sign_up(link, name) for name in ("A", "Omar", "B")] == [201, 202, 429]
    assert "Too many registrations have come from here" in post(link, {"name": "B"}, api=Phone().pages).text
    assert not Player.objects.filter(name="B").exists()
    assert [sign_up(link, "B", 2), sign_up(link, "C", 3), sign_up(link, "Ignored", api=member.api)] == [201, 429, 201]


def test_cancelling_and_registering_again_is_counted(night, link, monkeypatch):
    monkeypatch.setattr(limits, "REGISTRATIONS", (3, 99, 99))
    first = post("/api/registrations/", {"link": link, "name": "A"}).json()
    api, statuses = Phone(token=first["token"]).api, []
    for _ in range(3):
        assert sign_up(link, "A", api=api) == 201
        api.post(f"/api/tournaments/{first['tournament']}/cancel/")
        statuses.append(sign_up(link, "A", api=api))
    assert statuses == [201, 201, 429]


def test_strangers_cannot_use_up_the_room_for_members_registrations(night, link, monkeypatch):
    monkeypatch.setattr(limits, "APPLICATIONS", 2)
    monkeypatch.setattr(limits, "REGISTRANTS", 1)
    night.tournament(names=numbered(3))
    assert [sign_up(link, name) for name in ("P01", "P01", "P01", "P02")] == [202, 202, 409, 202]
    member = Phone(Player.objects.get(name="P03"))
    assert [sign_up(link, "A"), sign_up(link, "B"), sign_up(link, "P03", api=member.api)] == [201, 409, 201]
