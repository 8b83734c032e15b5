"""Eleven invented colleagues play a league on their phones, and the top four a final."""

from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, number, press, sign_in
from tests.processes import PASSWORD, manage

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

FIELD = [*NAMES, "Omar", "Ruth", "Tarek", "Zofia", "Nadim", "Owen", "Lina"]
MINIMUM = 3


def type_result(page, scores):
    for name, score in scores.items():
        page.locator("form.totals .side", has=page.get_by_text(name, exact=True)).locator("input").fill(str(score))
    press(page, "Save result")


def table_points(scores):
    """The share of the others that each player beat."""
    beaten = {name: sum(score > other for other in scores.values()) for name, score in scores.items()}
    return {name: Fraction(count, len(scores) - 1) for name, count in beaten.items()}


def test_an_11_player_league_reaches_its_final(server, new_page):
    token = server.new_organizer("office")
    body = {"club": "office", "name": "Office League", "game": "planowanie", "real_cards": True}
    key = server.api("POST", "tournaments/", body, token)["key"]
    path, home = f"tournaments/{key}/", server.url + "/"
    entered = server.api("POST", path + "entrants/", {"names": FIELD}, token)["results"]
    ids = {each["name"]: each["id"] for each in entered}

    organizer = new_page(f"{server.url}/sign-in/?next=/t/{key}/format/")
    organizer.locator("[name=username]").fill("office")
    organizer.locator("[name=password]").fill(PASSWORD)
    organizer.locator("main").get_by_role("button", name="Sign in").click()
    organizer.goto(f"{server.url}/t/{key}/format/")
    organizer.get_by_text("Choose another format").click()
    organizer.locator(".offers .panel", has_text="Over days or weeks").get_by_role("button").click()
    organizer.get_by_label("Minimum of games").fill(str(MINIMUM))
    organizer.get_by_label("Last day").fill("2099-12-31")
    press(organizer, "Save stages")
    expect(organizer.locator(".stages")).to_contain_text("It runs until 31 Dec 2099.")

    links = {
        each["name"]: server.api("POST", f"players/{each['players'][0]['id']}/links/", {}, token) for each in entered
    }
    ala, sam = (sign_in(new_page, links[name]["link"]) for name in ("Ala", "Sam"))
    standings, games = new_page(f"{server.url}/t/{key}/"), []

    # Ala starts a game by mistake, and Sam gets out of it.
    press(ala, "Start a league game")
    ala.get_by_label("Sam").check()
    press(ala, "Suggest a table")
    press(ala, "Start with real cards")
    press(sam, "Cancel this game")
    expect(ala.locator("#verdict")).to_contain_text("This game was cancelled")

    # She then plays one properly. It counts once Sam has confirmed it.
    ala.goto(home)
    press(ala, "Start a league game")
    for name in ("Sam", *NAMES[:2]):
        ala.get_by_label(name).check()
    press(ala, "Suggest a table")
    expect(ala.locator("#seating")).to_contain_text("Nobody meets twice")
    press(ala, "Start with real cards")
    press(ala, "Type the result")
    games.append({"Ala": 61, "Sam": 40, NAMES[0]: 52, NAMES[1]: -7})
    type_result(ala, games[0])
    expect(standings.locator("#live")).to_contain_text("1 result does not count yet")
    expect(standings.locator(".points")).to_contain_text(["0.00"] * 11)
    sam.goto(home)
    press(sam, "Check the sheet")
    press(sam, "Confirm the result")
    expect(standings.locator(".who").first).to_have_text("Ala")

    # The suggestion now prefers those whom she has not met.
    ala.goto(home)
    expect(ala.locator("#live")).to_contain_text("Games played: 1 of the 3 needed. Not met yet: 7.")
    press(ala, "Start a league game")
    expect(ala.locator(".league-list li", has_text="not met")).to_have_count(7)
    for name in ("Sam", NAMES[0], "Omar", "Ruth", "Tarek"):
        ala.get_by_label(name).check()
    press(ala, "Suggest a table")
    assert sorted(ala.locator("#seating :checked").all_inner_texts()) == sorted(
        ["Ala", "Omar", "Ruth", "Tarek", "Nobody", "Nobody"]
    )

    # Over the weeks ten of them play at tables of three to five. Lina comes once, and wins.
    rng, regulars = Random(3), FIELD[:-1]
    tables = [[regulars[(at * 3 + step * (1 + at % 2)) % 10] for step in range(3 + at % 3)] for at in range(10)]
    for names in [*tables, ["Lina", "Omar", "Ruth"]]:
        scores = dict(zip(names, rng.sample(range(60), len(names)), strict=True)) | {"Lina": 90}
        games.append({name: scores[name] for name in names})
        table = server.api("POST", path + "tables/", {"entrants": [ids[name] for name in names]}, token)["key"]
        server.api("POST", f"tables/{table}/result/", {"totals": [*games[-1].values()]}, token)

    earned = defaultdict(list)
    for game in games:
        for name, points in table_points(game).items():
            earned[name].append(points)
    merit = {name: (len(each) >= MINIMUM, sum(each) / len(each)) for name, each in earned.items()}
    assert merit["Lina"] == (False, 1)
    expect(standings.locator(".line", has_text="Lina")).to_contain_text("needs 2 more games")
    standings.reload()
    order = standings.locator(".who").all_inner_texts()
    assert [merit[name] for name in order] == sorted(merit.values(), reverse=True)
    shown = [number(text) for text in standings.locator(".points").all_inner_texts()]
    assert shown == pytest.approx([float(merit[name][1]) for name in order], abs=0.0051)
    played = standings.locator(".standing .line > :nth-child(3)").all_text_contents()
    assert played == [f"Played {len(earned[name])}" for name in order]
    assert merit[order[3]] > merit[order[4]]

    organizer.goto(f"{server.url}/t/{key}/desk/")
    press(organizer, "Preview: Final table")
    expect(organizer.locator(".now")).to_contain_text("Starting it closes the league.")
    assert sorted(organizer.locator(".seating bdi").all_inner_texts()) == sorted(order[:4])
    press(organizer, "Start: Final table")
    type_result(organizer, dict(zip(order[:4], (10, 30, 20, 40), strict=True)))
    press(organizer, "Publish final standings")
    expect(standings.locator(".standings .who")).to_have_text([order[3], order[1], order[2], order[0], *order[4:]])
    ala.goto(f"{server.url}/t/{key}/league/")
    expect(ala.locator("main")).to_contain_text("The league is closed.")
    assert manage(server.data, "verify").returncode == 0
