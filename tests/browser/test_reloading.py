import pytest
from playwright.sync_api import expect

from tests.browser.people import press, sign_up

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]


def test_reloading_after_a_link_or_token_is_shown_sends_nothing_again(server, new_page):
    page = sign_up(new_page, server, "reloading")
    page.goto(f"{server.url}/c/reloading/settings/")
    press(page, "Invite another")
    invitation = page.locator("#organizers code").inner_text()
    page.reload()
    expect(page.get_by_role("button", name="Cancel 1 unused invitation")).to_be_visible()
    expect(new_page(invitation).get_by_role("heading", level=1)).to_contain_text("Help run")

    page.goto(f"{server.url}/account/")
    page.get_by_text("API tokens").click()
    press(page, "Make a token")
    token = page.locator("#new-token").inner_text()
    page.reload()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    assert server.api("GET", "me/", token=token)["username"] == "reloading"

    page.get_by_text("Reset an organizer’s password").click()
    page.get_by_label("Sign-in name").fill("reloading")
    press(page, "Make a link")
    reset = page.locator("#reset code").inner_text()
    page.reload()
    expect(page.locator("#reset code")).to_have_count(0)
    expect(new_page(reset).get_by_label("New password")).to_be_visible()
