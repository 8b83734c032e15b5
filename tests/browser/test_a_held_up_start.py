from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, press, sign_in

pytestmark = pytest.mark.laptop


@pytest.mark.thorough
def test_a_waiting_player_is_told_why_and_then_taken_to_the_table(server, new_page):
    token = server.new_organizer("held-up")
    body = {"club": "held-up", "name": "Thursday", "game": "planowanie", "check_in": True, "move_seconds": 60}
    stages = [{"format": "swiss", "rounds": 2, "duplicate": True}]
    root = f"tournaments/{server.api('POST', 'tournaments/', {**body, 'stages': stages}, token)['key']}/"
    server.api("POST", f"{root}entrants/", {"names": [*NAMES, "Omar", "Ruth", "Tarek", "Zofia"]}, token)
    links = server.api("POST", f"{root}links/", None, token)["results"]
    first, second = (sign_in(new_page, each["link"]) for each in links[:2])
    press(first, "Check in")
    first.get_by_role("link", name="Standings").first.click()
    server.api("PATCH", root, {"starts_at": datetime.now(UTC).isoformat(), "grace_minutes": 0}, token)
    for phone in (first, second):
        expect(phone.get_by_text("Still to check in: 7")).to_be_visible()
    press(second, "Check in")
    expect(first.locator("#hand")).to_be_visible()
