import pytest
from openskill.models import PlackettLuce
from playwright.sync_api import expect

from tests.browser.people import NAMES, number, play_until, press, sign_in


def choose(phone, option):
    phone.get_by_text("Options").tap()
    press(phone, option)


@pytest.mark.thorough
def test_two_members_play_a_rated_game_then_a_rematch_in_which_a_guest_changes_phone(server, new_page):
    organizer = server.new_organizer("rivals")
    key = server.api("POST", "tournaments/", {"club": "rivals", "name": "Cup", "game": "planowanie"}, organizer)["key"]
    server.api("POST", f"tournaments/{key}/entrants/", {"names": NAMES[:2]}, organizer)
    links = server.api("POST", f"tournaments/{key}/links/", None, organizer)["results"]
    host, rival = phones = [sign_in(new_page, each["link"]) for each in links]

    press(host, "Play online")
    host.get_by_label("Planowanie").first.check()
    host.get_by_label("Players at a table").select_option("2")
    host.locator("#rules > summary").tap()
    host.get_by_text("House rules").locator("visible=true").tap()
    host.locator("[name=planowanie-max_hand]").fill("2")
    host.get_by_label("Rated", exact=True).check()
    press(host, "Open the table")
    expect(rival.locator("#open-tables .tag")).to_have_text("Rated")
    press(rival, "Join")
    press(rival, "Sit here")
    for phone in phones:
        expect(phone.locator("#hand")).to_be_visible()
    play_until(phones, ".result")

    totals = [number(phone.locator(".result .mine b").inner_text()) for phone in phones]
    model = PlackettLuce()
    after = model.rate([[model.rating()] for _ in totals], ranks=[-total for total in totals])
    for phone, total, (skill,) in zip(phones, totals, after, strict=True):
        rating = round(1000 + 40 * skill.ordinal())
        expect(phone.locator("#rating-change")).to_contain_text(f"Your rating: {rating}")
        assert ("You won" in phone.locator(".winner").inner_text()) == (total > min(totals))

    press(rival, "Rated rematch")
    expect(rival.get_by_text("Has not answered yet")).to_be_visible()
    expect(host.locator("#rematch-news")).to_contain_text("wants a rematch")
    press(host, "Rated rematch")
    expect(rival.locator("#hand")).to_be_visible()
    assert host.url == rival.url
    choose(host, "Offer to end the game")
    press(rival, "End it")
    expect(host.get_by_text("No deal counts")).to_be_visible()

    press(host, "Rated rematch")
    choose(host, "Make it unrated")
    press(host, "Free the seat")
    guest = new_page(host.locator("#table-link").text_content())
    guest.get_by_label("Your name").fill("Ruth")
    press(guest, "Sit here")
    expect(guest.locator("#hand .card")).to_have_count(2)
    cards = [card.get_attribute("aria-label") for card in guest.locator("#hand .card").all()]
    choose(guest, "Move to another phone")
    new_phone = new_page(guest.locator("#seat-link").inner_text())
    press(new_phone, "Play on this device")
    expect(new_phone.get_by_text("The hand is shown once")).to_be_visible()
    expect(new_phone.locator("#hand .card")).to_have_count(0)
    press(host, "Yes, show the hand")
    expect(new_phone.locator("#hand .card")).to_have_count(2)
    assert [card.get_attribute("aria-label") for card in new_phone.locator("#hand .card").all()] == cards

    choose(host, "Leave the table")
    choose(new_phone, "Bot plays for me")
    expect(new_phone.get_by_role("button", name="Rematch", exact=True)).to_be_visible()
