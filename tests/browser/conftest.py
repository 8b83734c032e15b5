import shutil
from contextlib import suppress
from itertools import count

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.people import NAMES, sign_in
from tests.processes import Server, migrated

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    # The shell is much the fastest: a whole browser builds a window, with its toolbar, for every phone.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH. Install it to run the browser tests.")
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("browser")), "--demo") as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Opens pages with cookies of their own, and fails the test if a script or the security policy complains."""
    contexts, complaints = [], []

    def open_page(url, phone=True):
        contexts.append(browser.new_context(**(PHONE if phone else LAPTOP), reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: "Security Policy" in message.text and complaints.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield open_page
    # Closing a context has no time limit, and can hang while a live page is navigating. Closing the browser has one.
    for page in [page for context in contexts for page in context.pages]:
        with suppress(Error):
            page.goto("about:blank")
    assert complaints == []


@pytest.fixture(scope="module")
def organizer(server):
    return server.new_organizer("pads")


@pytest.fixture(scope="module")
def numbers():
    return count(1)


@pytest.fixture
def sit_down(server, organizer, new_page, numbers):
    """Starts a real-card table of new members. Gives its key, and phones in seats 0 and 1."""

    def two_phones(game, **rules):
        names = [f"{name} {next(numbers)}" for name in NAMES]
        _, table, links = server.start_table(organizer, "pads", game, names, **rules)
        phones = [sign_in(new_page, link) for link in links[:2]]
        server.api("PATCH", f"tables/{table}/direction/", {"real_cards": True}, organizer)
        for phone in phones:
            expect(phone.locator("#editor-1")).to_be_visible()
        return table, *phones

    return two_phones
