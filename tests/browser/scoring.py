"""What people do at a scorepad. Each helper returns how many taps it took."""

from playwright.sync_api import expect


def tap(page, *ids):
    for id in ids:
        page.locator(f"#do-{id}").click()
    return len(ids)


def fill_counts(page, *rows):
    """Presses the number for whichever cell is lit, until none is. The rows are by seat."""
    taps = 0
    while (lit := page.locator(".cells [aria-current]")).count():
        *_, question, seat = lit.get_attribute("id").split("-")
        taps += tap(page, f"count-{rows[int(question)][int(seat)]}")
    return taps


def score_planowanie(page, deal, tally):
    expect(page.locator(f"#editor-{deal}")).to_be_visible()
    return fill_counts(page, tally["bids"], tally["tricks"]) + tap(page, "save")


def totals(page):
    return page.locator(".paper tfoot tr").first.locator("td")
