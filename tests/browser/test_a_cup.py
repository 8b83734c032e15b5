"""Sixteen invented pairs play a cup over several evenings, run from a phone."""

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.people import number, press, sign_in
from tests.processes import PASSWORD

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

# Strongest first: the stronger pair wins by twenty points for each place between them.
PAIRS = [
    "Abdulrahman Al-Khatib / Małgorzata Wiśniewska",
    "أحمد / خالد",
    *(f"North {place} / South {place}" for place in range(3, 17)),
]


def score(name, rival):
    return 10 * (PAIRS.index(rival) - PAIRS.index(name))


def names(fixture):
    return [side["name"] for side in fixture["sides"]]


def type_result(card, fixture):
    """Only the first box: the second fills itself in."""
    first, second = names(fixture)
    card.locator(".box input").first.fill(str(score(first, second)))
    expect(card.locator(".box input").last).to_have_value(str(score(second, first)))
    card.get_by_role("button", name="Save result").click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_sixteen_pairs_play_dated_groups_and_a_postponed_match_to_a_champion(server, new_page):
    token = server.new_organizer("cup")
    server.api("PATCH", "clubs/cup/", {"time_zone": "Europe/Warsaw"}, token)
    cup = {"club": "cup", "name": "Café Cup", "game": "trix", "rules": {"partners": True}, "real_cards": True}
    key = server.api("POST", "tournaments/", cup, token)["key"]
    entrants = server.api("POST", f"tournaments/{key}/entrants/", {"names": PAIRS}, token)["results"]
    address = f"{server.url}/t/{key}/"

    def fixtures(**only):
        listed = server.api("GET", f"tournaments/{key}/fixtures/")["results"]
        return [each for each in listed if only.items() <= each.items()]

    def phone_of(pair):
        player = next(each for each in entrants if each["name"] == pair)["players"][0]["id"]
        return sign_in(new_page, server.api("POST", f"players/{player}/links/", token=token)["link"])

    def type_on_the_desk(found):
        for fixture in found:
            card = organizer.locator(f"#fixture-{fixture['id']}")
            type_result(card, fixture)
            expect(card).to_have_count(0)

    organizer = new_page(f"{server.url}/sign-in/")
    organizer.locator("[name=username]").fill("cup")
    organizer.locator("[name=password]").fill(PASSWORD)
    organizer.locator("main button.primary").click()
    organizer.goto(address + "format/")
    organizer.get_by_text("Choose another format").click()
    organizer.locator(".offers .panel", has_text="Over several evenings").get_by_role("button").click()
    press(organizer, "Desk")
    press(organizer, "Publish the fixtures")
    for round, day in enumerate(("03-06", "03-13", "03-20", "04-03"), 1):
        organizer.locator(f"#round-{round}").get_by_role("link", name="Date and place").click()
        organizer.get_by_label("Date and time").fill(f"2031-{day}T19:00")
        organizer.get_by_label("Where").fill("Café Nawfara")
        press(organizer, "Save")

    public = new_page(address)
    expect(public.locator("#live > h3")).to_have_text([f"Group {letter}" for letter in "ABCD"])
    expect(public.locator(".fixture").first).to_contain_text("Thursday 6 Mar 2031, 19:00 CET Café Nawfara")
    groups = [sorted({name for each in fixtures(group=at) for name in names(each)}, key=PAIRS.index) for at in range(4)]
    assert [len(each) for each in groups] == [4] * 4 and fits(public)

    late = fixtures(round=1, group=0)[0]
    organizer.locator(f"#fixture-{late['id']}").click()
    organizer.get_by_label("Date and time").fill("2031-03-27T20:30")
    press(organizer, "Postpone")
    expect(organizer.locator(".fixture .tag")).to_have_text("postponed")
    events = Calendar.from_ical(public.request.get(f"{server.url}/api/tournaments/{key}/calendar.ics").body()).events
    (moved,) = [each for each in events if str(each["url"]).endswith(f"/fixtures/{late['id']}/")]
    assert (len(events), moved["dtstart"].dt.isoformat()) == (24 + 4, "2031-03-27T19:30:00+00:00")

    # Groups C and D go on to their quarter-finals, while group A's match holds up only its own and B's.
    press(organizer, "Desk")
    type_on_the_desk(each for each in fixtures(match=None) if each["id"] != late["id"])
    early = [each for each in fixtures(round=4) if each["status"] == "ready"]
    assert {frozenset(names(each)) for each in early} == {
        frozenset((groups[2][0], groups[3][1])),
        frozenset((groups[3][0], groups[2][1])),
    }
    type_on_the_desk(early)
    expect(organizer.locator(".now")).to_contain_text("Matches decided: 25 of 31")
    assert fits(organizer)

    writer, rival = map(phone_of, names(late))
    expect(writer.locator("[id^=next-match]")).to_contain_text("Thursday 27 Mar 2031, 20:30 CET")
    press(writer, "Play this match")
    type_result(writer.locator(".fixture"), late)
    expect(writer.locator(".fixture .tag")).to_have_text("unconfirmed")
    assert not fixtures(status="ready")
    press(rival, "Check the sheet")
    rival.locator("main button.primary").click()
    expect(organizer.locator(".now")).to_contain_text("Matches decided: 26 of 31")

    public.goto(address + "?stage=1")
    for group, table in zip(groups, public.locator(".standings").all(), strict=True):
        expect(table.locator(".who")).to_have_text([pair.replace(" / ", " ") for pair in group])
        assert [number(each) for each in table.locator(".points").all_text_contents()] == [3, 2, 1, 0]
    rows = server.api("GET", f"tournaments/{key}/standings/?stage=1")["results"]
    totals = {name: sum(score(name, other) for other in group) for group in groups for name in group}
    assert {row["name"]: row["score"] for row in rows} == totals

    while ready := fixtures(status="ready"):
        type_on_the_desk(ready)
    press(organizer, "Publish final standings")
    (a, b, c, d) = groups
    halves = [(a[0], b[1], d[0], c[1]), (b[0], a[1], c[0], d[1])]
    champion, runner_up = sorted((min(half, key=PAIRS.index) for half in halves), key=PAIRS.index)
    assert champion == PAIRS[0]
    expect(organizer.locator("#final-score th")).to_have_text(
        [pair.replace(" / ", " ") for pair in [champion, runner_up]]
    )
    final = [number(each.replace("\u200e", "")) for each in organizer.locator("#final-score td").all_inner_texts()]
    assert final == [score(champion, runner_up), score(runner_up, champion)]
