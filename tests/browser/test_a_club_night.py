"""One evening with real cards, over plain http under a name that is not localhost, as on a café's wifi."""

import csv
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, play_until, press, sign_in
from tests.browser.scoring import fill_counts, score_planowanie, tap
from tests.processes import PASSWORD, Server, manage, migrated

pytestmark = pytest.mark.thorough

SITE = "http://cafe.test"
FIELD = [*NAMES, *(f"Player {number}" for number in range(5, 21))]
SIZES = (4, 3, 2, 1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("night")), TRICKBOOK_URL=SITE) as server:
        yield server


@pytest.fixture(scope="module")
def browser(browser, chromium, server):
    rule = f"--host-resolver-rules=MAP cafe.test 127.0.0.1:{server.port}"
    return browser.browser_type.launch(executable_path=chromium, args=[rule, "--no-proxy-server"])


def points_of(tally):
    return [bid + 10 if bid == took else -bid for bid, took in zip(tally["bids"], tally["tricks"], strict=True)]


def invent_tally(rng, size, seats):
    takers = Counter(rng.randrange(seats) for _ in range(size))
    tricks = [takers[seat] for seat in range(seats)]
    bids = [took if rng.random() < 0.5 else rng.randint(0, size) for took in tricks]
    return {"bids": bids, "tricks": tricks} if sum(bids) != size else invent_tally(rng, size, seats)


def work_out(games):
    """Each name's points, score above the mean, wins and opponents' average, from (names, tallies)."""
    rows, met = defaultdict(lambda: [Fraction(0), Fraction(0), 0]), defaultdict(list)
    for names, tallies in games:
        scores = [sum(column) for column in zip(*map(points_of, tallies), strict=True)]
        for name, score in zip(names, scores, strict=True):
            rows[name][0] += Fraction(
                sum(2 * (score > other) + (score == other) for other in scores) - 1, 2 * len(names) - 2
            )
            rows[name][1] += score - Fraction(sum(scores), len(names))
            rows[name][2] += score == max(scores)
            met[name] += [other for other in names if other != name]
    return {name: (*row, sum(rows[other][0] for other in met[name]) / len(met[name])) for name, row in rows.items()}


class Evening:
    def __init__(self, server, new_page):
        self.server, self.new_page, self.rng = server, new_page, Random(8)
        self.token, self.games, self.leaver = server.new_organizer("cafe"), {}, None
        stages = [{"format": "swiss", "rounds": 3}, {"format": "knockout", "cut": 4}]
        body = {"club": "cafe", "name": "Thursday", "game": "planowanie", "rules": {"max_hand": 4}, "stages": stages}
        self.key = self.api(
            "POST", "tournaments/", {**body, "real_cards": True, "check_in": True, "round_minutes": 40}
        )["key"]
        self.api("POST", f"tournaments/{self.key}/entrants/", {"names": FIELD})
        self.links = {
            each["player"]["name"]: each["link"]
            for each in self.api("POST", f"tournaments/{self.key}/links/")["results"]
        }
        self.desk = new_page(f"{SITE}/sign-in/", phone=False)
        self.desk.locator("[name=username]").fill("cafe")
        self.desk.locator("[name=password]").fill(PASSWORD)
        self.desk.locator("button.primary").click()

    def api(self, method, path, body=None):
        return self.server.api(method, path, body, self.token)

    def go(self, page):
        self.desk.goto(f"{SITE}/t/{self.key}/{page}/")

    def start(self, round):
        """Returns each table's key. Its names, and the tallies that it is going to have, go into `games`."""
        press(self.desk, f"Start round {round}")
        expect(self.desk.locator(".now")).to_contain_text("still playing")
        tables = self.api("GET", f"tournaments/{self.key}/rounds/{round}/tables/")["results"]
        for table in tables:
            names = [seat["name"] for seat in table["seats"]]
            self.games[table["key"]] = names, [invent_tally(self.rng, size, len(names)) for size in SIZES]
        return [table["key"] for table in tables]

    def score(self, tables):
        for table in tables:
            for deal, tally in enumerate(self.games[table][1], 1):
                self.api("POST", f"tables/{table}/scorepad/", {"deal": deal, "tally": tally})

    def phone(self, name):
        return sign_in(self.new_page, self.links[name])

    def finalists(self, games):
        """None if a lot would have to decide."""
        rows = work_out(games.values())
        order = sorted((name for name in rows if name != self.leaver), key=rows.get, reverse=True)
        return order[:4] if rows[order[3]] != rows[order[4]] else None

    def find_typo(self, tables):
        """What a deal of round 1 must really have been, for someone else to make the final."""
        before = self.finalists(self.games)
        for table, deal, _ in product(tables, range(3), range(40)):
            names, tallies = self.games[table]
            truth = [*tallies[:deal], invent_tally(self.rng, SIZES[deal], 4), *tallies[deal + 1 :]]
            after = self.finalists({**self.games, table: (names, truth)})
            if before and after and len(set(after) - set(before)) == 1:
                return table, deal + 1, truth, (set(after) - set(before)).pop()
        raise AssertionError("no single deal changes the final")


def test_a_whole_evening(server, new_page):
    night = Evening(server, new_page)
    desk = night.desk

    # Twenty check in: one on a phone, one at the desk, and the rest together.
    early = night.phone(FIELD[0])
    assert early.evaluate("[isSecureContext, 'randomUUID' in crypto, 'serviceWorker' in navigator]") == [False] * 3
    press(early, "Check in")
    night.go("entrants")
    desk.locator(".rows li", has_text="Player 20").get_by_text("Check in", exact=True).click()
    expect(desk.get_by_text("18 still to check in")).to_be_visible()
    press(desk, "Check everyone in")
    expect(desk.get_by_text("still to check in")).to_have_count(0)

    # Round 1. One table plays online.
    night.go("desk")
    press(desk, "Preview round 1")
    desk.locator(".tables .panel").first.get_by_text("Switch to online").click()
    expect(desk.get_by_text("Switch to real cards")).to_be_visible()
    online, cut_off, *others = first_round = night.start(1)
    phones = [early if name == FIELD[0] else night.phone(name) for name in night.games[online][0]]
    for phone in phones:
        phone.goto(f"{SITE}/g/{online}/")
    play_until(phones, ".result")
    night.games[online][1][:] = [each["tally"] for each in night.api("GET", f"tables/{online}/deals/")["results"]]

    # One scorepad is offline for three deals, and its tab is closed before the network returns.
    (scorer, witness, *_), tallies = night.games[cut_off]
    pad = night.phone(scorer)
    assert score_planowanie(pad, 1, tallies[0]) <= 10
    expect(pad.locator("#line-1 td b")).to_have_count(4)
    pad.context.set_offline(True)
    for deal in (2, 3, 4):
        score_planowanie(pad, deal, tallies[deal - 1])
    expect(pad.locator(".paper .tag")).to_have_text(["unsent"] * 3)
    context = pad.context
    pad.close()
    context.set_offline(False)
    assert night.api("GET", f"tables/{cut_off}/deals/")["count"] == 1
    pad = context.new_page()
    pad.goto(SITE)
    press(pad, "Open their scorepad")
    expect(pad.locator("#verdict h2")).to_have_text("Is this right?")
    assert [each["tally"] for each in night.api("GET", f"tables/{cut_off}/deals/")["results"]] == tallies
    checker = night.phone(witness)
    press(checker, "Check the sheet")
    press(checker, "Confirm the result")
    expect(pad.locator("#verdict h2")).to_have_text("Result confirmed")

    # Two come late, and register themselves.
    link = night.api("PUT", f"tournaments/{night.key}/registration/", {"open": True})["link"]
    for name in ("Late Lina", "Late Owen"):
        late = new_page(link)
        late.get_by_label("Your name").fill(name)
        press(late, "Register")
        expect(late.get_by_text("Waiting for round 2")).to_be_visible()
    night.score(others)
    press(desk, "Confirm 3 results")

    press(desk, "Preview round 2")
    night.score(night.start(2))
    expect(late.get_by_text("is the result right?")).to_be_visible()
    press(desk, "Confirm 6 results")

    # One leaves after round 2.
    night.leaver = "Player 7"
    night.go("entrants")
    desk.locator(".rows li", has_text=night.leaver).get_by_text("Withdraw").click()
    expect(desk.get_by_text("Bring back")).to_be_visible()
    night.go("desk")
    press(desk, "Preview round 3")
    night.score(night.start(3))

    # Before round 3 is confirmed, a typo from round 1 comes to light.
    table, deal, truth, promoted = night.find_typo(first_round[1:])
    desk.goto(f"{SITE}/g/{table}/pad/")
    tap(desk, f"edit-{deal}")
    night.games[table][1][:] = truth
    for seat, bid in enumerate(truth[deal - 1]["bids"]):
        tap(desk, f"focus-0-{seat}", f"count-{bid}")
    tap(desk, "focus-1-1")
    fill_counts(desk, truth[deal - 1]["bids"], truth[deal - 1]["tricks"])
    tap(desk, "save")
    expect(desk.locator("#moves li", has_text="would now make the next stage").locator("bdi")).to_have_text(promoted)
    was, now = (each.locator("td").all_inner_texts() for each in desk.locator("#tallies > *").all())
    changed = [new for old, new in zip(was, now, strict=True) if old != new]
    assert changed and desk.locator("#tallies > :last-child .changed").all_inner_texts() == changed
    desk.get_by_label("Why?").fill("The paper says otherwise")
    press(desk, "Make the correction")
    press(desk, "Confirm 5 results")
    late.goto(f"{SITE}/t/{night.key}/corrections/")
    expect(late.locator(".corrections")).to_contain_text("The paper says otherwise")

    swiss, seeds = work_out(night.games.values()), night.finalists(night.games)
    press(desk, "Preview round 4")
    (final,) = night.start(4)
    night.score([final])
    press(desk, "Confirm 1 result")
    press(desk, "Publish final standings")
    with desk.expect_download() as download:
        desk.locator(".downloads summary").click()
        desk.get_by_role("group", name="Standings").get_by_text("CSV").click()

    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    in_final = work_out([night.games[final]])
    assert [row["name"] for row in rows[:4]] == sorted(seeds, key=lambda name: -in_final[name][0])
    rest = sorted((figures for name, figures in swiss.items() if name not in seeds), reverse=True)
    assert {row["name"]: (int(row["rank"]), float(row["points"]), float(row["above_mean"])) for row in rows[4:]} == {
        name: (5 + rest.index(figures), pytest.approx(figures[0], abs=1e-4), pytest.approx(figures[1], abs=1e-4))
        for name, figures in swiss.items()
        if name not in seeds
    }
    assert (len(rows), manage(server.data, "verify").returncode) == (22, 0)
