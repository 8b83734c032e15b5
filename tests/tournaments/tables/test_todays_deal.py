"""Today's deal: the same cards and bots for everyone, played once, and hidden until it has been played."""

import csv
import io
import re
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from engine.bots.strong import strong_move
from games import log
from tests.club import ClubNight, Phone, game_of
from tests.daily import begin, finish, play, today
from tests.friendlies import hand_to_bot, members, send
from tests.routes import ROUTES, visit
from tests.stateful.worker import Worker
from tournaments.clubs import access
from tournaments.clubs.members import services as members_services
from tournaments.common import limits
from tournaments.maintenance.erasure import erase
from tournaments.maintenance.merging import merge
from tournaments.models import Club, DailyDeal, DailyPlay, Seat, StalePool, Table
from tournaments.tables.daily import services
from tournaments.tables.daily.selectors import daily_games


@pytest.fixture(autouse=True)
def small_hands(monkeypatch):
    monkeypatch.setitem(daily_games()["planowanie"], "max_hand", range(2, 3))


@pytest.fixture
def clock(monkeypatch):
    return Worker(monkeypatch, 0)


def player_of(phone):
    return access.players_on(phone.visitor).get()


def deal_at(table):
    state = log.load(game_of(table))
    return state.open or state.deals[0]


def results_at(phone, table):
    return phone.api.get(f"/api/tables/{table.key}/daily-results/").json()["results"]


@pytest.mark.parametrize("game", ["trix", "planowanie"])
def test_everyone_has_the_same_cards_and_the_same_moves_get_the_same_answers(night, game):
    ala, blazej = members(night, 2)
    first = play(ala, game)
    bots = Table.objects.get(key=today(ala, game)["bot"]["table"])
    # The second member makes the very moves that the bot made in that seat.
    second = begin(blazej, game)
    second = finish(blazej, second, lambda view: strong_move(view, game_of(second).seq, 0))
    assert deal_at(first).cards == deal_at(second).cards == deal_at(bots).cards
    assert deal_at(second).moves == deal_at(bots).moves
    assert today(blazej, game)["result"]["points"] == today(blazej, game)["bot"]["points"]
    assert (game_of(first).deals_finished, first.contracts_given) == (1, game == "trix")
    assert game != "trix" or deal_at(first).moves[0] == deal_at(bots).moves[0]


def test_results_are_compared_as_in_duplicate_and_hidden_until_played(night):
    ala, blazej, layla, omar = members(night, 4)
    tables = [play(ala)]
    assert today(ala)["result"]["percentage"] is None
    tables += [play(blazej), play(layla, choose=lambda view: view.legal[-1])]
    level, __, other = (game_of(each).totals[0] for each in tables)
    expected = {1: [(1, 75), (1, 75), (3, 0)], -1: [(2, 25), (2, 25), (1, 100)], 0: [(1, 50)] * 3}
    found = {each["table"]: (each["place"], each["percentage"]) for each in results_at(ala, tables[2])}
    assert [found[each.key] for each in tables] == expected[(level > other) - (level < other)]
    for phone, state in ((omar, "new"), (night, "new"), (omar, "playing")):
        mine = begin(omar).key if state == "playing" else None
        seen = today(phone)
        del seen["game"], seen["day"]
        assert seen == {"players": 3, "state": state, "table": mine, "result": None, "bot": None, "message": None}
        for path in ("/", "/c/cafe/", "/c/cafe/daily/", "/c/cafe/games/", "/games/"):
            assert not any(each.key in phone.pages.get(path).text for each in tables)
    assert omar.api.get(f"/api/tables/{mine}/daily-results/").status_code == 404
    assert "3 members have played it" in night.pages.get("/c/cafe/").text


def test_every_route_of_a_table_is_shut_to_those_who_have_not_finished(night):
    ala, blazej, layla, omar = members(night, 4)
    table, __, __ = play(ala), begin(blazej), play(omar)
    play(layla, "trix")
    copy = send(ala, table, "deals/1/practice/", {"move": 2}).json()["table"]["key"]
    finish(ala, Table.objects.get(key=copy))
    second_copy = ala.api.post(f"/api/tables/{copy}/deals/1/practice/", {"move": 0}).json()["table"]["key"]
    routes = {
        (path := re.sub(r"^(/g|/api/tables)/{\w+}", r"\1/{key}", each.path), each.method): each._replace(path=path)
        for each in ROUTES
        if each.path.startswith(("/g/", "/api/tables/{")) and each.audience != "-"
    }.values()
    assert len(routes) > 80
    outsiders = [(each.pages, each.api) for each in (blazej, layla, night)] + [(Client(), APIClient())]
    for key, visitors in [
        (table.key, outsiders),
        *((each, outsiders[:1]) for each in (today(ala)["bot"]["table"], copy, second_copy)),
    ]:
        for route in routes:
            for pages, api in visitors:
                reply, content = visit(route, {"key": key}, pages, api)
                assert reply.status_code == 404, route
                assert f"/live/table:{table.pk}" not in content
    opened = set()
    for route in routes:
        reply, __ = visit(route, {"key": table.key}, omar.pages, omar.api)
        assert reply.status_code < 500, route
        opened |= {route.path.partition("{key}/")[2]} if reply.status_code < 300 else set()
    assert opened >= {"", "replay/", "record.json", "events.jsonl", "deals/1/analysis/"}
    assert opened >= {"deals/1/0/position.png", "result.png", "daily-results/"}
    assert send(omar, table, "deals/1/practice/", {"move": 2}).status_code == 201


def test_it_is_played_once_on_any_device_and_only_by_its_player(night):
    (ala,) = members(night, 1)
    table, laptop = begin(ala), Phone().sign_in(player_of(ala))
    hand = ala.sees(table).view.hand
    again = laptop.api.post("/api/clubs/cafe/daily/planowanie/")
    assert (again.status_code, again.json()["key"], again.json()["view"]["hand"]) == (200, table.key, list(hand))
    assert "Play here" in ala.pages.get(table.get_absolute_url(), headers={"HX-Request": "true"}).text
    assert ala.pages.post("/c/cafe/daily/planowanie/")["Location"] == table.get_absolute_url()
    refusals = [hand_to_bot(ala, table, 0), send(ala, table, "end/"), send(ala, table, "key/")]
    assert [each.status_code for each in refusals] == [403] * 3
    assert send(ala, table, "hint/", method="get").json()["code"] == "no_hints"
    assert "ask-for-hint" not in ala.pages.get(table.get_absolute_url()).text
    finish(ala, table)
    assert send(ala, table, "rematch/").status_code == 400
    assert begin(laptop) == table
    assert DailyPlay.objects.exclude(player=None).count() == 1


def test_two_who_are_first_at_once_get_one_deal(night, monkeypatch):
    ala, blazej = members(night, 2)
    deal_and_play = services._deal_and_play

    def overtaken(game):
        monkeypatch.setattr(services, "_deal_and_play", deal_and_play)
        begin(blazej), begin(ala)
        return deal_and_play(game)

    monkeypatch.setattr(services, "_deal_and_play", overtaken)
    assert ala.api.post("/api/clubs/cafe/daily/planowanie/").status_code == 200
    assert (DailyDeal.objects.count(), Table.objects.count()) == (1, 3)


def test_the_day_turns_at_the_clubs_midnight_and_a_deal_that_was_begun_can_be_finished(night, clock):
    Club.objects.update(time_zone="Asia/Amman")
    ala, blazej, layla = members(night)
    clock.now = datetime(2030, 1, 1, 20, 59, tzinfo=UTC)
    late, __ = begin(ala), play(blazej)
    clock.now = datetime(2030, 1, 1, 21, 1, tzinfo=UTC)
    assert (today(ala)["day"], today(ala)["state"]) == ("2030-01-02", "new")
    assert late.get_absolute_url() in ala.pages.get("/c/cafe/daily/").text
    assert len(results_at(ala, finish(ala, late))) == 2
    assert deal_at(play(layla)).cards != deal_at(late).cards
    assert layla.api.get(f"/api/tables/{late.key}/").status_code == 404
    begin(ala)
    listed = ala.api.get("/api/clubs/cafe/daily-plays/").json()["results"]
    assert [(each["day"], each["state"]) for each in listed] == [("2030-01-02", "playing"), ("2030-01-01", "finished")]
    archive = ZipFile(io.BytesIO(night.api.get("/api/clubs/cafe/archive.zip").getvalue()))
    rows = list(csv.DictReader(io.StringIO(archive.read("daily-deals.csv").decode("utf-8-sig"))))
    assert sorted((row["date"], row["name"]) for row in rows) == [("2030-01-01", "Ala"), ("2030-01-01", "Błażej")]
    assert archive.read("games.jsonl") == b""


def test_each_club_has_a_deal_of_its_own(night):
    (ala,) = members(night, 1)
    ala.sign_in(members_services.find_or_add(club=ClubNight("other").club, names=["Ala"])["Ala"])
    here, there = begin(ala, "trix"), begin(ala, "trix", "other")
    assert deal_at(here).cards != deal_at(there).cards
    home = ala.pages.get("/").text
    assert (home.count(here.key), home.count(there.key), home.count("/daily/planowanie/")) == (1, 1, 2)


def test_it_is_not_rated_or_listed_among_the_games(night):
    (ala,) = members(night, 1)
    play(ala), begin(ala, "trix")
    for path in ("me/tables/", "clubs/cafe/tables/", f"players/{player_of(ala).pk}/games/?pool=planowanie"):
        assert ala.api.get(f"/api/{path}").json()["results"] == []
    assert not StalePool.objects.exists()


def test_the_message_has_no_score_and_no_key(night, clock):
    ala, blazej = members(night, 2)
    table, __ = play(ala), play(blazej)
    heading, verdict, link = today(ala)["message"].split("\n")
    assert heading == "Today’s deal · Planowanie · 1 Jan 2030"
    assert re.fullmatch(r"(I beat the bot|I matched the bot|The bot beat me)\. 50% against 1 other player\.", verdict)
    assert link.endswith("/c/cafe/daily/")
    assert verdict in ala.pages.get(table.get_absolute_url()).text


@pytest.mark.parametrize("finished", ["", "kept", "merged", "merged kept", "kept merged"])
def test_of_two_merged_plays_the_one_that_was_played_unseen_counts(night, finished):
    phones = dict(zip(("merged", "kept"), members(night, 2), strict=True))
    tables, only = {name: begin(phone) for name, phone in phones.items()}, begin(phones["merged"], "trix")
    for name in finished.split():
        finish(phones[name], tables[name])
    merge(player=player_of(phones["merged"]), into=player_of(phones["kept"]))
    counted = tables.pop([*finished.split(), "merged"][0])
    assert [today(phone)["table"] for phone in phones.values()] == [counted.key] * 2
    assert today(phones["kept"], "trix")["table"] == only.key
    (spare,) = tables.values()
    assert game_of(spare).finished_at
    assert phones["kept"].pages.get(spare.get_absolute_url()).status_code == (200 if finished else 404)
    assert [each["table"] for each in results_at(phones["kept"], finish(phones["kept"], counted))] == [counted.key]


def test_an_erased_members_result_stays_under_no_name_and_the_bot_finishes_nothing_for_them(night):
    ala, blazej = members(night, 2)
    __, table, unfinished, player = play(ala), play(blazej), begin(ala, "trix"), player_of(ala)
    erase(player=player, by=night.account)
    assert [(each["name"], each["percentage"]) for each in results_at(blazej, table)] == [
        (f"Former member {player.pk}", 50),
        ("Błażej", 50),
    ]
    assert (game_of(unfinished).deals_finished, game_of(unfinished).turn) == (0, None)
    assert today(blazej, "trix")["players"] == 0


def test_who_may_begin_one(night, monkeypatch):
    ala, blazej = members(night, 2)
    assert night.api.post("/api/clubs/cafe/daily/trix/").status_code == 403
    assert ala.api.post("/api/clubs/cafe/daily/bridge/").status_code == 404
    monkeypatch.setattr(limits, "NEW_GAMES", (1, 1, 1))
    table = begin(ala)
    assert ala.api.post("/api/clubs/cafe/daily/trix/").status_code == 429
    Club.objects.update(status=Club.Status.SUSPENDED)
    assert blazej.api.post("/api/clubs/cafe/daily/planowanie/").json()["code"] == "not_approved"
    assert (begin(ala), DailyDeal.objects.count(), Seat.objects.exclude(player=None).count()) == (table, 1, 1)


def test_more_players_and_days_take_no_more_queries(night, clock):
    ala, *others = members(night)
    counts = []
    for day, phones in enumerate([[], [], others], 1):
        clock.now = datetime(2030, 1, day, tzinfo=UTC)
        table, *__ = [play(phone) for phone in (ala, *phones)]
        paths = ("/", "/c/cafe/", "/c/cafe/daily/", table.get_absolute_url())
        with CaptureQueriesContext(connection) as queries:
            assert {ala.pages.get(path).status_code for path in paths} == {200}
        counts.append(len(queries))
    assert counts[2] <= counts[1]
