"""Sharing the standings from a phone with a share sheet, and from one on plain http."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import press

pytestmark = pytest.mark.laptop

# Headless Chromium has no share sheet. This one refuses, as Safari's does, unless it is opened in the tap itself.
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files = [], text }) => {
  if (window.event?.type !== "click") throw new DOMException("No gesture", "NotAllowedError");
  window.sent = { text, files: files.map((file) => [file.name, file.type, file.size > 10000]) };
};"""
PLAIN_HTTP = """
for (const name of ["share", "canShare", "clipboard"]) Object.defineProperty(navigator, name, { value: undefined });
document.addEventListener("copy", ({ target: box }) => {
  window.copied = box.value.slice(box.selectionStart, box.selectionEnd);
});"""


@pytest.fixture(scope="module")
def standings(server, organizer):
    key = server.api("POST", "tournaments/", {"club": "pads", "name": "Cup", "game": "trix", "rounds": 1}, organizer)[
        "key"
    ]
    server.api("POST", f"tournaments/{key}/entrants/", {"names": [f"Player {n}" for n in range(40)]}, organizer)
    return f"{server.url}/t/{key}/"


def open_share(new_page, url, script):
    phone = new_page(url)
    phone.evaluate(f"() => {{ {script} }}")
    press(phone, "Share")
    expect(phone.get_by_role("img", name="The picture to share")).to_be_visible()
    return phone


def test_a_phone_sends_the_picture_or_the_text(new_page, standings):
    phone = open_share(new_page, standings, SHARE_SHEET)
    press(phone, "Send text")
    assert phone.evaluate("sent.text").count("Player ") == 40
    phone.locator("#share").get_by_role("button", name="Next").click()
    expect(phone.locator("#share .pager")).to_contain_text("2 / 2")
    press(phone, "Send picture")
    assert phone.evaluate("sent") == {"text": f"Cup\n{standings}", "files": [["standings-2.png", "image/png", True]]}


def test_on_plain_http_it_is_copied_or_saved(new_page, standings):
    phone = open_share(new_page, standings, PLAIN_HTTP)
    expect(phone.locator("#share .buttons > :visible")).to_have_text(["Save picture", "Copy text"])
    press(phone, "Copy text")
    expect(phone.get_by_text("Copied. Paste it into your chat.")).to_be_visible()
    assert phone.evaluate("copied").endswith(standings)
    with phone.expect_download() as download:
        press(phone, "Save picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    press(phone, "Close")
    phone.locator(".downloads summary").click()
    with phone.expect_download() as download:
        press(phone, "CSV")
    assert download.value.path().read_text().count("Player ") == 40
    expect(phone.get_by_text("Excel")).to_be_hidden()


def test_the_keyboard_stays_inside_until_escape(new_page, standings):
    phone = open_share(new_page, standings, PLAIN_HTTP)
    for key, reached in (("Shift+Tab", "Copy text"), ("Tab", "Close"), ("Escape", "Share")):
        phone.keyboard.press(key)
        expect(phone.locator(":focus")).to_have_text(reached)
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_a_failure_is_said_and_can_be_tried_again(new_page, standings):
    phone = new_page(standings)
    phone.evaluate("() => { window.real = fetch; window.fetch = () => Promise.reject(Error()); }")
    press(phone, "Share")
    expect(phone.locator("#share")).to_contain_text("That did not work.")
    phone.evaluate("() => { window.fetch = real; }")
    press(phone, "Try again")
    expect(phone.get_by_role("img", name="The picture to share")).to_be_visible()
