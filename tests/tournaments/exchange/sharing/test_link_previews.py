"""Open Graph tags: which links have them, and what they say."""

import html
import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from tests.club import by_number, finish_tables, numbered
from tests.routes import ROUTES, World, visit
from tournaments.competition.rounds import previews
from tournaments.models import Club, Season, Tournament

SITE = "http://127.0.0.1:8000"


def tags_in(page):
    return {name: html.unescape(value) for name, value in re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page)}


def test_a_link_is_previewed_in_the_language_of_whoever_shared_it(night):
    tournament = night.tournament()
    Tournament.objects.update(name='"><b>Cup')
    path = f"/t/{tournament.key}/"
    english = tags_in(Client().get(path, headers={"Host": "localhost"}).text)
    assert (english["title"], english["description"]) == ('"><b>Cup', "Standings · Cafe · Planowanie · 3 rounds")
    assert english["url"] == SITE + path
    assert english["image"] == f"{SITE}/api/tournaments/{tournament.key}/standings.png?preview=true"
    page = Client().get(f"{path}?lang=pl").text
    polish = tags_in(page)
    assert (polish["locale"], polish["image"]) == ("pl_PL", english["image"] + "&lang=pl")
    assert polish["description"].endswith("3 rundy")
    assert '<html lang="en"' in page
    assert tags_in(Client().get(path, headers={"Accept-Language": "pl"}).text) == polish


def test_what_a_stranger_may_not_see_has_no_preview(night):
    tournament = night.tournament(names=numbered(4))
    previews.draw_round(tournament=tournament)
    season = Season.objects.create(club=night.club, name="Winter")
    assert "seating" not in tags_in(night.pages.get(f"/t/{tournament.key}/rounds/").text)["image"]
    for path in (
        "/c/cafe/",
        season.get_absolute_url(),
        f"/t/{tournament.key}/?code=x",
        f"/t/{tournament.key}/?after=9",
    ):
        assert tags_in(night.pages.get(path).text) == {}
    Club.objects.update(published=True)
    assert tags_in(Client().get(season.get_absolute_url()).text)["title"] == "Winter"
    night.api.post(f"/api/tournaments/{tournament.key}/discard/")
    page = night.pages.get(tournament.get_absolute_url()).text
    assert (tags_in(page), "data-share" in page) == ({}, False)


@pytest.mark.thorough
def test_every_preview_and_share_button_works_and_no_secret_link_has_one(night, drawn):
    world, previewed, pictures = World(night), set(), set()
    Club.objects.update(published=True)
    for route in ROUTES:
        if route.method == "get" and not route.in_api:
            page = visit(route, world.ids, night.pages, None)[1]
            pictures |= set(map(html.unescape, re.findall(r'href="([^"]+)" data-share', page)))
            if tags := tags_in(page):
                previewed |= set(re.findall(r"^/(\w+)/", route.path))
                assert Client().get(tags["url"].removeprefix(SITE)).status_code == 200, route
                pictures |= {tags["image"].removeprefix(SITE)} if "image" in tags else set()
    assert previewed == {"t", "g", "c"}
    kinds = {urlsplit(each).path.rpartition("/")[2] for each in pictures}
    assert kinds >= {f"{each}.png" for each in ("standings", "seating", "fixtures", "bracket", "result", "position")}
    assert {each: code for each in pictures if (code := Client().get(each).status_code) != 200} == {}


def test_a_personal_link_has_no_preview(night):
    tournament = night.tournament()
    link = night.api.post(f"/api/tournaments/{tournament.key}/links/").json()["results"][0]["link"]
    reply = Client().get(link.removeprefix(SITE))
    assert (reply.status_code, tags_in(reply.text)) == (200, {})


def test_a_scorepad_has_a_preview_only_once_its_game_is_over(night):
    (table,) = night.start(night.tournament(names=numbered(4), max_hand=1, settings={"real_cards": True}))
    assert tags_in(Client().get(f"/g/{table.key}/pad/").text) == {}
    finish_tables([table], by_number)
    assert "/result.png" in tags_in(Client().get(f"/g/{table.key}/pad/").text)["image"]
