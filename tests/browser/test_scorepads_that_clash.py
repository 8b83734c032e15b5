"""What one phone holds, when another phone, the organizer or another tab changes things under it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import press
from tests.browser.scoring import fill_counts, score_planowanie, tap, totals
from tests.club import takes_all
from tests.processes import PASSWORD

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]


def cells(phone):
    return phone.locator(".editor .cells b")


def swap_seats(server, organizer, table, scores_follow):
    """The people in seats 0 and 1."""
    player = server.api("PATCH", f"tables/{table}/direction/", {}, organizer)["seats"][1]["player"]
    body = {"kind": "reseat", "seat": 0, "player": player, "scores_follow": scores_follow, "reason": "Wrong seats"}
    server.api("POST", f"tables/{table}/corrections/", body, organizer)


def score_offline(phone, *deals):
    phone.context.set_offline(True)
    for deal in deals:
        score_planowanie(phone, deal, takes_all(0, 4 - deal))


def test_a_rivals_bids_are_offered_and_not_written_over_the_scorers(sit_down):
    _, scorer, rival = sit_down("planowanie", max_hand=3)
    scorer.keyboard.type("11023")
    expect(cells(rival).first).to_have_text("2")
    save = scorer.locator("#do-save").bounding_box()
    tap(rival, "focus-0-1", "count-3")
    expect(scorer.locator("#suggestion tbody td")).to_have_text(["2", "3", "1", "0"])
    expect(cells(scorer)).to_have_text(["2", "1", "1", "0", "0", "3", "0", "0"])
    assert scorer.locator("#do-save").bounding_box() == save

    press(scorer, "Keep this phone’s")
    expect(rival.locator("#suggestion tbody td")).to_have_text(["2", "1", "1", "0"])
    tap(scorer, "save")
    expect(totals(scorer)).to_have_text(["−2", "−1", "−1", "10"])
    expect(rival.locator("#editor-1")).to_contain_text("Another phone has just entered this deal")


def test_a_rivals_contract_does_not_wipe_the_counts(sit_down):
    _, scorer, rival = sit_down("trix", kingdoms=1)
    tap(scorer, "pick-0-0", "pick-1-diamonds")
    fill_counts(scorer, None, None, [5, 0, 8, 0])
    expect(rival.locator("#do-pick-1-diamonds")).to_have_attribute("aria-pressed", "true")
    tap(rival, "pick-1-queens")
    expect(scorer.locator("#suggestion")).to_contain_text("Queens")
    tap(scorer, "save")
    expect(totals(scorer)).to_have_text(["−50", "0", "−80", "0"])


def test_a_last_deal_being_entered_outlives_a_rivals_save(sit_down):
    _, scorer, rival = sit_down("planowanie", max_hand=1)
    fill_counts(scorer, [1, 1, 1, 1], [1, 0, 0, 0])
    expect(cells(rival).first).to_have_text("1")
    score_planowanie(rival, 1, takes_all(1, 1))
    expect(scorer.locator("#verdict")).to_be_visible()
    tap(scorer, "save")
    press(scorer, "Use this phone’s")
    expect(totals(rival)).to_have_text(["11", "−1", "−1", "−1"])


def test_deals_behind_a_discarded_one_can_be_discarded_too(server, organizer, sit_down):
    table, phone, _ = sit_down("planowanie", max_hand=3)
    score_offline(phone, 1, 2, 3)
    server.api("POST", f"tables/{table}/end/", None, organizer)
    phone.context.set_offline(False)
    press(phone, "Discard")
    expect(phone.locator("#problem")).to_contain_text("Deal 1 is missing")
    press(phone, "Discard all")
    expect(phone.locator("#problem, #unsent")).to_have_count(0)
    phone.goto(server.url)
    expect(phone.locator("#unsent-elsewhere")).to_be_hidden()


def test_deals_behind_a_discarded_one_follow_once_it_is_entered_again(server, organizer, sit_down):
    table, phone, other = sit_down("planowanie", max_hand=3)
    score_offline(phone, 1, 2)
    server.api("POST", f"tables/{table}/corrections/", {"kind": "redeal", "deal": 1, "reason": "Misdeal"}, organizer)
    phone.context.set_offline(False)
    press(phone, "Discard")
    expect(phone.locator("#problem")).to_contain_text("Enter deal 1")
    score_planowanie(phone, 1, takes_all(1, 3))
    press(phone, "It is right: send it")
    expect(totals(other)).to_have_text(["11", "12", "−2", "−2"])


def test_two_versions_of_a_deal_show_whatever_differs(server, sit_down):
    _, cut_off, other = sit_down("trix", kingdoms=1, doubling=True)
    cut_off.context.set_offline(True)
    for phone, first, card, taker in ((cut_off, 0, "QS", 1), (other, 3, "QH", 2)):
        tap(phone, f"pick-0-{first}", "pick-1-queens")
        fill_counts(phone, None, None, [0, 2, 2, 0])
        tap(phone, f"toggle-3-{card}", f"detail-3-{card}-by-0", f"detail-3-{card}-taker-{taker}", "save")
    expect(other.locator("#line-1 td b")).to_have_count(4)
    cut_off.context.set_offline(False)
    expect(cut_off.locator(".versions tbody td")).to_have_text(
        [*("doubled Q♥", "2Q", "2Qtook Q♥", "held 7♥"), *("held 7♥doubled Q♠", "2Qtook Q♠", "2Q", "")]
    )


def test_the_question_goes_once_the_sheet_agrees(sit_down):
    _, cut_off, other = sit_down("planowanie", max_hand=3)
    score_offline(cut_off, 1, 2)
    score_planowanie(other, 1, {"bids": [3, 1, 1, 1], "tricks": [0, 3, 0, 0]})
    expect(other.locator("#line-1 td b")).to_have_count(4)
    cut_off.context.set_offline(False)
    expect(cut_off.locator("#problem")).to_contain_text("Which is right?")
    tap(other, "edit-1", "focus-1-0", "count-3", "save")
    expect(totals(other)).to_have_text(["25", "−2", "−2", "−2"])


@pytest.mark.parametrize("scores_follow", [True, False])
def test_unsent_deals_stay_with_their_player_when_seats_are_corrected(server, organizer, sit_down, scores_follow):
    table, phone, other = sit_down("planowanie", max_hand=3)
    score_offline(phone, 1, 2)
    swap_seats(server, organizer, table, scores_follow)
    phone.context.set_offline(False)
    if not scores_follow:
        expect(phone.locator(".versions tbody td")).to_have_text(["3/3", "0/1", "0/1", "0/1"])
        tap(phone, "swap")
    expect(phone.locator(".versions tbody td")).to_have_text(["0/1", "3/3", "0/1", "0/1"])
    phone.reload()
    press(phone, "It is right: send it")
    expect(totals(other)).to_have_text(["−2", "25", "−2", "−2"])


def test_a_doubled_card_and_an_open_mend_follow_their_players(server, organizer, sit_down):
    table, phone, other = sit_down("trix", kingdoms=1, doubling=True)
    tap(phone, "pick-0-0", "pick-1-king", "only-2-2", "save")
    expect(totals(phone)).to_have_text(["0", "0", "−75", "0"])
    tap(phone, "edit-1", "only-2-1", "toggle-3-KH", "detail-3-KH-by-0")
    swap_seats(server, organizer, table, scores_follow=True)
    expect(phone.locator(".corrections")).to_contain_text("each other’s seats")
    tap(phone, "save")
    press(phone, "It is right: send it")
    expect(totals(other)).to_have_text(["−150", "75", "0", "0"])
    assert server.api("GET", f"tables/{table}/scorepad/")["first"] == 1


def test_deals_that_an_earlier_version_queued_are_sent(server, organizer, sit_down):
    table, phone, other = sit_down("planowanie", max_hand=3)
    queue = [
        {"id": f"{deal}-2-3-4", "deal": deal, "tally": takes_all(0, 4 - deal), "revision": 0, "at": 1_700_000_000_000}
        for deal in (1, 2)
    ]
    draft = {"deal": 3, "revision": 0, "tally": takes_all(0, 1), "known": "null", "own": True}
    phone.goto(server.url)
    kept = [f"trickbook-pad-{table}", json.dumps({"queue": queue, "draft": draft})]
    phone.evaluate("([name, kept]) => localStorage.setItem(name, kept)", kept)
    phone.reload()
    press(phone, "Open their scorepad")
    expect(totals(other)).to_have_text(["25", "−2", "−2", "−2"])
    tap(phone, "save")
    expect(totals(other)).to_have_text(["36", "−3", "−3", "−3"])


def test_the_pad_and_its_buttons_work_after_a_sign_in_in_another_tab(server, sit_down):
    _, phone, other = sit_down("planowanie", max_hand=3)

    def sign_in_elsewhere():
        phone.context.clear_cookies(name="sessionid")
        tab = phone.context.new_page()
        tab.goto(server.url)
        press(tab, "Organizers")
        tab.locator("[name=username]").fill("pads")
        tab.locator("[name=password]").fill(PASSWORD)
        press(tab, "Sign in")
        expect(tab.get_by_role("link", name="Account")).to_be_visible()
        tab.close()

    sign_in_elsewhere()
    score_planowanie(phone, 1, takes_all(0, 3))
    expect(totals(other)).to_have_text(["13", "−1", "−1", "−1"])
    sign_in_elsewhere()
    press(phone, "Call the organizer")
    expect(other.locator("#room")).to_contain_text("organizer called")


def test_an_error_from_the_site_is_not_taken_for_no_network(sit_down):
    _, phone, other = sit_down("planowanie", max_hand=3)
    phone.route("**/deals/", lambda route: route.fulfill(status=500, body="<h1>Something went wrong</h1>"))
    score_planowanie(phone, 1, takes_all(0, 3))
    expect(phone.locator("#unsent")).to_contain_text("error 500")
    phone.unroute("**/deals/")
    phone.context.clear_cookies(name="csrftoken")
    expect(totals(other)).to_have_text(["13", "−1", "−1", "−1"])


def test_deals_for_a_scorepad_that_no_longer_opens_can_be_discarded(server, organizer, sit_down):
    table, phone, _ = sit_down("planowanie", max_hand=3)
    score_offline(phone, 1)
    tournament = server.api("PATCH", f"tables/{table}/direction/", {}, organizer)["tournament"]
    server.api("POST", f"tournaments/{tournament}/discard/", None, organizer)
    phone.context.set_offline(False)
    press(phone, "Discard them")
    phone.goto(server.url)
    expect(phone.locator("#unsent-elsewhere")).to_be_hidden()
