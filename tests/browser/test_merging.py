import pytest
from playwright.sync_api import expect

from tests.browser.people import press, sign_up


@pytest.mark.thorough
def test_a_record_to_merge_is_found_without_its_accents(server, new_page):
    page = sign_up(new_page, server, "twice")
    page.goto(f"{server.url}/c/twice/new/")
    page.get_by_label("Name", exact=True).fill("Thursday")
    press(page, "Create, and add players")
    page.locator("textarea").fill("Łukasz Żak\nLukasz Zak.\nŚliwa\nأحمد")
    press(page, "Add players")
    page.goto(f"{server.url}/c/twice/members/?q=sliwa")
    page.locator(".rows a").click()
    page.get_by_text("Merge or erase").click()
    other = page.get_by_label("The other record’s name")
    other.press_sequentially("zak")
    expect(page.locator("#others button")).to_have_text(["Łukasz Żak", "Lukasz Zak."])
    other.press("Enter")
    expect(page.get_by_text("The club has no member of that name.")).to_be_visible()
    other.fill("احمد")
    page.locator("#others button", has_text="أحمد").click()
    expect(page.get_by_text("where أحمد has not played. Remove that entry first.")).to_be_visible()
