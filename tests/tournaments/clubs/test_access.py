"""Access that tests/routes.txt cannot describe, because it depends on the state of a club or a tournament."""

import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.club import ClubNight
from tests.routes import FORM, ROUTES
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


def test_publishing_a_club_opens_none_of_its_controls(night, outsiders):
    """routes.txt is tried on an unpublished club, where an outsider is stopped before any control is reached."""
    table, phones = night.table()
    clubs_services.change_club(club=night.club, published=True)
    seat, history = table.seats.first(), HistoryEntry.objects.count()
    ids = {
        "tournament": table.tournament.key,
        "table": table.key,
        "player": seat.player_id,
        "entrant": seat.entrant_id,
        "account": night.account.pk,
        "season": night.club.seasons.create(name="Winter").pk,
        "application": table.tournament.applications.create(device="unknown", name="Late").pk,
    }
    controls = [
        route
        for route in ROUTES
        if route.audience == "organizer"
        and (route.in_api or route.method == "post")
        and set(re.findall(r"{(\w+)}", route.path)) <= ids.keys()
    ]
    assert len(controls) > 100
    for pages, api in [*outsiders, (phones[1].pages, phones[1].api)]:
        for route in controls:
            path = route.path.format(**ids)
            if route.in_api:
                assert getattr(api, route.method)(path, route.body).status_code in (401, 403, 404), route
            else:
                reply = pages.post(path, FORM)
                assert reply.status_code in (403, 404) or reply.url.startswith("/sign-in/"), route
        assert pages.post(f"/members/{seat.player_id}/sign-out/").status_code in (403, 404)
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
