import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import press, sign_in
from tests.processes import manage
from tests.tournaments.tables.test_analysis import record


def test_a_mistake_is_opened_from_the_replay_and_played_again(server, new_page, tmp_path):
    manage(server.data, "create_club", "review")
    (file := tmp_path / "game.json").write_text(json.dumps(record("2C 3C 4C")))
    page = new_page(manage(server.data, "import_games", file, "--club", "review").stdout.split()[0] + "replay/1/5/")
    press(page, "Analyse this deal")
    expect(page.locator("#analysing")).to_be_visible()
    press(page, "Next move")
    button = page.locator("#next-move").bounding_box()
    expect(page.locator("#analysing")).to_be_hidden()
    expect(page.locator("#count")).to_have_text("6 / 12")
    assert page.locator("#next-move").bounding_box() == pytest.approx(button, abs=1)
    press(page, "Previous mistake")
    expect(page.locator("#verdict")).to_contain_text("Better: 3")
    expect(page.locator("#verdict .wrong")).to_contain_text("the move made")
    page.get_by_role("button", name="Play on from here as Ala").click()
    expect(page).to_have_title("● Your turn · Planowanie · Trickbook")
    press(page, "3")
    expect(page.locator("#hand-AS")).to_be_enabled()
    expect(page.locator("#seat-1 .count")).to_have_text("0 / 3")


def test_a_waiting_player_is_taken_to_the_table_and_a_forced_card_plays_itself(server, new_page):
    organizer = server.new_organizer("online")
    body = {"club": "online", "name": "Online", "game": "planowanie", "rules": {"max_hand": 1}, "move_seconds": 60}
    root = "tournaments/" + server.api("POST", "tournaments/", body, organizer)["key"]
    server.api("POST", f"{root}/entrants/", {"names": ["Ala", "Sam"]}, organizer)
    phones = [
        sign_in(new_page, each["link"]) for each in server.api("POST", f"{root}/links/", None, organizer)["results"]
    ]
    for path in ("rounds/", "rounds/1/start/"):
        server.api("POST", f"{root}/{path}", None, organizer)
    for phone in phones:
        expect(phone.locator("#status .clock")).to_contain_text("+60")
        phone.get_by_text("Options").click()
        phone.get_by_label("Play a forced card for me").check()
        phone.get_by_text("Options").click()
    for phone in sorted(phones, key=lambda each: "Your turn" not in each.title()):
        press(phone, "0")
    expect(phones[0].get_by_text("Game over")).to_be_visible()
