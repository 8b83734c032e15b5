"""The screens that players use most, in Safari's engine, at the width of a phone."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.layout.screens import NAMES, PAIRS
from tests.processes import Server, migrated

# Selenium's WebKit driver calls a deprecated part of Selenium.
pytestmark = [pytest.mark.thorough, pytest.mark.laptop, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


class Safari:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 30, 0.05, (NoSuchElementException, StaleElementReferenceException)).until

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def wait_for(self, selector):
        return self.until(lambda _: self.all(selector), selector)

    def click(self, selector):
        self.until(lambda _: self.driver.find_element(By.CSS_SELECTOR, selector).click() is None, selector)

    def sign_in(self, link):
        self.driver.get(link)
        self.click("main .primary")
        self.until(lambda _: "/p/" not in self.driver.current_url)

    def boxes(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.getBoundingClientRect())"
        return self.driver.execute_script(script, selector)

    def fits_width(self):
        return self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("Install webkit2gtk-driver and xvfb to run the tests in WebKit.")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def safari(display):
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env={**os.environ, "DISPLAY": display})
    with webdriver.WebKitGTK(service=service) as driver:
        driver.set_window_size(390, 844)
        yield Safari(driver)


@pytest.fixture(scope="module")
def server(display, tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("webkit"))) as server:
        yield server


def test_a_deal_is_played_and_replayed(server, organizer, safari):
    _, table, links = server.start_table(organizer, "pads", "planowanie", NAMES[:4], max_hand=2)
    others = {seat: server.api("POST", "devices/", {"link": links[seat]})["token"] for seat in (1, 2, 3)}
    safari.sign_in(links[0])
    safari.driver.get(f"{server.url}/g/{table}/")
    # Four bids and eight cards. The others' moves reach the page only by its socket.
    for move in range(12):
        state = server.api("GET", f"tables/{table}/")
        safari.wait_for(f'#live[data-seq="{state["seq"]}"]')
        if move == 7:
            safari.until(lambda _: lie_apart(safari.boxes(".played .card"), 3), "the trick has collapsed")
            assert safari.fits_width()
        if token := others.get(state["view"]["turn"]):
            legal = server.api("GET", f"tables/{table}/", None, token)["view"]["legal"]
            server.api("POST", f"tables/{table}/moves/", {"move": legal[0], "seq": state["seq"]}, token)
        else:
            safari.click("#moves button:enabled")
            safari.wait_for(f'#live:not([data-seq="{state["seq"]}"])')

    safari.driver.get(f"{server.url}/g/{table}/replay/1/0/")
    assert lie_apart(safari.boxes(".holding .card"), 8, width=15) and safari.fits_width()
    for _ in range(5):
        safari.click("#next-move")
    safari.until(lambda _: len(safari.all(".holding .card")) == 7 and "/replay/1/5/" in safari.driver.current_url)


def lie_apart(boxes, count, width=34):
    """Whether there are so many cards, each of a size to be read, and none with its middle under another."""
    middles = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    covers = [box["left"] < x < box["right"] and box["top"] < y < box["bottom"] for box in boxes for x, y in middles]
    return len(boxes) == sum(covers) == count and all(box["width"] >= width for box in boxes)


def test_a_deal_is_scored(server, organizer, safari):
    _, table, links = server.start_table(organizer, "pads", "planowanie", NAMES[4:8], max_hand=2)
    server.api("PATCH", f"tables/{table}/direction/", {"real_cards": True}, organizer)
    safari.sign_in(links[0])
    safari.driver.get(f"{server.url}/g/{table}/pad/")
    safari.wait_for("#editor-1")
    rows = [[2, 1, 1, 1], [2, 0, 0, 0]]
    while lit := safari.all(".cells [aria-current]"):
        *_, question, seat = lit[0].get_attribute("id").split("-")
        safari.click(f"#do-count-{rows[int(question)][int(seat)]}")
    safari.click("#do-save")
    safari.wait_for("#editor-2")
    assert safari.fits_width()
    deals = safari.until(lambda _: server.api("GET", f"tables/{table}/deals/")["results"], "it was never sent")
    assert deals[0]["points"] == [12, -1, -1, -1]


def test_a_bracket_has_its_names_whole(server, organizer, safari):
    body = {"club": "pads", "name": "Cup", "game": "trix", "rules": {"partners": True}}
    key = server.api("POST", "tournaments/", {**body, "stages": [{"format": "knockout"}]}, organizer)["key"]
    server.api("POST", f"tournaments/{key}/entrants/", {"names": PAIRS[8:16]}, organizer)
    for step in ("rounds", "rounds/1/start"):
        server.api("POST", f"tournaments/{key}/{step}/", None, organizer)
    safari.driver.get(f"{server.url}/t/{key}/bracket/")
    names = safari.boxes(".match > :not(.open) .sitter")
    assert len(names) == 16 and safari.fits_width()
    width = safari.driver.execute_script("return innerWidth")
    assert all(0 <= box["left"] < box["right"] <= width for box in names)
