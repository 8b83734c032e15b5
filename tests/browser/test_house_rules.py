import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, number, play_until, press, sign_up, wait_for_seq

pytestmark = pytest.mark.laptop

VALUES = {"KH": 75, "QS": 25, "QH": 25, "QC": 25, "QD": 25}


@pytest.mark.thorough
def test_friends_play_a_doubled_complex_deal_and_import_its_record(server, new_page):
    host = sign_up(new_page, server, "friends")
    for step in ("Games", "Play online"):
        press(host, step)
    host.locator("#rules > summary").click()
    press(host, "Trix Complex")
    expect(host.locator("#length")).to_contain_text("8 deals")
    host.get_by_label("Doubling", exact=True).check()
    host.get_by_label("Kingdoms", exact=True).fill("1")
    expect(host.locator("#length")).to_contain_text("2 deals")
    host.get_by_label("Your name").fill(NAMES[0])
    press(host, "Open the table")
    phones = [new_page("about:blank")]
    phones[0].context.add_cookies(host.context.cookies())
    phones[0].goto(host.url)
    link = host.locator("#table-link").text_content()
    for seat, name in enumerate(NAMES[1:], 1):
        phones.append(new_page(link))
        expect(phones[seat].get_by_text("Sit here")).to_have_count(4 - seat)
        phones[seat].get_by_label("Your name").fill(name)
        phones[seat].get_by_text("Sit here").first.tap()
        phones[seat].locator("#invite, #hand").wait_for()

    owner = int(phones[0].locator(".plate:has(.crown)").get_attribute("id").removeprefix("seat-"))
    press(phones[owner], "Complex")
    doubler = {}
    for turn in range(4):
        seat = (owner + turn) % 4
        wait_for_seq(phones[seat], 3 + turn)
        boxes = phones[seat].locator("[name=double]").all()
        for box in boxes:
            box.check()
            doubler[box.get_attribute("value")] = seat
        press(phones[seat], "Double" if boxes else "Pass")
    wait_for_seq(phones[0], 7)
    expect(phones[0].locator(".shown .card")).to_have_count(5)
    play_until(phones, ".gain")

    phones[0].get_by_text("Options").tap()
    with phones[0].expect_download() as download:
        press(phones[0], "Download finished deals")
    (deal,) = json.loads(download.value.path().read_text())["deals"]
    cards, leader, points = deal["moves"].split()[5:], owner, [0] * 4
    for trick in (cards[start : start + 4] for start in range(0, 52, 4)):
        best = max((card for card in trick if card[1] == trick[0][1]), key=lambda card: "23456789TJQKA".index(card[0]))
        taker = (leader + trick.index(best)) % 4
        points[taker] -= 15 + sum(10 * (card[1] == "D") + 2 * VALUES.get(card, 0) for card in trick)
        for card in VALUES.keys() & trick:
            points[leader if doubler[card] == taker else doubler[card]] += VALUES[card]
        leader = taker
    expect(phones[0].locator(".gain")).to_have_count(4)
    assert [number(text) for text in phones[0].locator(".scorebar summary b").all_inner_texts()] == points

    # The club that played a game passes over its record.
    host = sign_up(new_page, server, "neighbours")
    host.goto(f"{server.url}/c/neighbours/games/import/")
    host.locator("[type=file]").set_input_files(download.value.path())
    press(host, "Import")
    press(host, "Replay")
    host.locator(".groups a:has-text('×2')").first.click()
    expect(host.locator("#caption")).to_contain_text("doubles the")


def test_a_preset_keeps_what_was_typed_and_next_time_starts_from_it(server, new_page):
    page = sign_up(new_page, server, "presets")
    press(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Big hands")
    page.get_by_label("Planowanie").first.check()
    press(page, "Planowanie from 13")
    expect(page.locator("#length")).to_contain_text("16 deals")
    page.get_by_label("Players at a table").select_option("5")
    expect(page.locator("#length")).to_contain_text("5 players cannot get 13 cards each")
    page.get_by_label("Players at a table").select_option("3")
    press(page, "Create, and add players")
    for step in ("Presets", "New tournament", "Same as last time", "Create, and add players", "Rules"):
        press(page, step)
    expect(page.get_by_role("heading", name="Big hands")).to_be_visible()
    expect(page.get_by_text("table of 3: 13, 12, 11")).to_be_visible()
    expect(page.get_by_text("Taking more or fewer scores nothing.")).to_be_visible()
