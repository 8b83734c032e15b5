import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, press, sign_in


@pytest.mark.thorough
def test_the_table_deals_again_for_a_player_whose_link_was_opened(server, new_page):
    _, _, links = server.start_table(server.new_organizer("borrowed"), "borrowed", "trix", NAMES)
    borrower, *others = (sign_in(new_page, link) for link in links)
    real = sign_in(new_page, links[0])
    expect(real.get_by_text("The cards are dealt again once")).to_be_visible()
    for phone in others:
        expect(phone.get_by_role("button", name="Yes, deal again")).to_be_in_viewport(ratio=1)
        press(phone, "Yes, deal again")
    expect(real.locator("#hand .card")).to_have_count(13)
    expect(borrower.locator("#hand")).to_have_count(0)
