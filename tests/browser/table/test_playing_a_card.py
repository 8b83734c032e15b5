"""A card's way from the hand to the taker, whatever becomes of its request."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import seq, wait_for_seq
from tests.browser.table.company import LONG_NAMES
from tests.processes import eventually

# Keeps what every animation that a script starts is for.
WATCH = """() => {
    const animate = Element.prototype.animate;
    window.travelled = [];
    Element.prototype.animate = function (...given) {
        travelled.push(this.dataset.to ? `to ${this.dataset.to}` : `from ${this.dataset.from ?? "hand"}`);
        return animate.apply(this, given);
    };
}"""


@pytest.fixture
def table(company):
    table = company("planowanie", LONG_NAMES[:3], max_hand=5)
    table.play_until(lambda view: view["phase"] == "tricks")
    return table


@pytest.fixture
def phone(table, new_page):
    """The leader's."""
    page = new_page("about:blank")
    # A service worker would take requests past the routes that hold them up.
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    return table.open(page, table.turn)


def play_last_card(phone):
    """Gives the card in the hand, and the request, which is held up."""
    held = []
    phone.route("**/move/", lambda route: held.append(route))
    button = phone.locator("#" + phone.locator("#hand button").last.get_attribute("id"))
    button.tap()
    expect(phone.locator("html.choosing #status")).to_have_attribute("data-tip", "Tap it again to play")
    button.tap()
    expect(phone.locator(".card.sent")).to_be_visible()
    eventually(lambda: phone.wait_for_timeout(20) or held, 20)
    return button.locator(".card"), held


def test_the_card_leaves_at_once_and_no_other_follows_it(table, phone):
    before = seq(phone)
    card, held = play_last_card(phone)
    expect(card).to_be_hidden()
    for _ in range(2):
        phone.locator("#hand button").first.tap()
    expect(phone.locator("[data-chosen]")).to_have_count(0)
    phone.evaluate("htmx.ajax('GET', location.href, { target: '#live', swap: 'morph' })")
    expect(card).to_be_hidden()
    lying = phone.locator(".card.sent").bounding_box()
    (request,) = held
    request.continue_()
    wait_for_seq(phone, before + 1)
    expect(phone.locator(".card.sent")).to_have_count(0)
    assert phone.locator(".played .card").bounding_box() == pytest.approx(lying, abs=1)


def test_a_refused_card_comes_back_with_the_reason(table, phone):
    card, held = play_last_card(phone)
    table.move()
    held[0].continue_()
    expect(phone.locator("#toast")).to_contain_text("The table has moved on")
    expect(card).to_be_visible()
    expect(phone.locator(".card.sent")).to_have_count(0)


@pytest.mark.parametrize("arrives", [True, False])
def test_after_a_lost_reply_the_table_finds_out(table, phone, arrives):
    card, held = play_last_card(phone)
    address = phone.url
    phone.route(address, lambda route: route.abort())
    if arrives:
        held[0].fetch()
    held[0].abort()
    expect(phone.locator("#toast")).to_contain_text("not known yet")
    expect(phone.locator("#status")).to_contain_text("Checking whether your move arrived")
    expect(card).to_be_hidden()
    phone.unroute(address)
    expect(phone.locator(".card.sent")).to_have_count(0)
    expect(phone.locator("#hand .card:visible")).to_have_count(5 - arrives)
    expect(phone.locator(".played .card")).to_have_count(int(arrives))
    if arrives:
        assert phone.locator("#toast").is_hidden()
    else:
        expect(phone.locator("#toast")).to_contain_text("has not reached the table")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_travel_once_each_unless_motion_is_reduced(table, phone, motion):
    phone.emulate_media(reduced_motion=motion)
    phone.evaluate(WATCH)
    way = []
    for _ in range(3):
        way.append(f"from {table.turn}")
        wait_for_seq(phone, table.move()["seq"])
        table.announce(f"A refresh in mid-flight {len(way)}")
        expect(phone.locator("#announcement")).to_contain_text(str(len(way)))
    moving = motion != "reduce"
    assert phone.evaluate("travelled") == [*way, f"to {table.turn}"] * moving
    expect(phone.locator(".in-play")).to_have_css("opacity", "0" if moving else "1")
    wait_for_seq(phone, table.move()["seq"])
    expect(phone.locator(".in-play:not(.gathered) .card")).to_be_visible()


def test_a_reaction_is_shown_to_the_players_who_have_not_muted_it(table, phone, new_page):
    sender = table.turn
    other, muted = (table.open(new_page("about:blank"), (sender + step) % 3, "pl") for step in (1, 2))
    muted.locator(".menu summary").tap()
    muted.locator("[data-preference=no-reactions]").check()
    wait_for_seq(other, table.move()["seq"])
    phone.get_by_label("Send a reaction").tap()
    phone.get_by_role("button", name="Thanks!").tap()
    expect(other.locator(f"#bubble-{sender}")).to_contain_text("Dzięki!")
    assert muted.locator(".bubble").count() == 0
    expect(other.locator(".bubble")).to_have_count(0)
