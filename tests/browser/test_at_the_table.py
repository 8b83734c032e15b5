import re

from playwright.sync_api import expect

from tests.browser.people import NAMES, play_until, press, seq, sign_in, sign_up, tap_a_move, wait_for_seq
from tests.processes import Server, migrated

TIMED_STEPS = """(count) => Array.from({ length: count }, () => {
    const start = performance.now();
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    document.body.offsetHeight;
    return performance.now() - start;
})"""


def seated(server, new_page, slug, **rules):
    _, _, links = server.start_table(server.new_organizer(slug), slug, "planowanie", NAMES[:2], **rules)
    return links, [sign_in(new_page, link) for link in links]


def test_one_tap_selects_unless_the_player_prefers_one_tap(server, new_page):
    _, phones = seated(server, new_page, "taps")
    play_until(phones, ".status:has-text('lead')")
    wait_for_seq(phones[1], 4)
    phones[1].locator("#hand button").last.tap()
    expect(phones[1].locator("[data-chosen]")).to_have_count(1)
    tap_a_move(phones[1])
    assert seq(phones[1]) == 5
    expect(phones[1].locator("[data-chosen]")).to_have_count(0)
    phones[0].get_by_text("Options").tap()
    phones[0].get_by_label("one tap").check()
    phones[0].reload()
    phones[0].locator("#hand button:enabled").first.tap()
    wait_for_seq(phones[1], 6)


def test_a_new_phone_gets_the_hand_once_the_table_agrees(server, new_page):
    links, phones = seated(server, new_page, "dead-phone")
    play_until(phones, ".status:has-text('lead')")
    wait_for_seq(phones[1], 4)
    hand = phones[1].locator("#hand").inner_text()
    spare = sign_in(new_page, links[1])
    press(spare, "Play here")
    expect(phones[1].get_by_text("Your cards are not shown on this device")).to_be_visible()
    expect(spare.get_by_text("Let the bot finish this deal")).to_be_visible()
    assert phones[1].locator("#hand").count() == spare.locator("#hand").count() == 0
    press(phones[0], "Yes, show the hand")
    expect(spare.locator("#hand")).to_have_text(hand, use_inner_text=True)
    tap_a_move(spare)


def test_a_page_says_when_the_server_is_gone_and_resumes_in_place(new_page, tmp_path):
    with Server(migrated(tmp_path)) as server:
        _, phones = seated(server, new_page, "restart")
        phones[0].locator("#arrivals").tap()
        phones[0].locator("#scorebar summary").tap()
    expect(phones[0].locator("#offline")).to_be_visible()
    phones[1].locator("#calls button").first.tap()
    with Server(tmp_path, port=server.port):
        expect(phones[1].locator("#offline")).to_be_hidden()
        tap_a_move(phones[1])
        expect(phones[0].locator("#status")).to_have_text("Your turn to bid")
        expect(phones[0].locator("#offline")).to_be_hidden()
        expect(phones[0].locator("#scorebar")).to_have_attribute("open", "")


def test_a_stranger_plays_the_workers_bots_by_keyboard(server, new_page):
    page = new_page(server.url, phone=False)
    press(page, "Play against bots")
    page.get_by_label("Planowanie").check()
    page.locator(".rules-of summary:visible").click()
    page.get_by_label("Largest hand").fill("2")
    press(page, "Deal")
    page.locator("#moves button:enabled").first.focus()
    for _ in range(5):
        expect(page.locator("#moves button:enabled:focus")).to_have_count(1)
        before = seq(page)
        page.keyboard.press("Enter")
        page.locator(f'#live:not([data-seq="{before}"])').wait_for()
    expect(page.get_by_text("Game over")).to_be_visible()


def test_the_demos_replay_by_keys_slider_graph_autoplay_and_address(server, new_page):
    page = new_page(server.url, phone=False)
    page.get_by_text("Watch a replay").first.click()
    page.wait_for_load_state()
    for key in ["ArrowRight"] * 7 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("/replay/1/6/$"))
    page.locator("#slider").fill("20")
    expect(page).to_have_url(re.compile("/replay/1/20/$"))
    page.get_by_label("Deal 12").click()
    page.locator("#viewpoint").select_option("?seat=2")
    expect(page).to_have_url(re.compile(r"/replay/12/0/\?seat=2$"))
    page.reload()
    expect(page.locator(".holding .back")).to_have_count(39)
    press(page, "Play")
    expect(page).to_have_url(re.compile(r"/replay/12/2/\?seat=2$"))


def test_stepping_through_a_deal_needs_no_network(server, new_page):
    page = new_page(server.url, phone=False)
    page.get_by_text("Watch a replay").first.click()
    page.wait_for_load_state()
    count, requests = page.locator("#count"), []
    page.on("request", lambda request: requests.append(request.url))
    page.context.set_offline(True)
    times = sorted(page.evaluate(TIMED_STEPS, 30))
    assert times[15] < 50
    press(page, "Previous move")
    played = sum(page.locator(f'[data-after="{move}"] > .card').count() for move in range(1, 30))
    expect(count).to_contain_text("29 /")
    expect(page.locator("#previous-move")).to_be_focused()
    assert page.locator(".holding .card").count() == 52 - played
    page.locator('#deals [data-after="8"]').click()
    expect(page).to_have_url(re.compile("/replay/1/8/$"))
    expect(page.locator("#deals [aria-current]")).to_have_attribute("data-after", "8")
    for move, go in ((29, page.go_back), (0, page.go_back), (29, page.go_forward)):
        go()
        expect(count).to_have_text(re.compile(f"^{move} /"))
    # The browser itself asks for the site's icons when the address changes.
    assert [url for url in requests if "/g/" in url] == []

    page.locator("#viewpoint").select_option("?seat=1")
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page).to_have_url(re.compile(r"/replay/1/29/\?seat=1$"))
    expect(page.locator("#seat-1.bottom")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()


def test_the_api_reference_loads_from_this_server_alone(server, new_page):
    page, requests = new_page("about:blank", phone=False), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{server.url}/api/docs/")
    # Swagger UI draws only the part of a long list that is near the screen.
    expect(page.get_by_text("/api/clubs/").first).to_be_visible()
    assert all(url.startswith((server.url, "data:")) for url in requests)


def test_a_double_press_creates_one_tournament(server, new_page):
    page = sign_up(new_page, server, "twice")
    press(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Once")
    sent = page.locator("main form").evaluate(
        """form => {
            const outcomes = [];
            addEventListener("submit", event => outcomes.push(!event.defaultPrevented));
            form.requestSubmit();
            form.requestSubmit();
            return outcomes;
        }"""
    )
    assert sent == [True, False]
