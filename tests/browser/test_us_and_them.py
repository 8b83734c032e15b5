"""The partners' scorepad, which has a column for each pair."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, press, sign_in
from tests.browser.scoring import tap, totals

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]


@pytest.fixture
def partners(server, organizer, new_page, numbers):
    """Starts a real-card table of two pairs. Gives its key, and phones in seats 0 and 1."""

    def two_phones(**rules):
        names = [f"{name} {next(numbers)}" for name in NAMES]
        pairs = [" & ".join(names[:2]), " & ".join(names[2:])]
        _, table, links = server.start_table(organizer, "pads", "trix", pairs, partners=True, complex=True, **rules)
        phones = [sign_in(new_page, link) for link in links[:2]]
        server.api("PATCH", f"tables/{table}/direction/", {"real_cards": True}, organizer)
        for phone in phones:
            expect(phone.locator("#editor-1")).to_be_visible()
        return table, *phones

    return two_phones


def test_complex_takes_at_most_seven_taps(server, organizer, partners):
    table, first, second = partners(kingdoms=2)
    expect(second.locator(".paper thead .side")).to_have_text(["Us", "Them"])
    # Seat 1 scores, so its numbers are side 1's: the king, a queen, 5 diamonds and 6 tricks.
    taps = tap(second, "pick-0-2", "pick-1-complex", "only-2-1", "count-1", "count-5", "count-6", "save")
    expect(totals(second)).to_have_text(["−240", "−260"])
    expect(totals(first)).to_have_text(["−260", "−240"])
    assert taps <= 7
    assert tap(first, "next-1-0", "next-1-0", "save") == 3
    expect(totals(first)).to_have_text(["90", "−90"])
    assert tap(first, "pick-0-complex", "only-1-1", "count-0", "count-0", "count-0", "save") == 6
    expect(totals(first)).to_have_text(["90", "−590"])

    # A deal by seat shares the sheet, and is changed by seat.
    server.api(
        "POST", f"tables/{table}/scorepad/", {"deal": 4, "tally": {"contract": "trix", "out": [1, 0, 2, 3]}}, organizer
    )
    expect(first.locator("#line-4 td")).to_have_text(["2502nd 3rd", "2501st 4th"])
    tap(first, "edit-4")
    expect(first.locator("#question-1 button")).to_have_count(4)


def test_a_club_table_is_scored_by_side_and_an_onlooker_sees_the_names(server, organizer, new_page):
    cup = server.api("POST", "tournaments/", {"club": "pads", "name": "Cup", "game": "trix"}, organizer)["key"]
    entered = server.api("POST", f"tournaments/{cup}/entrants/", {"names": ["Iza", "Ewa"]}, organizer)["results"]
    players = [each["players"][0]["id"] for each in entered]
    rules = {"partners": True, "complex": True, "kingdoms": 1}
    body = {"game": "trix", "rules": rules, "real_cards": True, "players": [*players, "Tarek", "Nadim"]}
    table = server.api("POST", "clubs/pads/tables/", body, organizer)["key"]
    phone = sign_in(new_page, server.api("POST", f"players/{players[1]}/links/", None, organizer)["link"])
    phone.goto(f"{server.url}/g/{table}/pad/")
    tap(phone, "pick-0-0", "pick-1-complex", "only-2-1", "count-1", "count-5", "count-6", "save")
    expect(totals(phone)).to_have_text(["−240", "−260"])
    tap(phone, "edit-1", "only-2-0", "save")
    expect(totals(phone)).to_have_text(["−165", "−335"])
    onlooker = new_page(phone.url)
    expect(onlooker.locator(".paper thead bdi")).to_have_text(["Iza", "Tarek", "Ewa", "Nadim"])
    expect(totals(onlooker)).to_have_text(["−335", "−165"])


def test_a_doubler_who_takes_their_own_card(partners):
    _, phone, _ = partners(kingdoms=1, doubling=True)
    tap(phone, "pick-0-0", "pick-1-complex", "only-2-0", "count-1", "count-5", "count-6", "toggle-6-KH")
    tap(phone, "detail-6-KH-by-0")
    expect(phone.locator("#do-save")).to_be_disabled()
    tap(phone, "detail-6-KH-forced-true", "save")
    expect(totals(phone)).to_have_text(["−315", "−185"])
    tap(phone, "edit-1", "detail-6-KH-by-1", "save")
    expect(phone.locator(".corrections")).to_contain_text("Deal 1 mended")
    tap(phone, "edit-1", "detail-6-KH-by-0", "detail-6-KH-forced-false", "save")
    expect(totals(phone)).to_have_text(["−240", "−260"])


def test_unsent_deals_go_with_the_pair_when_the_seats_are_corrected(server, organizer, partners):
    table, phone, other = partners(kingdoms=1)
    phone.context.set_offline(True)
    tap(phone, "pick-0-0", "pick-1-complex", "only-2-0", "count-1", "count-5", "count-6", "save")
    tap(phone, "next-1-1", "next-1-0", "next-1-1", "save")
    expect(phone.locator(".paper .tag")).to_have_text(["unsent", "unsent"])
    seats = server.api("PATCH", f"tables/{table}/direction/", {}, organizer)["seats"]
    swap = {"kind": "reseat", "seat": 0, "player": seats[1]["player"], "scores_follow": True, "reason": "Wrong seats"}
    server.api("POST", f"tables/{table}/corrections/", swap, organizer)
    phone.context.set_offline(False)
    expect(phone.locator("#problem .versions td").first).to_contain_text("K♥ 1Q 5♦ 6T")
    press(phone, "It is right: send it")
    expect(totals(phone)).to_have_text(["−40", "40"])
    expect(totals(other)).to_have_text(["40", "−40"])
