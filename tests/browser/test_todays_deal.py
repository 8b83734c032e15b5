from playwright.sync_api import expect

from tests.browser.daily import play_todays_deal
from tests.browser.people import NAMES, press, sign_in


def test_two_members_play_todays_deal_and_a_hint_is_for_practice(server, organizer, new_page):
    _, table, links = server.start_table(organizer, "pads", "planowanie", NAMES[:2])
    server.api("POST", f"tables/{table}/end/", None, organizer)
    first, second = (sign_in(new_page, link) for link in links)
    play_todays_deal(first)
    expect(first.get_by_text("Nobody else has finished it yet")).to_be_visible()
    second.reload()
    expect(second.get_by_text("1 member has played it")).to_be_visible()
    play_todays_deal(second)
    expect(first.locator("#daily-results tbody td:last-child")).to_have_text(["50", "50"])
    first.locator("#daily-results").get_by_role("link", name="The bot, in this seat").click()
    first.wait_for_url("**/replay/")
    press(second, "More deals")
    press(second, "Practice")
    press(second, "Deal")
    press(second, "Hint")
    expect(second.locator("#status")).to_contain_text("The bot would")
    expect(second.locator("#moves .hinted")).to_be_enabled()
