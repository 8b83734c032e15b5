"""From Game over to a mistake, its reason, another try at it, and today's deal, on a phone."""

import json

from playwright.sync_api import expect

from tests.browser.daily import play_todays_deal
from tests.browser.people import NAMES, press, tap_a_move
from tests.processes import manage
from tests.tournaments.tables.test_analysis import record
from tournaments.common.web.cookies import DEVICE_COOKIE


def blunder_and_finish(server, new_page, tmp_path):
    """Returns a phone at Game over. Its player was dealt the three top trumps, and bid nothing."""
    manage(server.data, "create_club", "learning")
    game = record("2C 3C 4C")
    (file := tmp_path / "game.json").write_text(json.dumps(game))
    source = manage(server.data, "import_games", file, "--club", "learning").stdout.split()[0]
    copy = server.api("POST", f"tables/{source.split('/')[-2]}/deals/1/practice/", {"move": 0, "level": "easy"})
    phone = new_page(server.url)
    phone.context.add_cookies([{"name": DEVICE_COOKIE, "value": copy["token"], "url": server.url}])
    phone.goto(f"{server.url}/g/{copy['table']['key']}/")
    press(phone, "0")
    for _ in range(3):
        expect(phone.locator("#hand button:enabled").first).to_be_visible()
        tap_a_move(phone)
    expect(phone.locator(".felt")).to_contain_text("Deal 2 of")
    server.api("POST", f"tables/{copy['table']['key']}/end/", None, copy["token"])
    return phone


def test_a_blunder_is_explained_after_the_game_and_comes_back_until_it_is_put_right(
    server, organizer, new_page, tmp_path
):
    phone = blunder_and_finish(server, new_page, tmp_path)
    expect(phone.locator(".result .primary")).to_have_text("Review")
    press(phone, "Review")
    mistake = phone.locator("#mistakes li")
    for text in ("Blunder", "In the game: Bid 0", "Better: Bid 3"):
        expect(mistake).to_contain_text(text)
    reason = mistake.locator(".reason").inner_text()
    assert reason.endswith(".")
    press(phone, "See the first mistake")
    phone.wait_for_url("**/replay/1/0/**")
    phone.go_back()

    press(phone, "Retry my mistakes")
    expect(phone.locator("#hand .card")).to_have_count(3)
    expect(phone.locator("main")).not_to_contain_text("Better")
    press(phone, "1")
    expect(phone.get_by_role("heading", name="Not this time")).to_be_visible()
    expect(phone.locator("#reason")).to_have_text(reason)
    hand, buttons = phone.locator(".hand").bounding_box(), phone.locator(".onward").bounding_box()
    assert hand["y"] + hand["height"] <= buttons["y"] <= phone.viewport_size["height"] - buttons["height"]
    press(phone, "Next position")
    press(phone, "3")
    expect(phone.get_by_role("heading", name="That’s right")).to_be_visible()
    press(phone, "Finish")
    expect(phone.locator("main")).to_contain_text("You have put 1 mistake right.")

    _, table, links = server.start_table(organizer, "pads", "planowanie", NAMES[:2])
    server.api("POST", f"tables/{table}/end/", None, organizer)
    phone.goto(links[0])
    press(phone, "Play on this device")
    play_todays_deal(phone)
    press(phone, "Review the deal")
    expect(phone.locator("main")).to_contain_text("Accuracy")
