"""The screen and the turn sound. A headless browser has no screen to lock, so a script plays the phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, sign_in, tap_a_move
from tests.processes import eventually

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

PHONE = """
window.locks = [];
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
    locks.push({ released: false, release() { this.released = true; } });
    return locks.at(-1);
};
window.tones = 0;
window.AudioContext = class extends AudioContext { constructor() { super(); window.sound = this; } };
window.OscillatorNode = class extends OscillatorNode { start() { tones += sound.state === "running"; super.start(); } };
window.lockAndUnlock = async () => {
    for (const lock of locks) lock.release();
    await window.sound?.suspend();
    document.dispatchEvent(new Event("visibilitychange"));
};
"""


def locks_held(phone):
    return phone.evaluate("locks.filter(lock => !lock.released).length")


def watched(phone):
    phone.add_init_script(PHONE)
    phone.reload()
    eventually(lambda: locks_held(phone) == 1)
    return phone


def test_a_scorepad_keeps_the_screen_on_until_the_game_is_over(server, organizer, sit_down):
    table, phone, _ = sit_down("planowanie", max_hand=3)
    watched(phone).evaluate("lockAndUnlock()")
    eventually(lambda: locks_held(phone) == 1)
    server.api("POST", f"tables/{table}/end/", None, organizer)
    expect(phone.locator("#verdict")).to_be_visible()
    eventually(lambda: locks_held(phone) == 0)


def test_the_turn_sound_and_the_screen_come_back_after_the_phone_was_locked(server, organizer, new_page):
    _, _, links = server.start_table(organizer, "pads", "planowanie", NAMES[:2])
    phones = [sign_in(new_page, link) for link in links]
    waiting, mover = sorted(phones, key=lambda phone: phone.locator("#status.mine").count())
    watched(waiting).locator("#status").tap()
    eventually(lambda: waiting.evaluate("window.sound?.state") == "running")
    waiting.evaluate("lockAndUnlock()")
    # A tone that would be over a second late is not played, so the move must not race the sound's return.
    eventually(lambda: waiting.evaluate("sound.state") == "running")
    tap_a_move(mover)
    eventually(lambda: waiting.evaluate("tones") == 1)
    assert locks_held(waiting) == 1
