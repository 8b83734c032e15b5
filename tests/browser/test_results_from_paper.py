"""A four-pair cup whose results are typed on the desk, up to its podium. The people are invented."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import press, sign_in
from tests.processes import PASSWORD

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

PAIRS = ["Abdulrahman Al-Khatib / Małgorzata Wiśniewska", "عبد الرحمن الخطيب / ليلى", "Ala / Sam", "Ruth / Omar"]


@pytest.fixture
def cup(server, organizer):
    body = {"club": "pads", "name": "Winter Cup", "game": "trix", "rules": {"partners": True}, "real_cards": True}
    key = server.api("POST", "tournaments/", {**body, "stages": [{"format": "knockout"}]}, organizer)["key"]

    def api(method, path, body=None):
        return server.api(method, f"tournaments/{key}/{path}", body, organizer)

    api("POST", "entrants/", {"names": PAIRS})
    api("POST", "rounds/")
    api("POST", "rounds/1/start/")
    return key, api


def open_desk(new_page, server, key):
    desk = new_page(f"{server.url}/sign-in/")
    desk.locator("[name=username]").fill("pads")
    desk.locator("[name=password]").fill(PASSWORD)
    desk.keyboard.press("Enter")
    desk.wait_for_url(lambda url: "sign-in" not in url)
    desk.goto(f"{server.url}/t/{key}/desk/")
    desk.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++)")
    return desk


def test_a_cup_from_paper_to_its_podium(server, new_page, cup):
    key, api = cup
    desk = open_desk(new_page, server, key)
    first, second = (desk.locator(".tables .panel").nth(number) for number in (0, 1))
    boxes = first.locator(".box input")
    boxes.first.tap()
    desk.keyboard.type("١٢")

    # Meanwhile a player at the other table types their result, and a rival confirms it.
    table = api("GET", "rounds/1/tables/")["results"][1]
    links = {each["player"]["id"]: each["link"] for each in api("POST", "links/")["results"]}
    scorer, rival = (sign_in(new_page, links[seat["player"]]) for seat in table["seats"][:2])
    for phone in (scorer, rival):
        phone.goto(f"{server.url}/g/{table['key']}/pad/")
    press(scorer, "Type the result")
    scorer.locator("[data-minus]").first.tap()
    scorer.keyboard.type("1005")
    expect(scorer.locator(".box input").last).to_have_value("1005")
    press(scorer, "Save result")
    expect(second).to_contain_text("unconfirmed")
    press(rival, "Confirm the result")
    expect(second).not_to_contain_text("unconfirmed")

    expect(boxes.first).to_be_focused()
    desk.keyboard.type("٠")
    expect(boxes.first).to_have_value("120")
    expect(boxes.last).to_have_value("-120")
    first.get_by_role("button", name="Save result").tap()
    expect(first.locator(".seating b")).to_have_text(["120", "−120"])
    assert desk.evaluate("taps") == 2

    press(desk, "Preview round 2")
    press(desk, "Start round 2")
    expect(boxes).to_have_count(2)
    losers, winners = (side.locator(".sitter").all_inner_texts() for side in first.locator(".side").all())
    boxes.last.fill("1342")
    press(desk, "Save result")
    expect(first.locator(".error")).to_contain_text("multiple of 5")
    boxes.last.fill("1340")
    press(desk, "Save result")
    press(desk, "Publish final standings")

    expect(desk.locator("#podium .place-1 .sitter")).to_have_text(winners)
    expect(desk.locator("#podium .place-2 .sitter")).to_have_text(losers)
    expect(desk.locator("#final-score td")).to_have_text(["1340", "−1340"])
    expect(desk.locator(".standing .reached")).to_contain_text(["Winner", "Runner-up", "Semi-final", "Semi-final"])
    expect(desk.locator("main")).not_to_contain_text("correction")
    assert desk.locator("#podium .place-1").bounding_box()["y"] < 400
    assert desk.evaluate("document.documentElement.scrollWidth <= innerWidth")
