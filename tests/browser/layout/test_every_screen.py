"""Lays out every screen on two phones and a laptop, in each language, and looks for text that cannot be read."""

import os
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.browser.layout.screens import render_screens

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

SIZES = [(320, 553), (390, 844), (1366, 768)]
PROJECTORS = [(1024, 768), (1920, 1080)]
FIND_FAULTS = Path(__file__).with_name("faults.js").read_text()
ALLOWED = {
    # The felt and the scorepad's keys must not move, so a name there may be shortened. The sheet has it whole.
    "mayShorten": ".bar h1 *, .felt *, .status, .status *, .editor bdi",
    # A bracket, a sheet of paper and a spreadsheet have shapes of their own.
    "mayScroll": ".bracket, .sheet-of-paper, .scrolls",
    # Cards lie over one another. A notice or a call lies over the page, so that it moves nothing under a finger.
    "mayOverlap": ".card, .with-hand .notices, .entering #table-call",
}
# Menus and other things that open over the page stay shut.
UNFOLD = """for (const each of document.querySelectorAll("details:not([name])"))
    each.open ||= [...each.children].every((child) => getComputedStyle(child).position !== "absolute")"""


@contextmanager
def showing(chromium, words=""):
    """Yields a function that shows some HTML at an address, with the site's own styles and scripts.

    The pages are rendered beforehand, since Django does not let a test reach its database while Playwright runs.
    """
    shown = {}

    def answer(route):
        path = urlsplit(route.request.url).path
        if path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        elif path.startswith("/words/"):
            route.fulfill(body=words, content_type="text/javascript; charset=utf-8")
        elif path in shown:
            route.fulfill(body=shown.pop(path), content_type="text/html; charset=utf-8")
        else:
            route.fulfill(status=204)

    def show(path, html, sheet=None):
        shown.clear()
        shown.update({urlsplit(path).path: html, f"{path}sheet/": sheet or ""})
        page.goto(f"http://127.0.0.1{path}")
        page.evaluate(UNFOLD)
        if sheet:
            page.locator(".sheet .figures").wait_for()
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(reduced_motion="reduce", has_touch=True, service_workers="block")
        page.route("**", answer)
        page.add_init_script("window.WebSocket = class { close() {} }")
        yield show


def faults_at(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(requestAnimationFrame).then(() => document.fonts.ready)")
    return page.evaluate(FIND_FAULTS, ALLOWED)


@pytest.mark.parametrize("language", ["en", "ar", "pl"])
def test_no_text_is_cut_or_overlaps(chromium, night, language):
    """With SCREENSHOTS set to a folder, it also saves a picture of each screen there."""
    screens, faults = render_screens(night, language), []
    assert len(screens) > 120
    with showing(chromium, Client().get(f"/words/{language}.js").text) as show:
        for number, (who, path, *content) in enumerate(screens):
            page = show(path, *content)
            for width, height in PROJECTORS if path.endswith("/projector/") else SIZES:
                faults += [f"{number} {who} {path} at {width}: {each}" for each in faults_at(page, width, height)[:5]]
                if folder := os.environ.get("SCREENSHOTS"):
                    page.screenshot(path=f"{folder}/{language}-{width}-{number:03}.png", full_page=True)
    assert not faults, "\n".join(faults)


def test_each_kind_of_fault_is_found(chromium):
    narrow = "width: 3em; white-space: nowrap; overflow"
    pages = {
        "is cut": f'<p style="{narrow}: hidden; text-overflow: ellipsis">Małgorzata Wiśniewska',
        "p scrolls sideways": f'<p style="{narrow}: auto">Małgorzata Wiśniewska',
        "is split": '<p style="width: 1.2em; overflow-wrap: anywhere">1:25:00',
        "overlaps": '<p>Ala<span style="margin-left: -1em">Omar</span>',
        "page scrolls": '<hr style="width: 400px">',
        "is off the screen": '<p style="margin-left: -2em">Małgorzata',
        "−1250 is cut": '<input value="−1250" style="width: 1em">',
    }
    with showing(chromium) as show:
        assert faults_at(show("/", "<!doctype html><p>Małgorzata Wiśniewska"), 320, 553) == []
        for wanted, html in pages.items():
            (found,) = faults_at(show("/", f"<!doctype html>{html}"), 320, 553)
            assert wanted in found
