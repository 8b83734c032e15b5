from playwright.sync_api import expect

from tests.browser.people import press
from tests.browser.scoring import fill_counts, score_planowanie, tap, totals
from tests.club import takes_all


def test_a_trix_kingdom_with_doubling(sit_down):
    _, scorer, other = sit_down("trix", kingdoms=1, doubling=True)
    assert (
        tap(scorer, "pick-0-2", "pick-1-diamonds") + fill_counts(scorer, None, None, [5, 0, 8, 0]) + tap(scorer, "save")
        <= 10
    )
    expect(other.locator("#editor-2 .heading")).to_contain_text("owns it")
    expect(other.locator("#editor-2 h2")).to_contain_text("Kingdom 1")
    expect(other.locator("#pad-sheet")).to_contain_text("A dot marks the Kingdom’s owner.")
    expect(other.locator("#do-pick-0-diamonds")).to_be_disabled()

    tap(scorer, "pick-0-queens")
    expect(other.locator("#do-pick-0-queens")).to_have_attribute("aria-pressed", "true")
    tap(scorer, "count-3")
    expect(scorer.locator("#do-count-2")).to_be_disabled()
    tap(scorer, "count-1", "toggle-2-QS", "detail-2-QS-by-0")
    expect(scorer.locator("#do-detail-2-QS-taker-3")).to_be_disabled()
    tap(scorer, "detail-2-QS-taker-0")
    expect(scorer.locator("#do-save")).to_be_disabled()
    expect(other.locator("#pad-sheet")).not_to_contain_text("×2")
    tap(scorer, "detail-2-QS-leader-3", "save")
    expect(other.locator("#pad-sheet > p")).to_contain_text("×2 marks whoever doubled a card.")
    tap(scorer, "pick-0-king", "only-1-1", "save")
    tap(scorer, "pick-0-trix", "next-1-3", "next-1-0", "next-1-2", "save")
    fill_counts(scorer, None, [0, 13, 0, 0])
    tap(scorer, "save")

    # Diamonds, queens with the spade doubled and caught by its doubler, king, trix, tricks.
    expected = [-50 - 100 + 0 + 150, 0 - 25 - 75 + 50 - 195, -80 + 100, 25 + 200]
    expect(totals(other)).to_have_text([f"{total}".replace("-", "−") for total in expected])
    expect(scorer.locator("#verdict")).to_contain_text("waits for another player")
    press(other, "Confirm the result")
    expect(scorer.locator("#verdict h2")).to_have_text("Result confirmed")
    assert scorer.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_hook_is_enforced_and_a_player_mends_a_slip(sit_down):
    _, scorer, other = sit_down("planowanie", max_hand=3)
    tap(scorer, "count-1", "count-1", "count-0")
    expect(scorer.locator("#do-count-1")).to_be_disabled()
    expect(scorer.locator("#keypad")).to_contain_text("not 1")
    tap(scorer, "count-2")
    expect(other.locator("#question-0 .cells b")).to_have_text(["2", "1", "1", "0"])
    fill_counts(other, None, [2, 1, 0, 0])
    tap(other, "save")
    expect(totals(scorer)).to_have_text(["12", "11", "−1", "10"])
    tap(scorer, "edit-1", "focus-1-1")
    fill_counts(scorer, None, [1, 1, 1, 0])
    tap(scorer, "save")
    expect(totals(other)).to_have_text(["−2", "11", "11", "10"])
    expect(other.locator(".corrections")).to_contain_text("Deal 1 mended")


def test_two_phones_that_disagree_are_shown_both_and_the_later_deal_waits(sit_down):
    _, cut_off, other = sit_down("planowanie", max_hand=3)
    cut_off.context.set_offline(True)
    score_planowanie(cut_off, 1, takes_all(0, 3))
    score_planowanie(cut_off, 2, takes_all(0, 2))
    score_planowanie(other, 1, takes_all(1, 3))
    expect(totals(other)).to_have_text(["−1", "13", "−1", "−1"])
    cut_off.context.set_offline(False)
    expect(cut_off.locator(".versions tbody tr")).to_contain_text(["0/13/3", "3/30/1"])
    expect(cut_off.locator("#line-2 .tag")).to_have_text("unsent")
    press(cut_off, "Use this phone’s")
    expect(totals(other)).to_have_text(["25", "−2", "−2", "−2"])


def test_a_deal_whose_reply_is_lost_is_stored_once(server, sit_down):
    table, phone, _ = sit_down("planowanie", max_hand=3)
    phone.route("**/deals/", lambda route: (route.fetch(), route.abort()), times=2)
    score_planowanie(phone, 1, takes_all(0, 3))
    expect(phone.locator("#unsent")).to_be_visible()
    expect(phone.locator("#line-1 .tag")).to_have_count(0)
    assert [each["type"] for each in server.api("GET", f"tables/{table}/events/")["results"]].count("tally") == 1


def test_a_refused_deal_stays_editable_and_holds_back_the_next(sit_down):
    _, phone, _ = sit_down("trix", kingdoms=1, complex=True)
    phone.context.set_offline(True)
    # Each count adds up, but seat 0 cannot have the king without a trick.
    tap(phone, "pick-0-0", "pick-1-complex", "only-2-0")
    fill_counts(phone, None, None, None, [0, 4, 0, 0], [0, 13, 0, 0], [0, 13, 0, 0])
    tap(phone, "save", "next-1-0", "next-1-1", "next-1-2", "save")
    phone.context.set_offline(False)
    expect(phone.locator("#problem")).to_contain_text("do not fit into the tricks")
    expect(phone.locator(".paper .tag")).to_have_text(["refused", "unsent"])
    press(phone, "Change it")
    tap(phone, "only-2-1", "save")
    expect(totals(phone)).to_have_text(["200", "−350", "100", "50"])


def test_bids_follow_the_other_phone_and_go_when_the_organizer_voids_the_deal(server, organizer, sit_down):
    table, scorer, other = sit_down("planowanie", max_hand=3)
    scorer.keyboard.type("1102")
    expect(other.locator("#question-0 .cells b")).to_have_text(["2", "1", "1", "0"])
    tap(scorer, "count-3")
    tap(other, "focus-0-1", "count-3")
    press(scorer, "Use the other phone’s")
    expect(scorer.locator(".cells b")).to_have_text(["2", "3", "1", "0", "0", "3", "0", "0"])
    server.api("POST", f"tables/{table}/corrections/", {"kind": "redeal", "deal": 1, "reason": "Misdeal"}, organizer)
    expect(scorer.locator(".cells b")).to_have_text([""] * 8)


def test_backspace_undoes_and_enter_saves(sit_down):
    _, scorer, other = sit_down("planowanie", max_hand=3)
    cells, keys = scorer.locator(".cells b"), scorer.keyboard
    keys.type("1102")
    expect(other.locator("#question-0 .cells b")).to_have_text(["2", "1", "1", "0"])
    keys.press("Enter")
    keys.type("3")
    expect(cells).to_have_text(["2", "1", "1", "0", "0", "3", "0", "0"])
    keys.press("Backspace")
    expect(cells).to_have_text(["2", "1", "1", "0", "", "", "", ""])
    for _ in range(5):
        keys.press("Backspace")
    with scorer.expect_response("**/pad/"):
        scorer.evaluate("htmx.trigger('#live', 'refresh')")
    expect(cells).to_have_text([""] * 8)
    keys.type("30013")
    keys.press("Enter")
    expect(totals(other)).to_have_text(["−1", "13", "10", "10"])


def test_enter_saves_after_a_click_and_presses_a_button_after_tab(sit_down):
    _, scorer, _ = sit_down("trix", kingdoms=1)
    tap(scorer, "pick-0-0", "pick-1-king", "only-2-1")
    scorer.keyboard.press("Tab")
    scorer.keyboard.press("Enter")
    expect(scorer.locator("#do-only-2-2")).to_have_attribute("aria-pressed", "true")
    tap(scorer, "only-2-3")
    scorer.keyboard.press("Enter")
    expect(totals(scorer)).to_have_text(["0", "0", "0", "−75"])


def test_nothing_that_arrives_moves_the_keys(server, organizer, sit_down):
    table, phone, other = sit_down("planowanie", max_hand=3)
    phone.set_viewport_size({"width": 320, "height": 553})
    tournament = phone.locator(".bar h1 a").get_attribute("href").split("/")[2]
    # The phone's first deal is held on its way, and the organizer's account of it gets there first.
    phone.route("**/deals/", lambda route: route.abort())
    score_planowanie(phone, 1, takes_all(0, 3))
    tap(phone, *["count-1"] * 4, "count-0")

    def places():
        return [phone.locator(each).bounding_box() for each in ("#question-0", "#do-count-0", "#do-save")]

    before = places()

    def arrives(selector):
        expect(phone.locator(selector)).to_be_attached()
        assert places() == before, selector

    body = {"request_id": "theirs", "deal": 1, "tally": takes_all(1, 3)}
    server.api("POST", f"tables/{table}/scorepad/", body, organizer)
    phone.unroute("**/deals/")
    arrives("#problem")
    press(other, "Call the organizer")
    arrives("#room-notices small")
    text = "Pizza has arrived in the back room. " * 4
    server.api("PUT", f"tournaments/{tournament}/announcement/", {"text": text}, organizer)
    arrives("#announcement")
    phone.locator("#room summary").click()
    expect(phone.get_by_role("button", name="Never mind")).to_be_visible()
    arrives("#room [open]")
    score_planowanie(other, 2, takes_all(1, 2))
    arrives("#overtaken")
    body = {"club": "pads", "name": "Friday", "game": "planowanie", "rounds": 1}
    second = server.api("POST", "tournaments/", body, organizer)["key"]
    names = [seat["name"] for seat in server.api("GET", f"tables/{table}/scorepad/", None, organizer)["seats"]]
    for route, data in (("entrants/", {"names": names}), ("rounds/", None), ("rounds/1/start/", None)):
        server.api("POST", f"tournaments/{second}/{route}", data, organizer)
    arrives("#table-call a")


def test_the_player_before_an_empty_seat_deals_for_it(server, organizer, sit_down):
    table, phone, _ = sit_down("planowanie", max_hand=3)
    seats = server.api("GET", f"tables/{table}/scorepad/", None, organizer)["seats"]
    score_planowanie(phone, 1, takes_all(0, 3))
    expect(totals(phone)).to_have_text(["13", "−1", "−1", "−1"])
    expect(phone.locator(".editor .heading bdi")).to_have_text(seats[1]["short"])
    server.api("POST", f"tables/{table}/seats/1/forfeit/", {"then": "without"}, organizer)
    expect(phone.locator(".editor .heading bdi")).to_have_text(seats[0]["short"])
    expect(phone.locator("#line-2 td").first).to_have_class("first")
