import re

import pytest
from django.test import Client
from django.utils import translation

from engine.translation import ngettext
from tests.club import game_of
from tests.languages.test_marking import latin_words_in
from tests.routes import ROUTES, World, visit


@pytest.mark.parametrize("role", ["seated", "organizer"])
def test_arabic_pages_have_no_english_left(night, role):
    world = World(night)
    pages, found = (night if role == "organizer" else world.seated).pages, {}
    pages.defaults["HTTP_ACCEPT_LANGUAGE"] = "ar-SY,ar;q=0.9,en;q=0.5"
    for route in ROUTES:
        if not route.path.startswith("/api/"):
            reply, content = visit(route, world.ids, pages, None)
            content = re.sub(r'(?s)<select name="time_zone".*?</select>', "", content)
            if "text/html" in reply.get("Content-Type", "") and (words := latin_words_in(content)):
                found[route.path] = words
    assert not found, "\n".join(f"{path}: {words}" for path, words in found.items())


def test_the_switcher_overrules_the_browser_and_returns_to_the_page(db):
    browser = Client(headers={"Accept-Language": "pl"})
    assert '<html lang="pl" dir="ltr">' in browser.get("/practice/").text
    reply = browser.post("/language/", {"language": "ar"}, headers={"Referer": "http://testserver/practice/"})
    assert '<html lang="ar" dir="rtl">' in browser.get(reply["Location"]).text
    assert '<html lang="en" dir="ltr">' in Client(headers={"Accept-Language": "fr"}).get("/").text


def test_the_engines_refusal_is_translated_and_its_code_is_not(night):
    table, phones = night.table(max_hand=2)
    body = {"move": "7", "seq": game_of(table).seq}
    refusals = [
        phones[1].api.post(f"/api/tables/{table.key}/moves/", body, headers={"Accept-Language": language}).json()
        for language in ("en", "pl", "ar")
    ]
    assert {each["code"] for each in refusals} == {"bid_range"}
    assert ["bid" in refusals[0]["detail"], "deklar" in refusals[1]["detail"], "طلب" in refusals[2]["detail"]] == [
        True
    ] * 3


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("pl", {1: "1 lewa", 2: "2 lewy", 5: "5 lew", 12: "12 lew", 22: "22 lewy"}),
        ("ar", {3: "3 أكلات", 11: "11 أكلة"}),
    ],
)
def test_plurals(language, forms):
    with translation.override(language):
        assert {
            count: ngettext("{count} trick", "{count} tricks", count).format(count=count) for count in forms
        } == forms
