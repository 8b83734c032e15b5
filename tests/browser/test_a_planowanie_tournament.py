import csv

import pytest
from openskill.models import PlackettLuce
from playwright.sync_api import expect

from tests.browser.people import NAMES, number, play_until, press, seat_everyone
from tests.processes import PASSWORD, manage


@pytest.mark.thorough
@pytest.mark.laptop
def test_from_the_first_link_to_the_ratings(server, new_page):
    organizer = new_page(server.invitation, phone=False)
    organizer.get_by_label("Club name").fill("Cafe")
    organizer.get_by_label("Your sign-in name").fill("ola")
    organizer.get_by_label("Password").fill(PASSWORD)
    press(organizer, "Create account and club")
    press(organizer, "New tournament")
    organizer.get_by_label("Planowanie").check()
    phones = seat_everyone(organizer, new_page, NAMES)
    names = phones[0].locator(".plate bdi").all_inner_texts()
    dealt = [
        phone.locator("#hand .card").evaluate_all("cards => cards.map(card => card.ariaLabel)") for phone in phones
    ]

    play_until(phones, ".result")

    # The totals, worked out again from the sheet's "taken / bid".
    expect(phones[0].locator(".sheet tbody tr")).to_have_count(10)
    cells = [tuple(map(int, text.split(" / "))) for text in phones[0].locator(".sheet td small").all_inner_texts()]
    totals = [sum(bid + 10 if taken == bid else -bid for taken, bid in cells[seat::4]) for seat in range(4)]
    assert sum(taken for taken, _ in cells) == 55
    points = [(sum(other < total for other in totals) + (totals.count(total) - 1) / 2) / 3 for total in totals]

    press(organizer, "Publish final standings")
    expect(organizer.get_by_role("heading", name="Final standings")).to_be_visible()
    shown = zip(
        organizer.locator(".who").all_inner_texts(), organizer.locator(".points").all_inner_texts(), strict=True
    )
    assert {name: number(text) for name, text in shown} == pytest.approx(
        dict(zip(names, points, strict=True)), abs=0.01
    )

    with organizer.expect_download() as download:
        organizer.locator(".downloads summary").click()
        organizer.get_by_role("group", name="Standings").get_by_text("CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {row["name"]: int(row["score"]) for row in rows} == dict(zip(names, totals, strict=True))

    reviewer = phones[1]
    press(reviewer, "Review")
    press(reviewer, "Replay")
    held = reviewer.locator("#hand-of-1 .card")
    expect(held).to_have_count(10)
    assert held.evaluate_all("cards => cards.map(card => card.ariaLabel)") == dealt[1]
    for _ in range(5):
        reviewer.get_by_label("Next move").tap()
    expect(reviewer.locator("#caption")).to_have_text(f"{names[1]} plays the {dealt[1][0]}.")
    expect(held).to_have_count(9)

    model = PlackettLuce()
    rated = model.rate(
        [[model.rating()] for _ in names], ranks=[sum(other > each for other in totals) for each in totals]
    )
    organizer.goto(f"{server.url}/c/cafe/ratings/")
    for name, (rating,) in zip(names, rated, strict=True):
        cell = organizer.locator("#ratings tr", has_text=name).locator("b")
        expect(cell).to_have_text(f"{1000 + 40 * rating.ordinal():.0f}?")
    assert manage(server.data, "verify").returncode == 0
