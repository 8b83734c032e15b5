"""A move over HTTP with its reply rendered, through whole Trix games on a real `serve`."""

import http.client
import tempfile
import time
from http.cookies import SimpleCookie
from random import Random
from statistics import median
from urllib.parse import urlencode

import psutil

from engine.rules import TrixRules
from games.dealing import Cards
from games.setup import Setup
from games.state import GameState
from tests.processes import PASSWORD, Server

GAMES = 3
CSRF = "b" * 32


class Browser:
    def __init__(self, server):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port)
        self.web_process = psutil.Process(server.process.pid)

    def post(self, path, form, cookie=""):
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "gzip",
            "HX-Request": "true",
            "X-CSRFToken": CSRF,
            "Cookie": f"csrftoken={CSRF}; {cookie}",
        }
        self.connection.request("POST", path, urlencode(form), headers)
        reply = self.connection.getresponse()
        reply.read()
        assert reply.status < 400, (path, reply.status)
        return reply

    def measure(self, requests):
        """The web process's CPU per request, and the median wait, in milliseconds."""
        before, waits = sum(self.web_process.cpu_times()[:2]), []
        for request in requests:
            start = time.perf_counter()
            self.post(*request)
            waits.append(time.perf_counter() - start)
        return (sum(self.web_process.cpu_times()[:2]) - before) / len(requests) * 1e3, median(waits) * 1e3


def deals_of_a_game(server, organizer, names):
    """Each deal's requests, worked out beforehand from the four players' hands so that only moves are timed."""
    _, key, links = server.start_table(organizer, "bench", "trix", names)
    tokens = [server.api("POST", "devices/", {"link": link})["token"] for link in links]
    rng, state = Random(), None
    while not (state and state.over):
        tables = [server.api("GET", f"tables/{key}/", None, token) for token in tokens]
        state = state or GameState(Setup(TrixRules(), 4, tables[0]["view"]["turn"]))
        state.deal(Cards.read([" ".join(table["view"]["hand"]) for table in tables]))
        requests = []
        while state.open:
            form = {"move": rng.choice(state.open.position.legal_moves()), "seq": tables[0]["seq"] + len(requests)}
            requests.append((f"/g/{key}/move/", form, f"trickbook_device={tokens[state.turn]}"))
            state.play([form["move"]])
        yield state.deals[-1].plan.kingdom, requests


def run():
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, DJANGO_SETTINGS_MODULE="tests.benchmarks.settings") as server,
    ):
        organizer, browser = server.new_organizer("bench"), Browser(server)
        reply = browser.post("/sign-in/", {"username": "bench", "password": PASSWORD})
        session = SimpleCookie("; ".join(each.split(";")[0] for each in reply.headers.get_all("Set-Cookie")))
        bare_request = ("/bare/", {}, f"sessionid={session['sessionid'].value}")
        rows = []
        for game in range(GAMES):
            for kingdom, requests in deals_of_a_game(server, organizer, [f"Player {game}{seat}" for seat in "abcd"]):
                rows.append((kingdom, *browser.measure(requests), *browser.measure([bare_request] * len(requests))))
    _, cpu, wait, bare_cpu, bare_wait = (sum(column) / len(rows) for column in zip(*rows, strict=True))
    by_kingdom = [sum(row[1] for row in rows if row[0] == kingdom) / (5 * GAMES) for kingdom in (1, 2, 3, 4)]
    print(f"  CPU: Trickbook {cpu:.2f} ms, a bare view {bare_cpu:.2f} ms: {cpu / bare_cpu:.2f}x its CPU")
    print(f"  CPU in each Kingdom: {', '.join(f'{each:.2f}' for each in by_kingdom)} ms")
    print(f"  Wait: Trickbook {wait:.1f} ms, a bare view {bare_wait:.1f} ms")
