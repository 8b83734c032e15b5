"""From one posted link to the scorepads, with no personal link sent. All the people are invented."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import press, sign_up
from tests.club import numbered
from tests.processes import PASSWORD, sql


def real_cards_event(server, new_page, slug, pairs):
    """Returns the organizer's desk, and the link that it offers."""
    desk = sign_up(new_page, server, slug)
    token = server.api("POST", "tokens/", {"username": slug, "password": PASSWORD})["token"]
    body = {"club": slug, "name": "Cup", "game": "trix", "rules": {"partners": True}, "rounds": 1, "real_cards": True}
    key = server.api("POST", "tournaments/", body, token)["key"]
    server.api("POST", f"tournaments/{key}/entrants/", {"names": pairs}, token)
    desk.goto(f"{server.url}/t/{key}/desk/")
    return desk, desk.locator("#group-link figcaption").inner_text()


def pick(phone, name):
    phone.get_by_role("button", name=f"{name} with").click()
    expect(phone.get_by_role("heading", name=name)).to_be_visible()
    return phone


def start_round_1(desk):
    for step in ("Preview round 1", "Start round 1"):
        press(desk, step)
    expect(desk.get_by_role("heading", name="Round 1 of 1")).to_be_visible()


def test_the_right_one_of_two_phones_moves_on_to_its_scorepad(server, new_page):
    desk, link = real_cards_event(server, new_page, "quick", ["Ala / Omar", "Ruth / Sam"])
    desk.evaluate("() => { navigator.share = async ({ text }) => (window.sent = text); }")
    desk.get_by_text("Send", exact=True).click()
    assert desk.evaluate("window.sent").endswith(f"I will let you in. {link}")
    # As on plain http.
    desk.evaluate("navigator.share = undefined; delete Navigator.prototype.clipboard")
    desk.get_by_text("Send", exact=True).click()
    expect(desk.get_by_role("button", name="WhatsApp")).to_be_visible()
    press(desk, "Copy message")
    desk.get_by_label("Announcement").press("ControlOrMeta+v")
    expect(desk.get_by_label("Announcement")).to_have_value(desk.evaluate("window.sent"))
    start_round_1(desk)

    ala, omar = pick(new_page(link), "Ala"), pick(new_page(link), "Ala")
    expect(desk.locator("#requests-doubtful li")).to_have_count(2)
    row = desk.get_by_role("listitem").filter(has_text=ala.locator(".own-code b").inner_text())
    row.get_by_role("button", name="Let in").click()
    expect(ala.locator("#editor-1")).to_be_visible()
    expect(omar.get_by_text("did not let you in as Ala")).to_be_visible()


@pytest.mark.thorough
@pytest.mark.laptop
@pytest.mark.timeout(900)
def test_16_pairs_get_from_one_link_to_their_scorepads(server, new_page):
    pairs = numbered(16, pairs=True)
    desk, link = real_cards_event(server, new_page, "hall", pairs)
    names = [name for pair in pairs for name in pair.split(" / ")]

    def arrive(name):
        phone = new_page(link)
        phone.get_by_label("Find your name").fill(name.lower())
        expect(phone.locator(".names li")).to_have_count(1)
        return pick(phone, name)

    early = [arrive(name) for name in names[:20]]
    press(early[0], "That is not me")
    # Or the desk might still offer the first 20, with the request that has been taken back.
    expect(desk.get_by_role("button", name="Let 19 people in")).to_be_visible()
    pick(early[0], names[0])
    press(desk, "Let 20 people in")
    for phone in early:
        phone.wait_for_url(server.url + "/")
    start_round_1(desk)
    for phone in early:
        press(phone, "Open the scorepad")

    late = [arrive(name) for name in names[20:]]
    press(desk, "Let 12 people in")
    for name, phone in zip(names, early + late, strict=True):
        expect(phone.locator("#editor-1")).to_be_visible()
        expect(phone.locator("#pad")).to_contain_text(name)
    tables = [phone.url for phone in early + late]
    assert (tables[0::2] == tables[1::2], sorted(map(tables.count, set(tables)))) == (True, [4] * 8)
    assert sql(server.data, "SELECT count(*) FROM tournaments_personallink") == [(0,)]
