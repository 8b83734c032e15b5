import json
import re

import pytest
from playwright.sync_api import expect

from engine.cards import DECK, hand_of
from engine.rules import PlanowanieRules
from games.dealing import Cards
from games.records import FORMAT
from games.setup import DealPlan, Setup
from games.state import start_deal
from tests.browser.people import NAMES, sign_in, tap_a_move
from tests.processes import Server, manage, migrated, sql

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

SEVEN = [*NAMES, "Abdulrahman Al-Khatib", "Ruth", "Omar"]
# What overflows the felt or the screen's width, lies on another card, or has more text than it has room for.
FAULTS = """() => {
    const felt = document.querySelector(".felt").getBoundingClientRect();
    const cards = [...document.querySelectorAll(".holding .card, .middle .card")];
    const boxes = cards.map((card) => card.getBoundingClientRect());
    const outside = (box) => box.left < felt.left || box.right > Math.min(felt.right, innerWidth)
        || box.bottom > felt.bottom;
    const meet = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return cards.filter((card, at) => outside(boxes[at]) || boxes.some((box) => meet(box, boxes[at]))
        || card.scrollWidth > card.clientWidth).map((card) => card.ariaLabel);
}"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("replaying"))) as server:
        yield server


def record(players):
    """A deal of as many cards as can be dealt. Hands are runs of the deck, so their suits are as long as can be."""
    size = len(DECK) // players
    rules = PlanowanieRules(max_hand=size)
    setup = Setup(rules, players, 0)
    hands = [DECK[seat * size : (seat + 1) * size] for seat in range(players)]
    turned = DECK[-1] if players * size < len(DECK) else None
    deal, moves = start_deal(setup, DealPlan(1, 0, size), Cards(tuple(map(hand_of, hands)), turned)), []
    while deal.turn is not None:
        moves.append(deal.legal_moves()[0])
        deal.apply(moves[-1])
    dealt = {"hands": [" ".join(hand) for hand in hands], "turned": turned, "moves": " ".join(moves)}
    game = {"format": FORMAT, "game": "planowanie", "rules": {"max_hand": size}, "first": 0}
    return {**game, "players": SEVEN[:players], "deals": [dealt]}


@pytest.fixture(scope="module")
def replays(server, tmp_path_factory):
    """The address of a replay, by its number of players."""
    manage(server.data, "create_club", "replays")
    file = tmp_path_factory.mktemp("records") / "games.jsonl"
    file.write_text("\n".join(json.dumps(record(players)) for players in range(2, 8)))
    run = manage(server.data, "import_games", file, "--club", "replays")
    return dict(zip(range(2, 8), (f"{url}replay/" for url in re.findall(r"http\S+", run.stdout)), strict=True))


def test_every_hand_fits_a_laptop_and_can_be_read_on_a_small_phone(replays, new_page):
    page = new_page("about:blank", phone=False)
    for players, url in replays.items():
        page.goto(f"{url}1/{2 * players}/")
        assert page.locator(".holding .card, .middle .card").count() == 52 // players * players
        for width, height in ((320, 553), (1366, 650)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(FAULTS) == [], (players, width)
        assert page.evaluate("document.documentElement.scrollHeight") == 650, players


def test_a_verdict_never_hides_the_hand_that_it_judges(server, replays, new_page):
    bids = [[str(bid), -bid, 0] for bid in range(8)]
    decisions = json.dumps([[number, number % 7, "0", bids, 0, False] for number in range(1, 8)])
    sql(
        server.data,
        "INSERT INTO tournaments_analysis (table_id, deal, decisions, pending, spare, for_bots, asked, stranger) "
        f"SELECT id, 1, '{decisions}', '[]', '[]', false, '', '' FROM tournaments_table "
        f"WHERE key = '{replays[7].split('/')[-3]}'",
    )
    page = new_page("about:blank")
    page.set_viewport_size({"width": 320, "height": 553})
    page.goto(replays[7])
    for move in range(7):
        expect(page.locator("#count")).to_contain_text(f"{move} /")
        expect(page.locator(".judged")).to_be_visible()
        hand, dock = page.locator(".place:has(.on-turn)").bounding_box(), page.locator(".dock").bounding_box()
        assert 0 <= hand["y"] <= dock["y"] - hand["height"], move
        page.keyboard.press("ArrowRight")


def test_a_reader_is_told_when_their_turn_comes(server, new_page):
    _, table, links = server.start_table(server.new_organizer("live"), "live", "planowanie", NAMES[:2], max_hand=2)
    phones = [sign_in(new_page, link) for link in links]
    while not (now := server.api("GET", f"tables/{table}/"))["progress"]["deals_finished"]:
        mover = phones[now["view"]["turn"]]
        mover.locator("#moves button:enabled").first.wait_for()
        tap_a_move(mover)
    mover, reader = phones[now["view"]["turn"]], phones[1 - now["view"]["turn"]]
    reader.locator(".recap").click()
    expect(reader).to_have_title(re.compile("Replay"))
    top = reader.locator(".felt").bounding_box()["y"]
    expect(reader.locator("#table-call")).not_to_contain_text("Your turn")
    tap_a_move(mover)
    expect(reader).to_have_title("● Your turn · Replay · Trickbook")
    assert reader.locator(".felt").bounding_box()["y"] == top
    reader.locator("#table-call").get_by_role("link", name="Your turn").click()
    expect(reader.locator("#status")).to_have_text("Your turn to bid")
