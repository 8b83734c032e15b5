import csv

import pytest
from openskill.models import PlackettLuce
from playwright.sync_api import expect

from tests.browser.people import NAMES, number, play_until, press, seat_everyone, sign_up


@pytest.mark.thorough
@pytest.mark.laptop
def test_two_pairs_play_a_kingdom_and_the_organizer_ends_the_table(server, new_page):
    organizer = sign_up(new_page, server, "pairs")
    press(organizer, "New tournament")
    organizer.get_by_label("Partners").check()
    organizer.get_by_label("Open twos").check()
    phones = seat_everyone(organizer, new_page, [" / ".join(NAMES[:2]), " / ".join(NAMES[2:])])
    names = phones[0].locator(".plate bdi").all_inner_texts()
    owner = int(phones[0].locator(".plate:has(.crown)").get_attribute("id").removeprefix("seat-"))
    expect(phones[owner].locator("#hand-7H")).to_be_visible()

    play_until(phones, '.kingdom:has-text("Kingdom 2 of 4")')

    expect(phones[0].locator(f"#seat-{(owner + 1) % 4} .crown")).to_be_visible()
    phones[0].locator("#scorebar summary").tap()
    expect(phones[0].locator(".sheet tbody tr")).to_have_count(5)
    cells = list(map(number, phones[0].locator(".sheet tbody td").all_inner_texts()))
    assert [sum(cells[start : start + 4]) for start in range(0, 20, 4)] == [-75, -100, -130, -195, 500]
    scores = {f"{names[side]} / {names[side + 2]}": sum(cells[side::2]) for side in (0, 1)}

    organizer.get_by_text("Manage this table").click()
    press(organizer, "End this table now")
    expect(phones[3].get_by_text("Ended after 5 deals")).to_be_visible()
    press(organizer, "Publish final standings")
    with organizer.expect_download() as download:
        organizer.locator(".downloads summary").click()
        organizer.get_by_role("group", name="Standings").get_by_text("CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["name"]: int(row["score"]) for row in rows} == scores
    assert scores[organizer.locator(".who").first.inner_text().replace("\n", " / ")] == max(scores.values())

    press(phones[3], "Review")
    press(phones[3], "Replay")
    phones[3].get_by_label("Next move").tap()
    expect(phones[3].locator("#caption")).to_have_text(f"{names[owner]} chooses King of Hearts.")

    model = PlackettLuce()
    teams = model.rate([[model.rating(), model.rating()] for _ in scores], scores=list(scores.values()))
    organizer.goto(f"{server.url}/c/pairs/ratings/?pool=trix_partners")
    for seat, name in enumerate(names):
        shown = number(organizer.locator("#ratings tr", has_text=name).locator("b").text_content().rstrip("?"))
        assert shown == pytest.approx(1000 + 40 * teams[seat % 2][0].ordinal(), abs=0.5)
