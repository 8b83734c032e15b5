import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.people import NAMES, press, sign_in, sign_up, tap_a_move
from tests.processes import PASSWORD

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]


@pytest.fixture(scope="module")
def screens(server):

    key = server.api("GET", "tournaments/")["results"][0]["key"]
    table = server.api("GET", f"tournaments/{key}/rounds/1/tables/")["results"][0]
    player = next(seat["player"] for seat in table["seats"] if seat["player"])
    return [
        *("/", "/practice/", "/learn/trix/", "/sign-in/", "/nothing/", "/c/sample-club/", "/c/sample-club/ratings/"),
        *(f"/t/{key}/{part}" for part in ("", "rounds/", "rules/", "projector/", "print/sheets/")),
        *(f"/g/{table['key']}/{part}" for part in ("", "review/", "replay/1/7/")),
        f"/players/{player}/",
    ]


def serious_findings(page):
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [
            f"{page.url} ({scheme}): {each['id']} at {[node['target'][0] for node in each['nodes'][:4]]}"
            for each in Axe().run(page).response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
    return found


def findings_at(page, server, paths):
    found = []
    for path in paths:
        page.goto(server.url + path)
        found += serious_findings(page)
    return found


def test_public_screens(server, new_page, screens):
    found = findings_at(new_page(server.url), server, screens)
    assert not found, "\n".join(found)


def test_playing_and_organizing(server, new_page):
    organizer = sign_up(new_page, server, "cafe")
    token = server.api("POST", "tokens/", {"username": "cafe", "password": PASSWORD})["token"]
    found = []
    for game in ("planowanie", "trix"):
        key, table, links = server.start_table(token, "cafe", game, [f"{name} {game}" for name in NAMES])
        phone = sign_in(new_page, links[server.api("GET", f"tables/{table}/")["view"]["turn"]])
        found += serious_findings(phone)
        tap_a_move(phone)
        phone.locator(".menu summary").click()
        found += serious_findings(phone)
    press(phone, "العربية")
    phone.locator("html[dir=rtl] #live").wait_for()
    found += serious_findings(phone) + findings_at(phone, server, ["/"])
    paths = [f"/t/{key}/{part}/" for part in ("desk", "entrants", "format", "links", "settings")]
    found += findings_at(
        organizer, server, [*paths, f"/g/{table}/correct/", "/c/cafe/new/", "/c/cafe/settings/", "/account/"]
    )
    body = {"club": "cafe", "name": "Cup", "game": "trix", "real_cards": True, "stages": [{"format": "knockout"}]}
    root = f"tournaments/{server.api('POST', 'tournaments/', body, token)['key']}"
    server.api("POST", f"{root}/entrants/", {"names": [f"P{each}" for each in range(8)]}, token)
    for step in ("rounds", "rounds/1/start"):
        server.api("POST", f"{root}/{step}/", None, token)
    table = server.api("GET", f"{root}/rounds/1/tables/")["results"][0]["key"]
    found += findings_at(organizer, server, [f"/t/{root.split('/')[1]}/bracket/", f"/g/{table}/pad/"])
    assert not found, "\n".join(found)
