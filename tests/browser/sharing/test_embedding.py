"""A newspaper's page, on another origin, embeds the standings and reads the JSON."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, press
from tests.processes import eventually

FETCH = """async ([url, options]) => {
    try { return await (await fetch(url, options)).json(); } catch { return "refused"; }
}"""


@pytest.fixture
def newspaper(tmp_path):
    """Gives a function that publishes some HTML on a second server, and returns its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()

        def publish(html):
            (tmp_path / "index.html").write_text(f'<!doctype html><meta charset="utf-8">{html}', "utf-8")
            # By another host's name, so that it is another site too, and the frame a third party's.
            return f"http://localhost:{site.server_port}/"

        yield publish
        site.shutdown()


def pasted(page, kind):
    page.context.grant_permissions(["clipboard-read"])
    return page.evaluate("async kind => (await (await navigator.clipboard.read())[0].getType(kind)).text()", kind)


def test_another_site_embeds_live_standings_and_reads_the_json(server, organizer, new_page, newspaper):
    key, table, _ = server.start_table(organizer, "pads", "planowanie", NAMES, max_hand=1)
    server.api("PATCH", f"tables/{table}/direction/", {"real_cards": True}, organizer)
    seated = [seat["name"] for seat in server.api("GET", f"tables/{table}/")["seats"]]

    editor = new_page(f"{server.url}/t/{key}/website/", phone=False)
    editor.get_by_label("Language", exact=True).and_(editor.locator("select")).select_option("pl")
    expect(editor.frame_locator("#preview").get_by_role("columnheader", name="Punkty", exact=True)).to_be_visible()
    press(editor, "Copy the code")
    reader = new_page(newspaper(pasted(editor, "text/plain")), phone=False)
    frame = reader.frame_locator("iframe")
    expect(frame.locator(".status")).to_contain_text("w trakcie rundy 1")

    # The page refetches itself on connecting, so only the second change is sure to have come through the socket.
    server.api("POST", f"tables/{table}/result/", {"totals": [-1, 0, 11, -1]}, organizer)
    expect(frame.get_by_role("rowheader").first).to_have_text(seated[2])
    server.api("POST", f"tournaments/{key}/publish/", None, organizer)
    expect(frame.locator("tr.winner")).to_contain_text(re.compile(f"{seated[2]}\\s+Zwycięzca"))
    assert reader.context.cookies() == []

    editor.goto(f"{server.url}/t/{key}/website/")
    press(editor, "Copy the table")
    assert f"\n1\t{seated[2]}\t1\t1.00\t" in pasted(editor, "text/plain")
    assert "<th>Points</th>" in pasted(editor, "text/html")

    api = f"{server.url}/api/tournaments/{key}/"
    assert reader.evaluate(FETCH, [api + "standings/", {}])["results"][0]["name"] == seated[2]
    assert reader.evaluate(FETCH, [f"{server.url}/t/{key}/standings.json", {}])["standings"][0]["name"] == seated[2]
    for options in (
        {"credentials": "include"},
        {"headers": {"Authorization": f"Token {organizer}"}},
        {"method": "PUT"},
    ):
        assert reader.evaluate(FETCH, [api + "standings/", options]) == "refused"

    with reader.context.expect_page() as opened:
        frame.get_by_role("link").click()
    expect(opened.value).to_have_url(f"{server.url}/t/{key}/")

    server.api("POST", f"tournaments/{key}/key/", None, organizer)
    expect(frame.locator("main")).to_have_text("Ta klasyfikacja nie jest już tu udostępniana.")


NO_SOCKET = {
    # The server turns down a path with no topics just as it does an embed when it is full.
    "refused": "WebSocket = class extends WebSocket { constructor(url) { super(new URL('/live/none', url)); } };",
    "unanswered": "WebSocket = class { static CONNECTING = 0; static OPEN = 1; readyState = 0; close() {} };",
}
WATCH_THE_WARNING = """warning => new MutationObserver(() => (window.warned ||= !warning.hidden))
    .observe(warning, { attributes: true })"""


@pytest.mark.parametrize("socket", ["refused", pytest.param("unanswered", marks=pytest.mark.thorough)])
def test_an_embed_with_no_socket_follows_quietly_until_the_site_is_out_of_reach(server, organizer, new_page, socket):
    key, table, _ = server.start_table(organizer, "pads", "planowanie", NAMES, max_hand=1)
    server.api("PATCH", f"tables/{table}/direction/", {"real_cards": True}, organizer)
    reader = new_page("about:blank")
    reader.clock.install()
    reader.add_init_script(NO_SOCKET[socket])
    reader.goto(f"{server.url}/t/{key}/embed/")
    warning = reader.locator("#offline")
    warning.evaluate(WATCH_THE_WARNING)

    def in_time(happened):
        eventually(lambda: reader.clock.fast_forward(45_000) or reader.wait_for_timeout(700) or happened())

    server.api("POST", f"tables/{table}/result/", {"totals": [-1, 0, 11, -1]}, organizer)
    in_time(lambda: "after round 1" in reader.locator(".status").inner_text())
    assert not reader.evaluate("window.warned")
    reader.route("**/embed/", lambda route: route.abort())
    in_time(warning.is_visible)
    reader.unroute("**/embed/")
    in_time(warning.is_hidden)


def test_another_page_refuses_to_be_framed(server, organizer, browser, newspaper):
    key, _, _ = server.start_table(organizer, "pads", "trix", NAMES)
    frames = "".join(f'<iframe src="{server.url}/t/{key}/{route}"></iframe>' for route in ("embed/", ""))
    # Not by `new_page`, which takes the policy's complaint for a fault.
    page = browser.new_page()
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.goto(newspaper(frames))
    expect(page.frame_locator("iframe >> nth=0").get_by_role("heading", name="Thursday")).to_be_visible()
    expect(page.frame_locator("iframe >> nth=1").get_by_role("heading", name="Thursday")).to_have_count(0)
    page.goto("about:blank")
