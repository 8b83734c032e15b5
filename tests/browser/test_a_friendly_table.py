"""The parts of an online table's page that are fetched apart from the felt."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import press, sign_in


@pytest.fixture
def friendly(server, organizer, new_page, numbers):
    """A table of two that has been dealt. Gives its key, the host's token, and the other player's phone."""
    body = {"club": "pads", "name": "Thursday", "game": "planowanie"}
    cup = server.api("POST", "tournaments/", body, organizer)["key"]
    names = [f"{name} {next(numbers)}" for name in ("Ala", "Omar")]
    server.api("POST", f"tournaments/{cup}/entrants/", {"names": names}, organizer)
    first, second = (
        each["link"] for each in server.api("POST", f"tournaments/{cup}/links/", None, organizer)["results"]
    )
    host = server.api("POST", "devices/", {"link": first})["token"]
    table = server.api("POST", "clubs/pads/tables/", {"game": "planowanie", "table_size": 2}, host)
    phone = sign_in(new_page, second)
    phone.goto(table["url"])
    press(phone, "Sit here")
    expect(phone.locator("#hand")).to_be_visible()
    return table["key"], host, phone


def test_options_follow_who_is_host_and_the_end_of_the_game(server, friendly):
    key, host, phone = friendly
    ending = phone.locator("#seat-options button", has_text="End this game")
    expect(ending).to_have_count(0)
    server.api("POST", f"tables/{key}/leave/", None, host)
    expect(ending).to_have_count(1)
    server.api("PATCH", f"tables/{key}/seats/0/", {"bot": False}, host)
    expect(ending).to_have_count(0)
    expect(phone.locator("#seat-options")).to_contain_text("Leave the table")
    server.api("POST", f"tables/{key}/end/", None, host)
    expect(phone.locator("#seat-options button")).to_have_count(0)


def test_a_score_sheet_opened_offline_says_so_and_then_appears(friendly):
    *_, phone = friendly
    phone.context.set_offline(True)
    phone.locator("#scorebar > summary").click()
    expect(phone.locator(".sheet")).to_contain_text("It appears when the connection is back.")
    phone.context.set_offline(False)
    expect(phone.locator(".sheet")).to_contain_text("The score sheet fills in as deals finish.")
