"""Friends keep score at home, on their phones. All the people are invented."""

from math import sqrt

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, press, sign_in
from tests.browser.scoring import score_planowanie, totals
from tests.club import takes_all

pytestmark = pytest.mark.thorough

SMALLEST = {"width": 320, "height": 553}


def first_ratings():
    """The ratings of four newcomers after one game with no tie, by place, from Weng and Lin's Plackett-Luce update."""
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    spread = sqrt(4 * (variance + (25 / 6) ** 2))
    for place in range(4):
        chances = [1 / (4 - ahead) for ahead in range(place + 1)]
        mu = 25 + variance / spread * (1 - sum(chances))
        learned = sum(each * (1 - each) for each in chances) * (sqrt(variance) / spread) ** 3
        yield round(1000 + 40 * (mu - 3 * sqrt(variance * (1 - learned))))


def test_from_the_home_page_to_a_changed_rating(server, organizer, new_page):
    # The club's one tournament, which has yet to start, gives it its members and its usual rules.
    body = {"club": "pads", "name": "Thursday", "game": "planowanie", "rules": {"max_hand": 3}, "rounds": 1}
    key = server.api("POST", "tournaments/", body, organizer)["key"]
    server.api("POST", f"tournaments/{key}/entrants/", {"names": NAMES}, organizer)
    links = server.api("POST", f"tournaments/{key}/links/", None, organizer)["results"]
    link_of = {each["player"]["name"]: each["link"] for each in links}
    scorer, rival = (sign_in(new_page, link_of[name]) for name in NAMES[:2])

    taps = ["Keep score", *NAMES[1:], "Open the scorepad"]
    for name in taps:
        press(scorer, name)
    expect(scorer.locator("#stakes")).to_have_text("Rated")

    scorer.context.set_offline(True)
    score_planowanie(scorer, 1, takes_all(0, 3))
    score_planowanie(scorer, 2, takes_all(1, 2))
    scorer.context.set_offline(False)
    score_planowanie(scorer, 3, takes_all(2, 1))
    # Taking every trick as bid scores 10 and the hand's size, and each of the others loses a point.
    expect(totals(scorer)).to_have_text([f"{13 - 2}", f"{12 - 2}", f"{11 - 2}", "−3"])
    expect(scorer.locator("#verdict")).to_contain_text("waits for another player")
    assert server.api("GET", "clubs/pads/ratings/?pool=planowanie", None, organizer)["results"] == []

    press(rival, "Check the sheet")
    press(rival, "Confirm the result")
    ratings = list(first_ratings())
    for phone, rating in zip((scorer, rival), ratings, strict=False):
        expect(phone.locator("#rating-change")).to_contain_text(f"{rating} (+{rating - 1000})")
        phone.goto(server.url)
        expect(phone.locator(".club-card")).to_contain_text(f"Planowanie rating {rating}")
    rows = server.api("GET", "clubs/pads/ratings/?pool=planowanie", None, organizer)["results"]
    assert [(row["name"], row["rating"]) for row in rows] == list(zip(NAMES, ratings, strict=True))

    # The next time, three taps do. A guest is typed, and the form says what that means.
    press(rival, "Keep score")
    rival.locator("#same-table").click()
    rival.get_by_label("Player 4").fill("Uncle Bob")
    expect(rival.locator("[data-guests]")).to_contain_text("A game with a guest is not rated.")
    press(rival, "Open the scorepad")
    expect(rival.locator("#stakes")).to_have_text("Not rated: Uncle Bob is a guest")


def test_a_visitor_keeps_score_and_a_friend_follows_the_sheet(server, new_page):
    scorer = new_page(server.url)
    press(scorer, "Keep score")
    for number, name in enumerate(("Ola", "Jan", "Ewa"), 1):
        scorer.get_by_label(f"Player {number}").fill(name)
    scorer.locator("#rules > summary").click()
    scorer.get_by_role("radio", name="Planowanie").check()
    press(scorer, "Pass the deal")
    press(scorer, "Open the scorepad")
    friend = new_page(scorer.locator("[data-copy]").get_attribute("data-copy"))
    expect(friend.locator(".paper thead")).to_contain_text("JanEwaOla")
    score_planowanie(scorer, 1, takes_all(1, 10, 3))
    expect(totals(friend)).to_have_text(["−1", "20", "−1"])
    expect(friend.locator(".editor")).to_have_count(0)
    scorer.get_by_text("Options").click()
    press(scorer, "End the game")
    expect(friend.locator("#verdict h2")).to_have_text("Game over")


def spilling(page, selector):
    """The texts of those elements whose content is wider than they are."""
    expect(page.locator(selector).first).to_be_visible()
    return page.locator(selector).evaluate_all(
        "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.innerText)"
    )


@pytest.mark.parametrize("language", ["en", "pl", "ar"])
def test_the_front_page_and_its_bar_fit_the_smallest_phone(server, new_page, language):
    page = new_page("about:blank")
    page.set_viewport_size(SMALLEST)
    page.set_extra_http_headers({"Accept-Language": language})
    page.goto(server.url)
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert spilling(page, ".bar, .hero") == []


def test_a_sheet_a_lobby_and_a_call_cut_nothing_on_the_smallest_phone(server, new_page):
    organizer = server.new_organizer("small")
    cup = server.api("POST", "tournaments/", {"club": "small", "name": "Cup", "game": "trix"}, organizer)["key"]
    server.api("POST", f"tournaments/{cup}/entrants/", {"names": NAMES}, organizer)
    links = server.api("POST", f"tournaments/{cup}/links/", None, organizer)["results"]
    link_of = {each["player"]["name"]: each["link"] for each in links}
    host = server.api("POST", "devices/", {"link": link_of[NAMES[0]]})["token"]
    phone = sign_in(new_page, link_of[NAMES[1]])
    phone.set_viewport_size(SMALLEST)

    body = {"game": "trix", "real_cards": True, "players": [each["player"]["id"] for each in links]}
    sheet = server.api("POST", "clubs/small/tables/", body, host)
    server.api("POST", f"tables/{sheet['key']}/result/", {"totals": [-1050, 350, 300, 400]}, host)
    phone.goto(sheet["url"])
    assert spilling(phone, ".paper tfoot td, .paper thead bdi, .places li") == []

    body |= {"game": "planowanie", "players": [*body["players"], "Ola", "Jan", "Ewa"]}
    seven = server.api("POST", "clubs/small/tables/", body, host)
    penalty = {"kind": "penalty", "seat": 0, "points": -1000, "reason": "Reneged"}
    server.api("POST", f"tables/{seven['key']}/corrections/", penalty, organizer)
    phone.goto(seven["url"])
    expect(totals(phone).first).to_contain_text("1000")
    assert spilling(phone, ".paper td, .paper thead bdi") == []

    body = {"game": "planowanie", "table_size": 3, "rated": True}
    friendly = server.api("POST", "clubs/small/tables/", body, host)
    phone.goto(friendly["url"])
    phone.get_by_role("button", name="Sit here").first.click()
    expect(phone.get_by_role("button", name="Host away?")).to_be_visible()
    assert spilling(phone, ".rows .row, .rows .buttons") == []

    third = server.api("POST", "devices/", {"link": link_of[NAMES[2]]})["token"]
    server.api("POST", f"tables/{friendly['key']}/lobby/2/", {}, third)
    expect(phone.locator("#hand")).to_be_visible()
    phone.goto(f"{server.url}/practice/")
    expect(phone.locator("#table-call")).to_contain_text(NAMES[0])
    assert spilling(phone, "#table-call :is(b, small)") == []
    press(phone, "Deal")
    expect(phone.locator("#hand")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollHeight") <= SMALLEST["height"]
