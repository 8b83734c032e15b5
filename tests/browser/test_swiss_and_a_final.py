import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, press, sign_up
from tests.processes import PASSWORD, manage

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

FIELD = [*NAMES, *(f"Player {number}" for number in range(5, 23))]


def enter_results(server, token, key, round):
    rng = Random(round)
    for table in server.api("GET", f"tournaments/{key}/rounds/{round}/tables/", token=token)["results"]:
        result = {"kind": "totals", "totals": [rng.randrange(12) for _ in table["seats"]], "reason": "From paper"}
        server.api("POST", f"tables/{table['key']}/corrections/", result, token)


def test_22_players_go_through_swiss_a_cut_and_a_final(server, new_page):
    organizer = sign_up(new_page, server, "swiss")
    token = server.api("POST", "tokens/", {"username": "swiss", "password": PASSWORD})["token"]
    press(organizer, "New tournament")
    organizer.get_by_label("Name", exact=True).fill("Autumn Open")
    organizer.get_by_label("Planowanie").check()
    organizer.locator(".rules-of summary:visible").click()
    organizer.get_by_label("Largest hand").fill("3")
    press(organizer, "Create, and add players")
    key = organizer.url.split("/")[-3]
    organizer.locator("textarea").fill("\n".join(FIELD))
    press(organizer, "Add players")
    press(organizer, "Next: choose the format")
    organizer.get_by_text("Choose another format").click()
    organizer.get_by_label("Time available").select_option("1 hour")
    offer = organizer.locator(".offers .panel", has_text="Swiss, then a final table")
    expect(offer).to_contain_text("4 rounds")
    offer.get_by_role("button").click()
    expect(organizer.locator(".stages li")).to_contain_text(["Swiss 22 players", "4 players, 1 round"])
    press(organizer, "Desk")
    standings, bracket = new_page(f"{server.url}/t/{key}/"), new_page(f"{server.url}/t/{key}/bracket/")
    expect(bracket.locator(".match .who")).to_have_text([f"Seed {number}" for number in range(1, 5)])

    for round in (1, 2, 3):
        press(organizer, f"Preview round {round}")
        expect(organizer.locator(".now")).to_contain_text("Nobody meets twice")
        if round == 1:
            first, last = (organizer.locator(".seating .pick").nth(at) for at in (0, -1))
            moved = last.locator("bdi").inner_text()
            first.click()
            last.click()
            press(organizer, "Swap")
            expect(first).to_contain_text(moved)
        press(organizer, f"Start round {round}")
        expect(organizer.locator(".now")).to_contain_text(f"Round {round} of 4")
        enter_results(server, token, key, round)
        expect(standings.locator("#live h2")).to_have_text(f"After round {round}")

    # The table points, worked out again from the scores.
    points, met = Counter(), Counter()
    for round in server.api("GET", f"tournaments/{key}/standings.json")["rounds"]:
        assert sorted(len(table["entrants"]) for table in round["tables"]) == [3, 3, 4, 4, 4, 4]
        for table in round["tables"]:
            met.update(combinations(sorted(table["entrants"]), 2))
            for name, score in zip(table["entrants"], table["scores"], strict=True):
                halves = sum(2 * (score > other) + (score == other) for other in table["scores"]) - 1
                points[name] += Fraction(halves, 2 * (len(table["scores"]) - 1))
    order = standings.locator(".who").all_inner_texts()
    assert [points[name] for name in order] == sorted(points.values(), reverse=True)
    assert max(met.values()) == 1

    # The leader goes home, so the next in line plays the final.
    press(organizer, "Set-up")
    organizer.locator(".rows li", has=organizer.get_by_text(order[0], exact=True)).get_by_text("Withdraw").click()
    expect(organizer.get_by_text("Bring back")).to_be_visible()
    press(organizer, "Back to the desk")
    press(organizer, "Preview round 4")
    expect(organizer.locator(".tables")).to_contain_text("Final table · For the title")
    finalists = organizer.locator(".seating bdi").all_inner_texts()
    assert sorted(points[name] for name in finalists) == sorted(points[name] for name in order[1:5])
    press(organizer, "Start round 4")
    expect(bracket.locator(".match.playing")).to_be_visible()
    enter_results(server, token, key, 4)
    expect(bracket.locator(".match.played .won")).to_have_count(1)
    press(organizer, "Publish final standings")

    expect(standings.locator("#live h2")).to_have_text("Final standings")
    expect(standings.locator(".winner .who")).to_have_text(bracket.locator(".won .who").inner_text())
    organizer.locator(".downloads summary").click()
    with organizer.expect_download() as download:
        press(organizer.get_by_role("group", name="Standings"), "JSON")
    document = json.loads(download.value.path().read_text())
    (final,) = document["rounds"][3]["tables"]
    score = dict(zip(final["entrants"], final["scores"], strict=True))
    names = [row["name"] for row in document["standings"]]
    assert [score[name] for name in names[:4]] == sorted(final["scores"], reverse=True)
    assert (sorted(names), points[names[4]]) == (sorted(FIELD), points[order[0]])
    assert manage(server.data, "verify").returncode == 0
