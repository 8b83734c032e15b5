import pytest
from playwright.sync_api import expect

from tests.browser.people import NAMES, press, sign_in, sign_up
from tests.processes import PASSWORD, sql

pytestmark = pytest.mark.thorough


@pytest.fixture
def desk(new_page, server, request):
    """An organizer's open desk, and a way to announce something from elsewhere."""
    slug = f"club-{len(request.node.name)}"
    page = sign_up(new_page, server, slug)
    token = server.api("POST", "tokens/", {"username": slug, "password": PASSWORD})["token"]
    key = server.api("POST", "tournaments/", {"club": slug, "name": "Cup", "game": "trix"}, token)["key"]
    page.goto(f"{server.url}/t/{key}/desk/")
    return page, slug, lambda text: server.api("PUT", f"tournaments/{key}/announcement/", {"text": text}, token)


def test_a_desk_that_is_signed_out_offers_to_sign_in_and_leads_back(server, desk):
    page, slug, announce = desk
    address = page.url
    sql(server.data, "DELETE FROM django_session")
    announce("Tea is served")
    press(page, "Sign in as an organizer")
    page.get_by_label("Sign-in name").fill(slug)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page).to_have_url(address)


def test_a_page_that_is_refused_a_socket_still_keeps_up(desk):
    page, _, announce = desk
    page.add_init_script(
        "const Real = WebSocket; WebSocket = class extends Real { constructor(url) { super(`${url}-refused`); } };"
    )
    page.reload()
    announce("Tea is served")
    expect(page.locator("#live")).to_contain_text("Tea is served")


def test_the_table_deals_again_for_a_player_whose_link_was_opened(server, new_page):
    _, _, links = server.start_table(server.new_organizer("borrowed"), "borrowed", "trix", NAMES)
    borrower, *others = (sign_in(new_page, link) for link in links)
    real = sign_in(new_page, links[0])
    press(real, "Play here")
    expect(real.get_by_text("The cards are dealt again once")).to_be_visible()
    for phone in others:
        expect(phone.get_by_role("button", name="Yes, deal again")).to_be_in_viewport(ratio=1)
        press(phone, "Yes, deal again")
    expect(real.locator("#hand .card")).to_have_count(13)
    expect(borrower.locator("#hand")).to_have_count(0)
