"""What a table weighs, and whether it can be read on the smallest phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.company import LONG_NAMES

# The plates and cards that leave the felt, lie on a plate, or have room for too little of a name.
FAULTS = """() => {
    const box = (element) => element.getBoundingClientRect(), felt = box(document.querySelector(".felt"));
    const all = (selector) => [...document.querySelectorAll(selector)];
    const meet = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    const outside = (a) => a.left < felt.left || a.right > felt.right || a.top < felt.top || a.bottom > felt.bottom;
    const misplaced = all(".plate, .in-play:not(.gathered) .card, .layout i").filter((each) =>
        outside(box(each)) || all(".plate").some((plate) => plate !== each && meet(box(plate), box(each))));
    const cut = all(".plate bdi").filter((name) => name.scrollWidth > name.clientWidth && name.clientWidth < 58);
    const page = document.documentElement, scrolls = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth;
    return [...misplaced, ...cut, ...(scrolls ? [page] : [])].map((each) => each.outerHTML.slice(0, 80));
}"""
SIZES = ((320, 553), (375, 553), (390, 844), (667, 375), (1366, 768))


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("async () => { for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame); }")


@pytest.mark.parametrize("language", ["en", "ar", "pl"])
def test_a_first_visit_is_under_200_kb(company, new_page, language):
    """With names in three scripts, which need every file of the font. Headers count."""
    table, page, requests = company("trix", LONG_NAMES[:4]), new_page("about:blank"), []
    # The offline page is not the table's: it is kept in the background afterwards, whichever page came first.
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.on("requestfinished", lambda request: requests.append(request))
    table.open(page, 0, language)
    # A hand may have no court.
    page.evaluate("document.querySelector('#hand .card').classList.add('court', 'K')")
    page.wait_for_function("document.fonts.status === 'loaded'")
    page.wait_for_load_state("networkidle")
    assert len({each.url for each in requests if each.url.endswith((".woff2", "courts.webp"))}) == 4
    total = sum(each.sizes()[part] for each in requests for part in ("responseBodySize", "responseHeadersSize"))
    print(f"{language}: {total} bytes")
    assert 100_000 < total < 200_000


def test_notices_leave_the_rows_readable_and_fold_away(company, new_page):
    table = company("trix", LONG_NAMES[:4])
    table.move("trix")
    table.play_until(lambda view: len(view["trix"]["laid"]) > 5)
    page = table.open(new_page("about:blank"), table.turn)
    resize(page, 375, 553)
    felt = page.locator(".felt").bounding_box()
    table.announce("The last round starts at nine. Please hand in your sheets.")
    table.server.api("PUT", f"tables/{table.key}/call/", {"calling": True}, table.tokens[0])
    expect(page.locator(".notice:visible")).to_have_count(2)
    assert page.locator(".felt").bounding_box() == felt
    card, notices = page.locator(".layout .card").first.bounding_box(), page.locator("#notices").bounding_box()
    assert card["width"] >= 24 and card["height"] >= 34
    assert notices["y"] + notices["height"] < page.locator(".layout").bounding_box()["y"]
    page.get_by_role("button", name="Notices").tap()
    page.locator(f'#live[data-seq="{table.move()["seq"]}"]').wait_for()
    expect(page.locator("#notices")).to_be_hidden()
    page.reload()
    expect(page.locator("html.notices-folded #notices")).to_have_count(1)
    table.announce("Make that half past.")
    expect(page.locator("#announcement")).to_be_visible()
    table.announce("Make that half past, since the kitchen is late, and then hand in your sheets at the desk. " * 2)
    expect(page.locator("#announcement")).to_contain_text("kitchen")
    page.locator("html.notices-read").wait_for()
    notices = page.locator("#notices").bounding_box()
    assert notices["y"] + notices["height"] <= page.locator(".strip").bounding_box()["y"]
    page.get_by_role("button", name="Notices").tap()
    assert page.locator("#notices").bounding_box()["height"] > notices["height"]
    for size in SIZES:
        resize(page, *size)
        assert page.evaluate(FAULTS) == [], size


@pytest.mark.parametrize("players", range(2, 8))
def test_a_full_trick_and_every_plate_fit(company, new_page, players):
    table = company("planowanie", LONG_NAMES[:players])
    table.play_until(lambda view: view["tricks"])
    page = table.open(new_page("about:blank"), 0, "pl")
    expect(page.locator(".plate.k0 .legend")).to_be_visible()
    assert page.locator(".held i").count() == sum(table.seen()["view"]["held"][1:])
    for size in SIZES:
        resize(page, *size)
        assert page.evaluate(FAULTS) == [], size
