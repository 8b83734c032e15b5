"""The projector, the bracket, the standings and paper, with long names in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import sign_in
from tests.processes import PASSWORD

PEOPLE = ["Abdulrahman Al-Khatib", "Małgorzata Wiśniewska", "عبد الرحمن الخطيب", "Mohammed Abdullah"]
PLAYERS = [f"{name} {number}" for number in range(1, 9) for name in PEOPLE]
PAIRS = [f"{one} / {other}" for one, other in zip(PLAYERS[::2], PLAYERS[1::2], strict=True)]


@pytest.fixture(scope="module")
def start(server, organizer):
    """Starts round 1, and gives the tournament's key."""

    def started(names, game="trix", **settings):
        body = {"club": "pads", "name": "The Friday Cup", "game": game, "real_cards": True, **settings}
        key = server.api("POST", "tournaments/", body, organizer)["key"]
        server.api("POST", f"tournaments/{key}/entrants/", {"names": names}, organizer)
        for step in ("rounds", "rounds/1/start"):
            server.api("POST", f"tournaments/{key}/{step}/", None, organizer)
        return key

    return started


@pytest.fixture(scope="module")
def cup(server, organizer, start):
    """Sixteen pairs, with the semi-finals being played."""
    key = start(PAIRS, rules={"partners": True}, stages=[{"format": "knockout"}], round_minutes=150)
    for number in (1, 2):
        for table in server.api("GET", f"tournaments/{key}/rounds/{number}/tables/")["results"]:
            server.api("POST", f"tables/{table['key']}/result/", {"totals": [1250, -1250]}, organizer)
        for step in ("rounds", f"rounds/{number + 1}/start"):
            server.api("POST", f"tournaments/{key}/{step}/", None, organizer)
    return f"{server.url}/t/{key}/"


def in_language(page, language):
    page.context.add_cookies([{"name": "django_language", "value": language, "domain": "127.0.0.1", "path": "/"}])
    page.reload()


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080)])
def test_the_projector_shows_every_name_at_full_size_and_the_clock_on_one_line(new_page, cup, width, height):
    page = new_page("about:blank", phone=False)
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{cup}projector/")
    following = page.get_by_label("Next page")
    expect(following).to_have_attribute("href", re.compile("width=23" if width == 1024 else "width=33"))
    expect(page.locator(".clock")).to_have_text(re.compile(r"2:\d\d:\d\d"))
    assert page.locator(".clock").evaluate(
        "each => each.offsetHeight < 1.5 * parseFloat(getComputedStyle(each).fontSize)"
    )
    address, shown = re.sub(r"slide=\d+", "slide={}", following.get_attribute("href")), set()
    for slide in range(int(following.inner_text().split("/")[1])):
        page.goto(f"{cup}projector/{address.format(slide)}")
        page.evaluate("document.fonts.ready")
        shown |= set(page.locator(".who bdi").all_inner_texts())
        assert page.locator(".columns").evaluate(
            "each => !each.style.fontSize && each.scrollHeight <= each.clientHeight"
        )
    assert shown == set(PLAYERS)


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_phone_opens_the_bracket_at_the_round_being_played(new_page, cup, language):
    phone = new_page(f"{cup}bracket/")
    in_language(phone, language)
    expect(phone.locator(".match.playing").first).to_be_in_viewport(ratio=0.99)
    cut = (
        "all => all.filter(each => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight).length"
    )
    assert phone.locator(".match").evaluate_all(cut) == 0


def test_a_row_opens_and_a_members_links_outlive_a_shared_refresh(server, organizer, new_page, start):
    key = start(PLAYERS[:4], rounds=1)
    phone = sign_in(new_page, server.api("POST", f"tournaments/{key}/links/", None, organizer)["results"][0]["link"])
    phone.goto(f"{server.url}/t/{key}/")
    server.api("PUT", f"tournaments/{key}/announcement/", {"text": "Tea is served"}, organizer)
    expect(phone.get_by_text("Tea is served")).to_be_visible()
    row = phone.locator(".standing", has=phone.get_by_role("link", name=PLAYERS[0]))
    row.locator("summary").tap(position={"x": 20, "y": 20})
    expect(row.get_by_text("playing at table 1")).to_be_visible()
    row.get_by_role("link", name=PLAYERS[0]).tap()
    expect(phone.locator("h1")).to_have_text(PLAYERS[0])


@pytest.mark.parametrize("language", ["pl", "ar"])
def test_a_long_games_sheet_is_one_page(server, organizer, new_page, start, cup, language):
    long = start(PLAYERS[:4], "planowanie", rules={"max_hand": 13, "sequence": "down_up"}, rounds=1)
    page = new_page(server.url, phone=False)
    # An organizer's copy has the table's code too.
    page.goto(f"{server.url}/sign-in/")
    page.locator("[name=username]").fill("pads")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("main button.primary").click()
    for address, sheets, deals, totals in ((f"{server.url}/t/{long}/", 1, 25, 1), (cup, 2, 20, 2)):
        page.goto(f"{address}print/sheets/")
        in_language(page, language)
        page.evaluate("document.fonts.ready")
        counts = [page.locator(part).count() for part in (".table-code", ".blank tbody tr", ".blank tfoot tr")]
        assert counts == [sheets, sheets * deals, sheets * totals]
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets
