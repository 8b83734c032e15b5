from playwright.sync_api import expect

from tests.browser.people import NAMES, play_until, press, sign_in


def test_a_member_plays_on_a_phone_moves_to_a_laptop_and_signs_the_phone_out(server, new_page):
    organizer = server.new_organizer("two-devices")
    _, _, links = server.start_table(organizer, "two-devices", "planowanie", NAMES[:2], max_hand=3)
    rival, phone = phones = [sign_in(new_page, link) for link in links]
    play_until(phones, ".status:has-text('lead')")

    laptop = new_page(links[1], phone=False)
    press(laptop, "Play on this device")
    expect(laptop.get_by_text("Your cards are not shown on this device")).to_be_visible()
    expect(laptop.locator("#hand")).to_have_count(0)
    expect(phone.locator("#hand .card")).to_have_count(3)
    cards = [card.get_attribute("aria-label") for card in phone.locator("#hand .card").all()]

    press(laptop, "Play here")
    expect(phone.locator("#hand")).to_have_count(0)
    expect(laptop.get_by_text("The hand is shown once")).to_be_visible()
    press(rival, "Yes, show the hand")
    expect(laptop.locator("#hand .card")).to_have_count(3)
    assert [card.get_attribute("aria-label") for card in laptop.locator("#hand .card").all()] == cards
    expect(phone.get_by_role("button", name="Play here")).to_be_visible()

    laptop.goto(server.url)
    press(laptop, "Devices (2)")
    rows = laptop.locator("#devices li")
    expect(rows.first).to_contain_text("this device")
    expect(rows.last).to_contain_text("Chrome")
    rows.last.get_by_role("button", name="Sign out").click()
    expect(rows).to_have_count(1)
    expect(phone.get_by_text("signed out from another of your devices")).to_be_visible()
