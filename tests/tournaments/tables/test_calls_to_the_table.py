"""Wherever a signed-in player is on the site, they learn that their game has begun."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.club import NAMES, Phone, finish_deal
from tournaments.common import live
from tournaments.models import Table
from tournaments.tables.play import services as play_services


def calls_on(phone, path):
    """Each table that the page calls to, and whether it would take the player there."""
    links = re.findall(r"<a [^>]*data-call[^>]*>", phone.pages.get(path, follow=True).text)
    return {re.search(r'href="/g/([^/]+)/', link)[1]: "data-follow" in link for link in links}


def practise(phone):
    assert phone.api.post("/api/practice/", {"game": "trix"}).status_code == 201
    return Table.objects.last()


@pytest.mark.parametrize("seconds", [None, 30])
def test_every_page_calls_a_player_to_their_table(night, seconds):
    table, phones = night.table(settings={"move_seconds": seconds})
    finish_deal(table, phones)
    root, phone = table.tournament.get_absolute_url(), phones[0]
    elsewhere = [root, f"{root}rules/", f"{root}rounds/", "/", "/games/", "/learn/trix/", "/c/cafe/ratings/", "/calls/"]
    for path in (*elsewhere, f"/g/{table.key}/replay/", f"/g/{table.key}/rules/", practise(phone).get_absolute_url()):
        assert calls_on(phone, path) == {table.key: bool(seconds)}, path
    assert calls_on(phone, table.get_absolute_url()) == {}
    play_services.play_out(table=table)
    assert calls_on(phone, root) == {}


def test_a_page_that_is_open_hears_of_the_round_after_a_sit_out(night, monkeypatch, django_capture_on_commit_callbacks):
    tournament = night.tournament("trix", NAMES[:5], complex=True)
    (first,) = night.start(tournament)
    phone = Phone(first.round.sitting_out.get().player)
    page = phone.pages.get("/learn/trix/").text
    topics, sent = live.topics_in(re.search(r'id="table-call"[^>]*data-socket="([^"]+)"', page)[1]), []
    assert "data-call=" not in page
    play_services.play_out(table=first)
    monkeypatch.setattr("tournaments.config.broadcast.send", sent.append)
    with django_capture_on_commit_callbacks(execute=True):
        (second,) = night.start(tournament)
    assert set(topics) & set(sent)
    assert calls_on(phone, "/calls/") == {second.key: False}


def test_one_tournament_game_calls_to_another_without_leaving(night):
    table, (phone, *_) = night.table(settings={"move_seconds": 30})
    (other,) = night.start(night.tournament(settings={"move_seconds": 30}))
    assert calls_on(phone, table.get_absolute_url()) == {other.key: False}
    assert calls_on(phone, f"/calls/?at={table.pk}") == {other.key: False}


def test_a_forfeited_seat_calls_only_its_substitute(night):
    table, phones = night.table()
    night.api.post(f"/api/tables/{table.key}/seats/0/forfeit/", {"then": "bot"})
    night.api.post(f"/api/tables/{table.key}/seats/1/forfeit/", {"then": "substitute", "substitute": "Owen"})
    substitute = Phone(night.club.players.get(name="Owen"))
    assert [bool(calls_on(each, "/games/")) for each in (*phones, substitute)] == [False, False, True, True, True]


def test_what_is_shared_or_refreshed_holds_no_call_and_asks_for_none(night):
    table, (phone, *_) = night.table()
    path = table.tournament.get_absolute_url()
    assert 'id="table-call"' not in Client().get(path).text + Phone().pages.get(path).text
    assert 'id="table-call"' not in phone.pages.get(path, headers={"HX-Request": "true"}).text
    with CaptureQueriesContext(connection) as queries:
        assert calls_on(phone, "/calls/")
    assert len(queries) == 3


def test_practice_games_do_not_push_a_tournament_table_out_of_sight(night):
    table, (phone, *_) = night.table()
    latest = [practise(phone).key for _ in range(6)][::-1]
    assert "Go to your table" in phone.pages.get("/").text
    assert [each["key"] for each in phone.api.get("/api/me/tables/").json()["results"]] == [table.key, *latest]
