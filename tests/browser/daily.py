"""Playing today's deal with a finger."""

from playwright.sync_api import expect

from tests.browser.people import tap_a_move


def play_todays_deal(phone, game="Planowanie"):
    """From a member's home page to the deal's result."""
    phone.locator('li[id^="daily-"]', has_text=game).get_by_role("button", name="Play").click()
    result, move = phone.locator("#daily-results"), phone.locator("#moves button:enabled").first
    while True:
        expect(result.or_(move)).to_be_visible()
        if result.count():
            return
        tap_a_move(phone)
