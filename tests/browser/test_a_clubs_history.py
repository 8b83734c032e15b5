from playwright.sync_api import expect

from tests.browser.people import press, sign_up
from tests.spreadsheets import workbook


def choose_file(page, data, encoding="cp1250"):
    buffer = data.encode(encoding) if isinstance(data, str) else data
    page.locator("[type=file]").set_input_files({"name": "list.csv", "mimeType": "text/csv", "buffer": buffer})


def choose(page, label, value):
    """Each change brings a new preview, whose controls replace the old."""
    if not page.locator("#how[open]").count():
        page.get_by_text("How the file is read").click()
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.get_by_label(label, exact=True).select_option(value)
    expect(page.locator("form.htmx-request")).to_have_count(0)
    expect(page.get_by_label(label, exact=True)).to_be_focused()


def test_from_two_spreadsheets_with_unknown_headings_to_a_players_page(server, new_page):
    page = sign_up(new_page, server, "history")
    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "Import members")
    choose_file(page, "Żak;Łucja;Radom\nBell;Sam;Leeds")
    expect(page.get_by_role("alert").filter(has_text="which column")).to_be_visible()
    choose(page, "Column 1", "last")
    press(page, "It is a person")
    expect(page.locator("#preview .rows b")).to_have_text(["Żak", "Bell"])
    choose(page, "Column 2", "first")
    expect(page.locator("#preview .rows b")).to_have_text(["Łucja Żak", "Sam Bell"])
    press(page, "Save")
    expect(page.get_by_text("New members: 2.")).to_have_class("note good")

    page.goto(f"{server.url}/c/history/past/import/")
    rows = "Wann;Wer;Strafe;Alter\n03.04.2024;Lucja Zak;12,5;70\n;Omar;50;30"
    choose_file(page, rows.replace("50", "5o"))
    expect(page.get_by_text("Choose above which game was played.")).to_be_in_viewport()
    page.get_by_label("Planowanie").check()
    expect(page.get_by_role("alert").filter(has_text="which column is which")).to_be_visible()
    choose(page, "Column 4", "")
    choose(page, "Column 3", "score")
    press(page, "3 April 2024")
    expect(page.locator("#preview")).to_contain_text("Line 3: the score “5o” is not a number")
    # Put right and chosen again, the file keeps the choices made so far.
    choose_file(page, rows)
    expect(page.locator("#outcome .sitter")).to_have_text(["Omar", "Lucja Zak"])
    choose(page, "The numbers are", "lowest")
    expect(page.locator("#outcome .seating li").first).to_have_text("Lucja Zak Winner 12.5")
    expect(page.get_by_role("button", name="Import, and rate them")).to_have_count(0)
    page.get_by_label("The same as Łucja Żak").check()
    expect(page.locator("#preview")).to_contain_text("1 new member: Omar")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Import, and rate them")
    press(page, "Łucja Żak")
    expect(page.locator(".played")).to_contain_text("3 Apr 2024")
    expect(page.locator(".played .place")).to_contain_text("1st")
    expect(page.locator(".graph polyline")).to_be_visible()


def test_an_encoding_a_sheet_a_layout_and_a_date_are_chosen_in_the_preview(server, new_page, tmp_path):
    page = sign_up(new_page, server, "accents")
    press(page, "Import members")
    choose_file(page, "Name\nHélène\nInês", "cp1252")
    press(page, "“Hélène Inês” (Western)")
    expect(page.locator("#preview .rows b")).to_have_text(["Hélène", "Inês"])
    press(page, "Save")
    expect(page.get_by_text("New members: 2.")).to_have_class("note good")

    page.goto(f"{server.url}/c/accents/past/import/")
    page.get_by_label("Planowanie").check()
    sheets = {"Hearts": "Ala,Sam\n5,9", "Oh Hell": "Winner,Loser\nInês,Hélène"}
    (file := tmp_path / "games.xlsx").write_bytes(workbook(sheets))
    page.locator("[type=file]").set_input_files(file)
    press(page, "Oh Hell")
    page.get_by_label("Played on").press_sequentially("03032024")
    # The file outlives a dialog that is cancelled.
    with page.expect_file_chooser():
        page.locator("[type=file]").click()
    page.locator("[type=file]").dispatch_event("cancel")
    held = []
    page.route("**/import/", lambda route: held.append(route), times=1)
    press(page, "Use this date")
    expect(page.locator("#preview")).to_have_attribute("aria-busy", "true")
    held[0].continue_()
    expect(page.locator("#outcome h2")).to_have_text("1 game, on 3 Mar 2024")
    expect(page.locator("#outcome .sitter")).to_have_text(["Inês", "Hélène"])
    choose(page, "Layout", "column_per_player")
    expect(page.get_by_role("alert").filter(has_text="which column is which")).to_be_visible()
    choose(page, "Layout", "finishing_order")

    file.unlink()
    press(page, "Import, and rate them")
    expect(page.locator("#toast")).to_have_text("The file has changed since you chose it. Choose it again.")
    file.write_bytes(workbook(sheets | {"Oh Hell": "Winner,Loser\nHélène,Inês\nHélène,Ruth"}))
    page.locator("[type=file]").set_input_files(file)
    expect(page.get_by_role("alert").filter(has_text="has no date")).to_be_visible()
    page.get_by_label("Played on").fill("2024-03-15")
    press(page, "Use this date")
    expect(page.locator("#outcome h2")).to_contain_text("2 games")
    press(page, "Import, and rate them")
    expect(page.get_by_text("Games added: 2. New members: 1.")).to_be_visible()
