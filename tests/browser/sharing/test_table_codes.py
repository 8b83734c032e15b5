"""A phone that is signed in as nobody keeps a table's score with its QR code."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import press
from tests.browser.scoring import score_planowanie, totals
from tests.club import takes_all


@pytest.fixture
def code(server, organizer):
    return lambda table, **body: server.api("POST", f"tables/{table}/code/", body, organizer)["url"]


def test_a_scanned_sheet_survives_the_wifi_and_waits_for_two_sides(sit_down, new_page, code):
    table, one, other = sit_down("planowanie", max_hand=2)
    scorer = new_page(link := code(table))
    expect(scorer.locator("#by-code")).to_be_visible()
    assert link.split("/")[-2] not in scorer.url
    scorer.context.set_offline(True)
    score_planowanie(scorer, 1, takes_all(0, 2))
    score_planowanie(scorer, 2, takes_all(0, 1))
    expect(scorer.locator("#unsent")).to_contain_text("2")
    scorer.context.set_offline(False)
    expect(totals(other)).to_have_text(["23", "−2", "−2", "−2"])
    expect(scorer.locator("#two-sides")).to_be_visible()
    expect(scorer.get_by_role("button", name="Confirm the result")).to_have_count(0)

    press(one, "Confirm the result")
    expect(one.locator("#two-sides")).to_contain_text("Your side has confirmed it.")
    expect(other.locator("#verdict h2")).to_have_text("Is this right?")
    press(other, "Confirm the result")
    expect(scorer.locator("#verdict h2")).to_have_text("Result confirmed")
    scorer.goto(link)
    expect(scorer.locator("#cause")).to_contain_text("result is confirmed")


@pytest.mark.thorough
def test_a_deal_that_a_replaced_code_could_not_send_goes_with_the_new_one(sit_down, new_page, code):
    table, player, _ = sit_down("planowanie", max_hand=2)
    scorer = new_page(code(table))
    expect(scorer.locator("#editor-1")).to_be_visible()
    scorer.context.set_offline(True)
    score_planowanie(scorer, 1, takes_all(0, 2))
    new = code(table, replace=True)
    scorer.context.set_offline(False)
    expect(scorer.locator("#problem")).to_contain_text("has replaced this table’s code")
    scorer.goto(new)
    expect(totals(player)).to_have_text(["12", "−1", "−1", "−1"])


def test_a_code_scanned_before_the_round_goes_to_the_scorepad_when_it_starts(server, organizer, new_page, code):
    body = {"club": "pads", "name": "Early", "game": "trix", "real_cards": True}
    root = f"tournaments/{server.api('POST', 'tournaments/', body, organizer)['key']}/"
    server.api("POST", f"{root}entrants/", {"names": ["Ada", "Bea", "Cem", "Dov"]}, organizer)
    server.api("POST", f"{root}rounds/", None, organizer)
    scorer = new_page(code(server.api("GET", f"{root}rounds/1/tables/", None, organizer)["results"][0]["key"]))
    expect(scorer.locator("#cause")).to_contain_text("not started yet")
    server.api("POST", f"{root}rounds/1/start/", None, organizer)
    expect(scorer.locator("#by-code")).to_be_visible()
