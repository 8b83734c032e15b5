"""A round starts while its players are looking at other things."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, press, sign_in


@pytest.mark.thorough
@pytest.mark.parametrize("seconds", [60, None])
def test_players_are_called_from_wherever_they_are(server, new_page, seconds):
    slug = f"calls-{seconds or 0}"
    token = server.new_organizer(slug)
    body = {"club": slug, "name": "Thursday", "game": "trix", "rounds": 1, "move_seconds": seconds}
    key = server.api("POST", "tournaments/", body, token)["key"]
    server.api("POST", f"tournaments/{key}/entrants/", {"names": NAMES}, token)
    links = server.api("POST", f"tournaments/{key}/links/", None, token)["results"]
    standings, practice, lost, typing = phones = [sign_in(new_page, each["link"]) for each in links]
    home = typing.context.new_page()
    home.goto(server.url)
    standings.goto(f"{server.url}/t/{key}/")
    lost.goto(f"{server.url}/no-such-page/")
    practice.goto(f"{server.url}/practice/")
    practice.locator("main button.primary").click()
    expect(practice.locator(".hand")).to_be_visible()
    typing.goto(f"{server.url}/sign-in/")
    typing.locator("[name=username]").fill("half a na")

    server.api("POST", f"tournaments/{key}/rounds/", None, token)
    server.api("POST", f"tournaments/{key}/rounds/1/start/", None, token)
    (table,) = server.api("GET", f"tournaments/{key}/rounds/1/tables/")["results"]
    if seconds:
        expect(home).to_have_url(table["url"])
    else:
        press(home, "Go to your table")
    for phone in phones:
        if phone is typing or not seconds:
            expect(phone.locator("#table-call")).to_contain_text("Round 1, table 1")
            assert "Your table is ready" in phone.title()
            assert phone is not practice or phone.evaluate("document.documentElement.scrollHeight <= innerHeight")
            phone.locator("#table-call a").click()
        expect(phone).to_have_url(table["url"])
        expect(phone.locator("#table-call a")).to_have_count(0)

    # Having been taken there once, they are free to look elsewhere, until the call goes away by itself.
    standings.goto(f"{server.url}/t/{key}/")
    expect(standings.locator("#table-call a")).to_be_visible()
    server.api("POST", f"tables/{table['key']}/end/", None, token)
    expect(standings.locator("#table-call a")).to_have_count(0)
    expect(standings).to_have_url(f"{server.url}/t/{key}/")
