"""Scorepads with no network: under the service worker on localhost, and in the browser's own cache on plain http."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.people import NAMES, press, sign_in, tap_a_move
from tests.browser.scoring import score_planowanie, totals
from tests.browser.sharing.network import Network
from tests.club import takes_all
from tests.processes import Server, eventually, migrated

pytestmark = pytest.mark.laptop

# To the browser this is not a secure origin, as a laptop's address on a LAN is not.
PLAIN_HOST = "club.test"
EVERYTHING_KEPT = """async () => {
    const found = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            found[new URL(request.url).pathname] = await (await cache.match(request))?.text() ?? "";
        }
    }
    return found;
}"""


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]
        )


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("offline")), TRICKBOOK_URL=f"http://{PLAIN_HOST}") as server:
        yield server


@pytest.fixture
def network(server):
    with Network(server) as network:
        yield network


@pytest.fixture
def open_pad(server, organizer, network, new_page, numbers):
    """Starts a real-card table. Gives its key, and seat 0's phone, once that has kept the scorepad."""

    def one_phone(host="127.0.0.1"):
        names = [f"{name} {next(numbers)}" for name in NAMES]
        _, table, links = server.start_table(organizer, "pads", "planowanie", names, max_hand=4)
        server.api("PATCH", f"tables/{table}/direction/", {"real_cards": True}, organizer)
        phone = sign_in(new_page, f"http://{host}:{network.port}{urlsplit(links[0]).path}")
        expect(phone.locator("#editor-1")).to_be_visible()
        if host != PLAIN_HOST:
            wait_until_kept(phone, table)
        return table, phone

    return one_phone


def pages_kept(phone):
    return {path for path in phone.evaluate(EVERYTHING_KEPT) if not path.startswith(("/static/", "/words/"))}


def wait_until_kept(phone, table):
    eventually(lambda: pages_kept(phone) == {"/offline/", f"/g/{table}/pad/"})
    eventually(lambda: phone.evaluate("Boolean(navigator.serviceWorker.controller)"))


def home_of(phone):
    return phone.url.partition("/g/")[0] + "/"


def score(phone, deal):
    score_planowanie(phone, deal, takes_all(0, 5 - deal))


def deals_stored(server, table):
    return [each["deal"] for each in server.api("GET", f"tables/{table}/events/")["results"] if each["type"] == "tally"]


def enter_elsewhere(server, organizer, table, deal):
    body = {"request_id": f"elsewhere-{deal}", "deal": deal, "tally": takes_all(0, 5 - deal)}
    server.api("POST", f"tables/{table}/scorepad/", body, organizer)


def in_browser_cache(phone, address):
    """With the network down."""
    return phone.evaluate("address => fetch(address, {cache: 'force-cache'}).then(() => true, () => false)", address)


def clear_browser_cache(phone):
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")


def test_a_scorepad_reloads_with_no_network_and_its_deals_arrive_once(server, network, open_pad):
    table, phone = open_pad()
    score(phone, 1)
    expect(totals(phone)).to_have_text(["14", "−1", "−1", "−1"])
    network.become("down")
    clear_browser_cache(phone)
    phone.reload()
    expect(totals(phone)).to_have_text(["14", "−1", "−1", "−1"])
    expect(phone.locator("#offline")).to_be_visible()
    # The names need Rubik's Latin, extended Latin and Arabic files.
    assert phone.evaluate("document.fonts.ready.then(all => [...all].map(each => each.status))") == ["loaded"] * 3
    score(phone, 2)
    phone.reload()
    score(phone, 3)

    # As when the app is opened from the home screen.
    phone.goto(home_of(phone))
    expect(phone.locator("#kept-sheets")).to_contain_text("2 deals are unsent.")
    phone.get_by_role("link", name="Thursday").click()
    expect(phone.locator(".paper .tag")).to_have_text(["unsent", "unsent"])
    assert deals_stored(server, table) == [1]

    phone.context.clear_cookies(name="csrftoken")
    network.become("up")
    expect(totals(phone)).to_have_text(["39", "−3", "−3", "−3"])
    expect(phone.locator("#offline")).to_be_hidden()
    assert deals_stored(server, table) == [1, 2, 3]


@pytest.mark.thorough
@pytest.mark.parametrize("fault", ["hanging", "bad gateway"])
def test_a_network_that_hangs_or_a_proxy_without_its_site_counts_as_none(network, open_pad, fault):
    table, phone = open_pad()
    home = home_of(phone)
    phone.goto(f"{home}g/{table}/")
    expect(phone).to_have_url(f"{home}g/{table}/pad/")
    network.become(fault)
    phone.goto(f"{home}g/{table}/", wait_until="domcontentloaded")
    score(phone, 1)
    expect(phone).to_have_url(f"{home}g/{table}/pad/")
    expect(phone.locator("#offline")).to_be_visible()
    assert phone.locator("#toast").is_hidden()
    phone.goto(home, wait_until="domcontentloaded")
    expect(phone.locator("#kept-sheets")).to_contain_text("1 deal is unsent.")
    network.become("up")
    press(phone, "Open their scorepad")
    expect(totals(phone)).to_have_text(["14", "−1", "−1", "−1"])


@pytest.mark.thorough
def test_no_cache_holds_a_hand(server, organizer, network, open_pad):
    """The table is kept as a scorepad first, and then goes online at the same address."""
    table, phone = open_pad()
    home = home_of(phone)
    server.api("PATCH", f"tables/{table}/direction/", {"real_cards": False}, organizer)
    expect(phone.locator("#hand .card")).to_have_count(4)
    for page in ("pad/", "sheet/", ""):
        phone.evaluate("address => fetch(address).then(reply => reply.text())", f"{home}g/{table}/{page}")
    eventually(lambda: pages_kept(phone) == {"/offline/"})

    phone.goto(f"{home}practice/")
    phone.get_by_label("Planowanie").check()
    press(phone, "Deal")
    with phone.expect_response("**/move/") as move:
        tap_a_move(phone)
    assert not move.value.from_service_worker
    practice = phone.url
    phone.reload()
    expect(phone.locator("#hand .card").first).to_be_visible()

    kept = phone.evaluate(EVERYTHING_KEPT)
    assert pages_kept(phone) == {"/offline/"}
    assert 'class="card' not in kept["/offline/"]
    assert phone.evaluate("Object.keys(localStorage)") == ["trickbook-offline-page"]
    network.become("down")
    for address in (practice, f"{home}g/{table}/", f"{home}g/{table}/pad/"):
        phone.goto(address)
        expect(phone.locator("#none-kept")).to_be_visible()
        assert not in_browser_cache(phone, address)


@pytest.mark.thorough
def test_a_copy_that_is_behind_never_overwrites_a_newer_deal(server, organizer, network, open_pad):
    table, phone = open_pad()
    network.become("down")
    enter_elsewhere(server, organizer, table, 1)
    phone.reload()
    score_planowanie(phone, 1, takes_all(1, 4))
    network.become("up")
    expect(phone.locator("#problem")).to_contain_text("Deal 1 differs from the sheet")
    expect(totals(phone)).to_have_text(["14", "−1", "−1", "−1"])


@pytest.mark.thorough
def test_a_deal_that_was_sent_after_the_page_was_kept_is_on_the_reloaded_sheet(network, open_pad):
    _, phone = open_pad()
    phone.route("**/pad/", lambda route: route.abort())
    score(phone, 1)
    expect(totals(phone)).to_have_text(["14", "−1", "−1", "−1"])
    network.become("down")
    phone.unroute("**/pad/")
    phone.reload()
    expect(totals(phone)).to_have_text(["14", "−1", "−1", "−1"])
    expect(phone.locator("#editor-2")).to_be_visible()


@pytest.mark.thorough
def test_a_new_release_replaces_a_kept_page_together_with_its_files(network, open_pad):
    _, phone = open_pad()
    path = urlsplit(phone.url).path

    def new_release(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace("/pad.js?v=", "/pad.js?v=next"))

    phone.route("**/pad/", new_release)
    score(phone, 1)
    held = "path => caches.open(path).then(cache => cache.keys()).then(all => all.map(each => each.url))"
    eventually(lambda: ["v=next" in url for url in phone.evaluate(held, path) if "/pad.js" in url] == [True])
    network.become("down")
    phone.unroute_all(behavior="ignoreErrors")
    clear_browser_cache(phone)
    phone.reload()
    expect(phone.locator("#editor-2")).to_be_visible()
    expect(phone.locator("script[src*='pad.js?v=next']")).to_have_count(1)


@pytest.mark.thorough
@pytest.mark.parametrize("host", ["127.0.0.1", PLAIN_HOST])
@pytest.mark.parametrize("how", ["signs out", "tournament is discarded", "someone else signs in"])
def test_nothing_stays_on_a_phone_that_has_lost_its_part(server, organizer, network, open_pad, numbers, host, how):
    table, phone = open_pad(host)
    pad, home = phone.url, home_of(phone)
    if how == "signs out":
        phone.goto(home)
        press(phone, "Sign out")
        expect(phone.get_by_role("link", name="Play against bots")).to_be_visible()
    elif how == "someone else signs in":
        # Their link leads straight to their table, and not by the home page.
        names = [f"{name} {next(numbers)}" for name in NAMES]
        _, _, links = server.start_table(organizer, "pads", "planowanie", names)
        phone.goto(home + urlsplit(links[0]).path[1:])
        press(phone, "Play on this device")
        expect(phone.locator("#hand .card").first).to_be_visible()
    else:
        phone.goto("about:blank")
        tournament = server.api("PATCH", f"tables/{table}/direction/", {}, organizer)["tournament"]
        server.api("POST", f"tournaments/{tournament}/discard/", None, organizer)
        phone.goto(home)
        expect(phone.get_by_role("link", name="Play online")).to_be_visible()
    phone.wait_for_load_state()
    eventually(lambda: phone.evaluate("Kept.sheets().length") == 0)
    network.become("down")
    eventually(lambda: not in_browser_cache(phone, pad))
    if host != PLAIN_HOST:
        eventually(lambda: pages_kept(phone) == {"/offline/"})


@pytest.mark.thorough
def test_old_and_surplus_sheets_go_but_not_one_with_unsent_deals(network, open_pad):
    table, phone = open_pad()
    network.become("down")
    score(phone, 1)
    phone.goto(home_of(phone))
    phone.evaluate(
        """async () => {
            const [real] = Kept.sheets();
            Kept.change(real.path, { openedAt: 0 });
            for (const days of [0, 1, 2, 3, 4, 5, 6, 7, 8, 15]) {
                const path = `/g/aged-${days}/pad/`;
                Kept.change(path, { ...real, path, key: `aged-${days}`, openedAt: Date.now() - days * 864e5 });
                await (await caches.open(path)).put(path, new Response(""));
            }
        }"""
    )
    phone.reload()
    left = {"/offline/", f"/g/{table}/pad/", *(f"/g/aged-{days}/pad/" for days in range(7))}
    eventually(lambda: pages_kept(phone) == left)
    phone.evaluate("Kept.change('/g/aged-0/pad/', { openedAt: Date.now() - 15 * 864e5 })")
    phone.reload()
    eventually(lambda: pages_kept(phone) == left - {"/g/aged-0/pad/"})


@pytest.mark.thorough
def test_on_plain_http_the_browsers_cache_reopens_the_scorepad_and_online_it_is_current(
    server, organizer, network, open_pad
):
    table, phone = open_pad(PLAIN_HOST)
    pad, questions = phone.url, []
    assert phone.evaluate("[isSecureContext, getComputedStyle(document.documentElement).overscrollBehaviorY]") == [
        False,
        "none",
    ]
    phone.on("dialog", lambda dialog: questions.append(dialog.type))
    phone.goto("about:blank")
    enter_elsewhere(server, organizer, table, 1)
    phone.goto(pad)
    expect(totals(phone)).to_have_text(["14", "−1", "−1", "−1"])
    assert questions == []

    # A refresh that is cut off halfway would take the browser's copy with it.
    phone.wait_for_load_state("networkidle")
    network.become("down")
    score(phone, 2)
    with phone.expect_event("requestfailed", lambda request: request.url == pad):
        phone.evaluate("dispatchEvent(new Event('online'))")
    # A reload always asks the server, so it fails. Opening the address again does not ask.
    with pytest.raises(Error):
        phone.reload()
    assert questions == ["beforeunload"]
    again = phone.context.new_page()
    phone.close()
    again.goto(pad)
    expect(again.locator("#line-2 .tag")).to_have_text("unsent")
    score(again, 3)

    with again.expect_event("dialog") as asked:
        again.once("dialog", lambda dialog: dialog.dismiss())
        again.get_by_role("link", name="Trickbook home").click()
    assert "no connection" in asked.value.message
    network.become("up")
    expect(totals(again)).to_have_text(["39", "−3", "−3", "−3"])
    assert deals_stored(server, table) == [1, 2, 3]


@pytest.mark.thorough
def test_the_offline_page_follows_the_language_and_any_page_says_when_it_is_offline(network, open_pad):
    _, phone = open_pad()
    home = home_of(phone)
    phone.goto(f"{home}learn/trix/")
    press(phone, "العربية")
    expect(phone.locator("html")).to_have_attribute("lang", "ar")
    eventually(lambda: "دفاتر" in phone.evaluate(EVERYTHING_KEPT)["/offline/"])
    network.become("down")
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.locator("#offline")).to_be_hidden()
    phone.reload()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("دفاتر")


@pytest.mark.thorough
@pytest.mark.parametrize("host", ["127.0.0.1", PLAIN_HOST])
def test_a_kept_scorepad_follows_a_change_of_language_on_another_page(network, open_pad, host):
    _, phone = open_pad(host)
    pad = phone.url
    phone.goto(f"{home_of(phone)}learn/trix/")
    press(phone, "Polski")
    expect(phone.locator("html")).to_have_attribute("lang", "pl")
    phone.wait_for_load_state()
    eventually(lambda: "Runda 1" in phone.evaluate("Kept.sheets()[0].subtitle"))
    phone.evaluate("Kept.work")
    network.become("down")
    phone.goto(pad)
    expect(phone.locator("html")).to_have_attribute("lang", "pl")
    expect(phone.locator("#editor-1")).to_be_visible()


@pytest.mark.thorough
def test_a_phone_that_only_scanned_the_tables_code_scores_offline_too(server, organizer, network, open_pad, new_page):
    table, _ = open_pad()
    code = urlsplit(server.api("POST", f"tables/{table}/code/", {}, organizer)["url"]).path
    phone = new_page(scanned := f"http://127.0.0.1:{network.port}{code}")
    wait_until_kept(phone, table)
    assert code.split("/")[2] not in str(phone.evaluate(EVERYTHING_KEPT))
    network.become("hanging")
    phone.goto(scanned, wait_until="domcontentloaded")
    phone.get_by_role("link", name="Thursday").click()
    score(phone, 1)
    network.become("up")
    expect(totals(phone)).to_have_text(["14", "−1", "−1", "−1"])
    assert deals_stored(server, table) == [1]


@pytest.mark.thorough
def test_being_let_in_as_someone_else_on_another_page_drops_the_scorepad(server, organizer, open_pad, numbers):
    _, phone = open_pad()
    home, names = home_of(phone), [f"{name} {next(numbers)}" for name in NAMES]
    root = f"tournaments/{server.start_table(organizer, 'pads', 'planowanie', names)[0]}/group-link/"
    link = home + urlsplit(server.api("GET", root, None, organizer)["link"]).path[1:]
    phone.goto(link)
    press(phone, names[2])
    expect(phone.get_by_role("heading", name=names[2])).to_be_visible()
    phone.wait_for_load_state()
    phone.goto(f"{home}learn/trix/")
    eventually(lambda: not phone.evaluate("Kept.sheets()[0].doubted"))
    (asked,) = server.api("GET", f"{root}requests/", None, organizer)["results"]
    server.api(
        "POST", f"{root}requests/", {"ids": [asked["id"]], "approve": True, "despite": asked["doubts"]}, organizer
    )
    phone.goto(link)
    expect(phone.locator("#hand .card").first).to_be_visible()
    eventually(lambda: phone.evaluate("Kept.sheets().length") == 0)
