import pytest
from django.test import Client
from django.urls import resolve
from rest_framework.test import APIClient

from tests.club import ClubNight
from tournaments.clubs import services as clubs_services
from tournaments.competition.rounds import previews
from tournaments.competition.setup import services as setup_services
from tournaments.maintenance import demo
from tournaments.models import Club, HistoryEntry


@pytest.fixture
def outsiders(night):
    rival = ClubNight("rival")
    return [(Client(), APIClient()), (rival.pages, rival.api)]


def test_a_club_is_for_members_until_it_is_published(night, outsiders):
    _, phones = night.table()
    paths = ["/c/cafe/", "/c/cafe/ratings/", "/api/clubs/cafe/", "/api/clubs/cafe/ratings/?pool=trix"]

    def statuses(pages, api):
        return {(api if "api" in path else pages).get(path).status_code for path in paths}

    assert statuses(phones[0].pages, phones[0].api) == {200}
    assert [statuses(*clients) for clients in outsiders] == [{404}, {404}]
    clubs_services.change_club(club=night.club, published=True)
    assert [statuses(*clients) for clients in outsiders] == [{200}, {200}]


def test_an_unlisted_tournament_is_found_only_through_its_link(night, outsiders):
    tournament = night.tournament()
    clubs_services.change_club(club=night.club, published=True)
    for listed in (False, True):
        setup_services.change_tournament(tournament=tournament, by=None, listed=listed)
        for pages, api in outsiders:
            lists = [pages.get("/"), pages.get("/c/cafe/"), api.get("/api/tournaments/")]
            assert [tournament.key in each.text for each in lists] == [listed] * 3
            assert pages.get(tournament.get_absolute_url()).status_code == 200
            assert pages.get(f"/t/{tournament.pk}/").status_code == 404


def test_only_the_clubs_organizers_reach_its_controls(night, outsiders):
    table, phones = night.table()
    clubs_services.change_club(club=night.club, published=True)
    t, g, player = table.tournament.key, table.key, table.seats.first().player_id
    entrant, history = table.seats.first().entrant_id, HistoryEntry.objects.count()
    pages = [
        *(f"/t/{t}/{path}/" for path in ("desk", "draw", "rounds/1/start", "publish", "history", "entrants", "links")),
        *(f"/t/{t}/{path}/" for path in ("settings", "discard", f"entrants/{entrant}/remove")),
        *(f"/t/{t}/{path}/" for path in ("format", "format/swiss", "reopen", "round-count/5", "entrants/check-in")),
        *(f"/t/{t}/rounds/1/{path}/" for path in ("swap", "withdraw", "decide")),
        *(f"/t/{t}/{path}/" for path in ("confirm", "clock", "stop", "announce", "registration", "applications/1")),
        *(f"/t/{t}/entrants/{entrant}/{path}" for path in ("", "status/withdrawn/", "replace/1/")),
        *(f"/c/cafe/{path}/" for path in ("members", "settings", "new")),
        *(f"/members/{player}/{path}" for path in ("", "link/", "revoke/", "play/", "sign-out/")),
        *(f"/g/{g}/{path}/" for path in ("end", "seats/0/bot", "forfeit", "correct", "real-cards", "time", "stop")),
        "/account/demo/",
    ]
    calls = [
        *(("post", f"tournaments/{t}/{path}/", {}) for path in ("links", "rounds", "rounds/1/start", "publish")),
        *(("post", f"tournaments/{t}/{path}/", {}) for path in ("discard", "restore", "entrants")),
        ("post", "tournaments/", {"club": "cafe", "name": "x", "game": "trix"}),
        ("patch", f"tournaments/{t}/", {}),
        ("get", f"tournaments/{t}/history/", {}),
        ("delete", f"tournaments/{t}/entrants/{entrant}/", {}),
        *((method, f"tournaments/{t}/entrants/{entrant}/", {}) for method in ("get", "patch")),
        *(("post", f"tournaments/{t}/entrants/{entrant}/{path}/", {}) for path in ("substitute", "replace")),
        *(("put", f"tournaments/{t}/{path}/", {}) for path in ("stages", "seeds")),
        *(("post", f"tournaments/{t}/{path}/", {}) for path in ("reopen", "rounds/1/swap")),
        ("post", f"tournaments/{t}/check-in/", {"everyone": True}),
        ("get", f"tournaments/{t}/templates/", {}),
        ("delete", f"tournaments/{t}/rounds/1/", {}),
        ("post", f"tables/{g}/seats/0/forfeit/", {"then": "end"}),
        *(
            ("post", f"tournaments/{t}/{path}/", {})
            for path in ("confirm", "clock", "stop", "doubts/1", "applications/1")
        ),
        *(("get", f"tournaments/{t}/{path}/", {}) for path in ("registration", "applications", "doubts")),
        *(("put", f"tournaments/{t}/{path}/", {}) for path in ("registration", "announcement")),
        ("patch", f"tables/{g}/direction/", {}),
        ("post", f"tables/{g}/corrections/", {}),
        ("post", "clubs/cafe/invitations/", {}),
        ("patch", "clubs/cafe/", {}),
        ("get", "clubs/cafe/players/", {}),
        ("patch", f"players/{player}/", {"name": "x"}),
        ("post", f"players/{player}/links/", {}),
        ("delete", f"players/{player}/links/", {}),
        ("post", f"tables/{g}/end/", {}),
        ("patch", f"tables/{g}/seats/0/", {"bot": True}),
        ("put", "demo/", {"shown": False}),
    ]
    for browser, api in [*outsiders, (phones[1].pages, phones[1].api)]:
        for path in pages:
            assert resolve(path)
            assert browser.post(path, {"bot": ""}).status_code in (403, 404), path
        for method, path, body in calls:
            assert resolve(f"/api/{path}")
            assert getattr(api, method)(f"/api/{path}", body).status_code in (401, 403, 404), path
    assert HistoryEntry.objects.count() == history


def test_a_preview_is_for_organizers_only(night):
    tournament = night.tournament()
    previews.draw_round(tournament=tournament)
    path = f"/api/tournaments/{tournament.key}/rounds/1/tables/"
    assert (night.api.get(path).status_code, APIClient().get(path).status_code) == (200, 404)
    assert Client().get(f"/g/{tournament.tables.get().key}/").status_code == 404


def test_a_discarded_tournament_is_hidden_even_from_its_players(night):
    table, phones = night.table()
    setup_services.set_discarded(tournament=table.tournament, by=None, discarded=True)
    for path in (table.get_absolute_url(), table.tournament.get_absolute_url()):
        assert (phones[0].pages.get(path).status_code, night.pages.get(path).status_code) == (404, 200)
    assert "Thursday" not in phones[0].pages.get("/").text + night.pages.get("/c/cafe/").text


def test_the_demo_is_added_once_and_stays_hidden(night):
    demo.add_demo()
    assert Client().get("/").text.count("Watch a replay") == 2
    night.pages.post("/account/demo/")
    demo.add_demo()
    assert Club.objects.filter(demo=True).count() == 1
    assert "Trix Cup" not in Client().get("/").text + APIClient().get("/api/tournaments/").text
