"""The manifest, and which responses a browser is allowed to keep."""

import struct

import pytest
from django.test import Client

from tests.club import Phone
from tests.routes import ROUTES, World, visit
from tournaments.common.web.offline import KEEP_HEADER

REAL = {"real_cards": True}


def test_the_manifest_is_in_the_pages_language_and_its_icons_have_their_sizes(db, client):
    assert "/manifest.webmanifest?lang=ar" in client.get("/", headers={"Accept-Language": "ar"}).text
    app = client.get("/manifest.webmanifest?lang=ar").json()
    assert (app["lang"], app["dir"], app["display"], app["start_url"]) == ("ar", "rtl", "standalone", "/")
    assert not app["description"].isascii()
    assert {icon["purpose"] for icon in app["icons"]} == {"any", "maskable"}
    for icon in app["icons"]:
        width, height = struct.unpack(">II", client.get(icon["src"]).getvalue()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
    assert client.get("/manifest.webmanifest?lang=nonsense").json()["lang"] == "en"


@pytest.mark.parametrize(
    ("host", "secure", "caching"),
    [
        ("testserver", False, "private, max-age=86400"),
        ("testserver", True, "private, no-cache"),
        ("localhost:8000", False, "private, no-cache"),
        ("[::1]:8000", False, "private, no-cache"),
    ],
)
def test_the_browsers_cache_opens_a_scorepad_unasked_only_where_no_worker_can(night, host, secure, caching):
    table, phones = night.table(settings=REAL)
    reply = phones[0].pages.get(f"/g/{table.key}/pad/", secure=secure, headers={"Host": host})
    assert (reply["Cache-Control"], KEEP_HEADER in reply) == (caching, True)
    assert "Cookie" in reply["Vary"]


def test_only_those_with_a_part_in_a_real_card_sheet_keep_it(night):
    table, phones = night.table(settings=REAL)

    def kept_by(*clients):
        replies = [each.get(f"/g/{table.key}/pad/") for each in clients]
        assert [KEEP_HEADER in each for each in replies] == [each["Cache-Control"] != "no-store" for each in replies]
        return [KEEP_HEADER in each for each in replies]

    assert kept_by(phones[0].pages, night.pages, Phone().pages, Client()) == [True, True, False, False]
    night.api.patch(f"/api/tables/{table.key}/direction/", {"real_cards": False})
    assert kept_by(phones[0].pages, night.pages) == [False, False]


@pytest.mark.thorough
def test_no_other_address_is_marked_for_keeping(night):
    world = World(night)
    marked = {
        route.path
        for route in ROUTES
        if route.method == "get" and KEEP_HEADER in visit(route, world.ids, world.seated.pages, world.seated.api)[0]
    }
    assert "/offline/" in marked
    assert all(path.endswith("/pad/") and "{table}" not in path for path in marked - {"/offline/"})
