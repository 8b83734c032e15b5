from playwright.sync_api import expect

from tests.browser.people import press, sign_up


def choose_file(page, text, encoding="cp1250"):
    page.locator("[type=file]").set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    )


def test_from_two_spreadsheets_to_a_players_page(server, new_page):
    page = sign_up(new_page, server, "history")
    press(page, "Import members")
    choose_file(page, "Żak;Łucja;Radom\nBell;Sam;Leeds")
    expect(page.get_by_role("alert").filter(has_text="which column")).to_be_visible()
    page.get_by_label("Column 1").select_option("last")
    expect(page.locator("#preview .rows b")).to_have_text(["Żak", "Bell"])
    page.get_by_label("Column 2").select_option("first")
    expect(page.locator("#preview .rows b")).to_have_text(["Łucja Żak", "Sam Bell"])
    press(page, "Save")
    expect(page.get_by_text("New members: 2.")).to_have_class("note good")

    page.goto(f"{server.url}/c/history/past/import/")
    page.get_by_label("Planowanie").check()
    choose_file(page, "data;gra;gracz;wynik\n03.04.2024;1;Łucja Żak;50\n03.04.2024;1;Omar;-50")
    expect(page.locator("#preview")).to_contain_text("3 April 2024 or 4 March 2024")
    page.get_by_label("Dates like").select_option("dmy")
    expect(page.locator("#preview")).to_contain_text("1 new member: Omar")
    press(page, "Import, and rate them")
    press(page, "Łucja Żak")
    expect(page.locator(".played")).to_contain_text("3 Apr 2024")
    expect(page.locator(".graph polyline")).to_be_visible()


def test_an_unclear_encoding_is_chosen_by_how_the_names_read(server, new_page):
    page = sign_up(new_page, server, "accents")
    press(page, "Import members")
    choose_file(page, "Name\nHélène\nInês", "cp1252")
    page.get_by_label("Hélène Inês (Western)").check()
    expect(page.locator("#preview .rows b")).to_have_text(["Hélène", "Inês"])
    press(page, "Save")
    expect(page.get_by_text("New members: 2.")).to_have_class("note good")
