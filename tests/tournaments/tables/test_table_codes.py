"""A real-cards table's QR code: who gets it, when it writes, and who must confirm what it wrote."""

import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.club import NAMES, ClubNight, Phone, correct, enter, game_of, numbered, takes_all
from tests.routes import ROUTES, World, visit
from tests.stateful.playing import random_tally
from tournaments.common.web import qr
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.fixtures.publishing import publish_fixtures
from tournaments.competition.leagues import services as leagues
from tournaments.competition.rounds import previews
from tournaments.models import RatedGame, Table, TableCode
from tournaments.ratings.job import update_ratings

REAL = {"real_cards": True}
TALLY = takes_all(0, 2)


def code_of(night, table, **body):
    return night.api.post(f"/api/tables/{table.key}/code/", body).json()["code"]


def with_code(code):
    return APIClient(headers={"Table-Code": code})


def pad_of(table, api=None):
    return (api or APIClient()).get(f"/api/tables/{table.key}/scorepad/").json()


def fill(api, table):
    pad = pad_of(table)
    for deal in pad["deals"][len(pad["sheet"]) :]:
        reply = enter(api, table, deal["number"], takes_all(0, deal["size"]))
        assert reply.status_code == 201, reply.json()
    return reply.json()


def verdict(api, table, agree=True):
    return api.post(f"/api/tables/{table.key}/scorepad/verdict/", {"seq": game_of(table).seq, "agree": agree})


def why_closed(code):
    """The page and the API must give the same cause."""
    page, reply = Client().get(f"/score/{code}/"), APIClient().post("/api/table-codes/", {"link": code})
    assert (page.status_code, reply.status_code, reply.json()["code"]) == (409, 409, "code_closed")
    assert reply.json()["detail"] in page.text
    return reply.json()["detail"]


@pytest.fixture
def printed(monkeypatch):
    """Returns the table codes whose QR codes are on a page."""
    links, make = [], qr.segno.make_qr
    monkeypatch.setattr(qr.segno, "make_qr", lambda link, **options: links.append(link) or make(link, **options))

    def on(pages, path):
        links.clear()
        assert pages.get(path).status_code == 200
        return re.findall(r"/score/(\w+)/", " ".join(links))

    return on


@pytest.fixture
def seated(night):
    """A table of four, its players' phones, and its code."""
    table, phones = night.table(max_hand=2, settings=REAL)
    return table, phones, code_of(night, table)


def test_only_an_organizers_sheets_and_cards_have_the_codes(night, printed):
    tournament = night.tournament(names=numbered(12), settings=REAL)
    *tables, online = night.start(tournament)
    night.api.patch(f"/api/tables/{online.key}/direction/", {"real_cards": False})
    root, player = f"/t/{tournament.key}/print/", Phone(tables[0].seats.first().player)
    assert [printed(pages, f"{root}sheets/") for pages in (Client(), player.pages)] == [[], []]
    assert player.pages.get(f"{root}cards/").status_code == 404
    assert not TableCode.objects.exists()
    codes = printed(night.pages, f"{root}sheets/")
    assert codes == printed(night.pages, f"{root}cards/") == [code_of(night, each) for each in tables]
    assert len({*codes, *(each.key for each in tables)}) == 4
    assert printed(night.pages, f"{root}tables/") == []
    assert night.api.post(f"/api/tables/{online.key}/code/").status_code == 409
    assert Client().get(f"/score/{tables[0].key}/").status_code == 404
    assert enter(with_code(tables[0].key), tables[0], 1, TALLY).status_code in (401, 403)
    assert enter(with_code(codes[1]), tables[0], 1, TALLY).status_code in (401, 403)


@pytest.mark.thorough
def test_no_other_address_gives_a_code_away(night, printed, monkeypatch):
    world = World(night)
    for layout in ("cup", "league", "scored_in"):
        assert printed(night.pages, f"/t/{world.ids[layout]}/print/cards/")
    keys = list(TableCode.objects.filter(replaced=False).values_list("key", flat=True))
    monkeypatch.setattr(qr.segno, "make_qr", lambda link, **_: type("QR", (), {"svg_inline": lambda *a, **k: link})())
    ids, giving = world.ids | {"tournament": world.ids["scored_in"], "table": world.ids["scored"]}, set()
    for route in ROUTES:
        for who, visitor in (("organizer", night), ("player", world.seated)):
            content = visit(route, ids, visitor.pages, visitor.api)[1]
            giving |= {(who, route.path.split("/")[-2]) for key in keys if key in content}
    assert giving == {("organizer", "sheets"), ("organizer", "cards"), ("organizer", "code")}


def test_a_scan_opens_the_scorepad_with_no_seat_and_no_code_in_its_address(seated):
    table, _, code = seated
    browser = Client()
    page = browser.get(f"/score/{code}/", follow=True)
    assert (page.redirect_chain, code in page.text) == ([(f"/g/{table.key}/pad/", 302)], False)
    # Only this browser may keep the page, to reopen it with no network.
    assert ["Trickbook-Keep" in each for each in (page, Client().get(f"/g/{table.key}/pad/"))] == [True, False]
    reply = browser.post(f"/g/{table.key}/pad/deals/", {"deal": 1, "tally": TALLY}, "application/json").json()["pad"]
    assert (len(reply["sheet"]), reply["me"], reply["writable"], reply["sheet"][0]["may"]) == (1, None, True, "mend")
    assert (pad_of(table)["writable"], pad_of(table, with_code(code))["writable"]) == (False, True)
    assert APIClient().post("/api/table-codes/", {"link": f"http://a.example/score/{code}/"}).json()["key"] == table.key
    for path in ("end", "corrections", "code"):
        assert with_code(code).post(f"/api/tables/{table.key}/{path}/").status_code in (401, 403)


def test_it_takes_both_pairs_and_holds_up_the_next_round_until_then(night):
    table, phones = night.table("trix", names=numbered(2, pairs=True), partners=True, kingdoms=1, settings=REAL)
    code, pad = code_of(night, table), pad_of(table)
    while not pad["over"]:
        deal = len(pad["sheet"]) + 1
        pad = enter(with_code(code), table, deal, random_tally(night.rng, pad, deal)).json()
    assert pad["verdict"] == "unconfirmed"
    assert {verdict(with_code(code), table, agree).status_code for agree in (True, False)} <= {401, 403}
    for same_pair in (phones[0], phones[0], phones[2]):
        assert verdict(same_pair.api, table).json()["verdict"] == "unconfirmed"
    assert pad_of(table)["confirmed_by"] == [0, 2]
    assert night.api.post(f"/api/tournaments/{table.tournament.key}/rounds/").json()["code"] == "unconfirmed"
    asked = ["Confirm the result" in phone.pages.get(f"/g/{table.key}/pad/").text for phone in phones]
    assert asked == [False, True, False, True]
    assert verdict(phones[1].api, table).json()["verdict"] == "confirmed"


def test_a_confirmed_result_closes_the_code(night, seated):
    table, _, code = seated
    fill(with_code(code), table)
    verdict(night.api, table)
    assert "is confirmed" in why_closed(code)
    assert enter(with_code(code), table, 1, takes_all(1, 2), replaces=TALLY).json()["code"] == "code_closed"
    # A phone that lost the reply, or was offline, is not left holding a deal that the sheet has.
    assert enter(with_code(code), table, 1, TALLY).status_code == 200


@pytest.mark.parametrize("on_a_laptop", [False, True])
def test_one_person_cannot_be_both_sides(seated, on_a_laptop):
    table, phones, code = seated
    fill(with_code(code), table)
    verdict((Phone(table.seats.first().player) if on_a_laptop else phones[0]).api, table)
    phones[0].claim(table.seats.get(number=1).player)
    reply = verdict(phones[0].api, table)
    assert (reply.status_code, "cannot count twice" in reply.json()["detail"]) == (403, True)
    assert pad_of(table)["verdict"] == "unconfirmed"


def test_a_mend_by_code_is_named_and_cancels_a_confirmation(seated):
    table, phones, code = seated
    fill(phones[0].api, table)
    assert enter(with_code(code), table, 1, takes_all(1, 2), replaces=TALLY).status_code == 201
    assert verdict(phones[1].api, table).json()["verdict"] == "unconfirmed"
    assert enter(with_code(code), table, 1, TALLY, replaces=takes_all(1, 2)).status_code == 201
    assert [verdict(phones[each].api, table).json()["verdict"] for each in (0, 1)] == ["unconfirmed", "confirmed"]
    assert "someone with the table’s code" in Client().get(f"/g/{table.key}/pad/").text


def test_the_code_never_makes_confirming_easier(night):
    table, phones = night.table(max_hand=3, settings=REAL)
    for deal, phone in enumerate(phones[:2], 1):
        assert enter(phone.api, table, deal, takes_all(0, 4 - deal)).status_code == 201
    fill(with_code(code_of(night, table)), table)
    assert [verdict(each.api, table).json()["verdict"] for each in phones[:3]] == [*["unconfirmed"] * 2, "confirmed"]


def test_a_player_who_scans_it_writes_as_their_side(seated):
    table, phones, code = seated
    assert not fill(APIClient(headers={"Table-Code": code, "Authorization": f"Token {phones[0].token}"}), table)[
        "written_by_code"
    ]
    assert verdict(phones[1].api, table).json()["verdict"] == "confirmed"


def test_only_an_organizer_settles_a_dispute(night, seated):
    table, phones, code = seated
    fill(with_code(code), table)
    verdict(phones[0].api, table)
    verdict(phones[3].api, table, agree=False)
    assert verdict(phones[1].api, table).status_code == 409
    assert verdict(night.api, table).json()["verdict"] == "confirmed"


def test_totals_from_paper_wait_for_both_sides_too(seated):
    table, phones, code = seated
    path, browser = f"/api/tables/{table.key}/result/", Client()
    assert "Type the result" in browser.get(f"/score/{code}/", follow=True).text
    assert "Two sides" in browser.get(f"/g/{table.key}/result/").text
    first, second = [23, -2, -2, -2], [-2, 23, -2, -2]
    replies = [with_code(code).post(path, {"totals": each}) for each in (first, first, second)]
    assert [(each.status_code, each.json().get("verdict", each.json())) for each in replies] == [
        (status, "unconfirmed") for status in (201, 200, 201)
    ]
    typed = [phones[each].api.post(path, {"totals": second}).json()["verdict"] for each in (0, 1)]
    assert typed == ["unconfirmed", "confirmed"]
    assert with_code(code).post(path, {"totals": first}).json()["code"] == "code_closed"
    assert "is confirmed" in browser.get(f"/g/{table.key}/result/").text


def test_a_replaced_code_stops_at_once_and_a_second_tap_keeps_the_new_one(night, seated):
    table, _, old = seated
    path = f"/t/{table.tournament.key}/codes/{TableCode.objects.get().pk}/replace/"
    night.pages.post(path)
    new = code_of(night, table)
    night.pages.post(path)
    assert "replaced" in why_closed(old)
    assert table.key not in Client().get(f"/score/{old}/").text
    assert [enter(with_code(each), table, 1, TALLY).status_code for each in (old, new)] == [409, 201]
    draft = {"deal": 2, "tally": {"bids": [0, 0, 0, 0]}}
    assert [
        with_code(each).put(f"/api/tables/{table.key}/scorepad/draft/", draft).status_code for each in (old, new)
    ] == [409, 200]
    assert code_of(night, table, replace=True) not in (old, new)


def test_a_previews_codes_wait_for_the_start_and_last_while_their_seating_does(night, printed):
    tournament = night.tournament(names=numbered(12), settings=REAL)
    round, cards = previews.draw_round(tournament=tournament), f"/t/{tournament.key}/print/cards/"
    before = printed(night.pages, cards)
    assert "not started yet" in why_closed(before[2])
    swapped = [each.seats.first().entrant_id for each in round.tables.all()[:2]]
    previews.swap(tournament=tournament, number=1, by=night.account, entrants=swapped)
    assert [one == other for one, other in zip(before, printed(night.pages, cards), strict=True)] == [
        False,
        False,
        True,
    ]
    night.api.post(f"/api/tournaments/{tournament.key}/rounds/1/start/")
    assert "draw has changed" in why_closed(before[0])
    assert Client().get(f"/score/{before[2]}/").status_code == 302
    assert night.api.delete(f"/api/tournaments/{tournament.key}/rounds/1/").status_code == 204
    again = night.start(tournament)
    assert "withdrawn" in why_closed(before[2])
    assert enter(with_code(before[2]), again[2], 1, TALLY).status_code in (401, 403)


def test_online_it_gives_no_hand_and_writes_again_with_real_cards(night, seated):
    table, _, code = seated
    browser, root = Client(), f"/api/tables/{table.key}/"
    browser.get(f"/score/{code}/")
    night.api.patch(f"{root}direction/", {"real_cards": False})
    assert "playing online" in why_closed(code)
    assert with_code(code).get(root).json() == APIClient().get(root).json()
    assert 'id="hand"' not in browser.get(table.get_absolute_url()).text
    assert with_code(code).post(f"{root}moves/", {"move": "0", "seq": game_of(table).seq}).status_code in (401, 403)
    assert enter(with_code(code), table, 1, TALLY).json()["code"] == "code_closed"
    night.api.patch(f"{root}direction/", REAL)
    assert enter(with_code(code), table, 1, TALLY).status_code == 201


def test_a_late_deal_calls_the_organizer_and_a_resumed_game_takes_it(night, seated):
    table, _, code = seated
    enter(with_code(code), table, 1, TALLY)
    night.api.post(f"/api/tables/{table.key}/end/")
    assert enter(with_code(code), table, 2, takes_all(0, 1)).json()["code"] == "game_over"
    assert Table.objects.get(pk=table.pk).called_at
    verdict(night.api, table)
    assert correct(night, table, "resume").status_code == 201
    assert enter(with_code(code), table, 2, takes_all(0, 1)).status_code == 201


def test_a_replaced_viewing_link_lets_the_table_finish_and_then_shuts_it_out(night, seated):
    table, _, code = seated
    pad = pad_of(table)
    night.api.post(f"/api/tournaments/{table.tournament.key}/key/")
    for deal in pad["deals"]:
        assert enter(with_code(code), table, deal["number"], takes_all(0, deal["size"])).status_code == 201
    verdict(night.api, table)
    assert with_code(code).get(f"/api/tables/{table.key}/scorepad/").status_code == 404
    assert "/g/" not in Client().get(f"/score/{code}/").text


def test_a_discarded_tournaments_codes_say_so(night, seated):
    table, _, code = seated
    night.api.post(f"/api/tournaments/{table.tournament.key}/discard/")
    assert ("discarded" in why_closed(code), enter(with_code(code), table, 1, TALLY).status_code) == (True, 404)


def test_a_league_game_counts_only_once_confirmed(night):
    league = night.tournament(max_hand=1, settings={"stages": [StagePlan("league", min_games=1)]})
    entrants = list(league.entrants.values_list("pk", flat=True))
    table = leagues.start_game(tournament=league, visitor=night.visitor, entrants=entrants, real_cards=True)

    def counted():
        rows = night.api.get(f"/api/tournaments/{league.key}/standings/").json()["results"]
        return max(row["games"] for row in rows), Table.objects.counted().count()

    assert (fill(with_code(code_of(night, table)), table)["verdict"], counted()) == ("unconfirmed", (0, 0))
    for seat in table.seats.all()[:2]:
        verdict(Phone(seat.player).api, table)
    assert counted() == (1, 1)
    cancelled = leagues.start_game(tournament=league, visitor=night.visitor, entrants=entrants, real_cards=True)
    code = code_of(night, cancelled)
    leagues.cancel_game(table=cancelled, visitor=night.visitor)
    assert "cancelled" in why_closed(code)


def test_a_fixtures_code_is_printed_beforehand_and_writes_while_its_match_is_on(night, printed):
    cup = night.tournament(
        names=NAMES[:4], max_hand=1, settings={"stages": [StagePlan("rotation", 1, fixtures=True)], **REAL}
    )
    publish_fixtures(tournament=cup, by=night.account)
    (code,) = printed(night.pages, f"/t/{cup.key}/print/sheets/")
    root = f"/api/tournaments/{cup.key}/fixtures/{cup.fixtures.get().pk}/"
    assert night.api.post(f"{root}code/").json()["code"] == code
    for _ in range(2):
        night.api.delete(f"{root}start/")
        assert "not been started" in why_closed(code)
        night.api.post(f"{root}start/")
    table = cup.fixtures.get().table
    assert code_of(night, table) == code
    assert fill(with_code(code), table)["verdict"] == "unconfirmed"
    assert not Table.objects.counted().exists()
    night.api.post(f"/api/tournaments/{cup.key}/confirm/")
    assert (Table.objects.counted().get(), printed(night.pages, f"/t/{cup.key}/print/sheets/")) == (table, [])


def test_duplicate_has_no_codes(night, printed):
    stages = [StagePlan("rotation", 1, duplicate=True)]
    tournament = night.tournament(names=numbered(8), settings={"stages": stages})
    table, _ = night.start(tournament)
    assert printed(night.pages, f"/t/{tournament.key}/print/sheets/") == []
    assert night.api.post(f"/api/tables/{table.key}/code/").status_code == 409


@pytest.mark.parametrize("written", ["deal by deal", "as totals", "mended"])
def test_it_is_rated_only_once_confirmed(night, seated, written):
    table, phones, code = seated

    def rated():
        update_ratings(night.club.pk, table.tournament.pool)
        return RatedGame.objects.exists()

    if written == "mended":
        fill(phones[0].api, table)
        assert rated()
        assert enter(with_code(code), table, 1, takes_all(1, 2), replaces=TALLY).status_code == 201
    elif written == "as totals":
        with_code(code).post(f"/api/tables/{table.key}/result/", {"totals": [23, -2, -2, -2]})
    else:
        fill(with_code(code), table)
    for phone in phones[:2]:
        assert not rated()
        verdict(phone.api, table)
    assert rated()


def test_removing_an_organizer_replaces_the_clubs_codes(night, seated):
    table, _, code = seated
    rival = ClubNight("rival")
    theirs = code_of(rival, rival.table(max_hand=2, settings=REAL)[0])
    night.club.organizers.add(rival.account)
    night.api.delete(f"/api/clubs/{night.club.slug}/organizers/{rival.account.pk}/")
    assert "replaced" in why_closed(code)
    assert [Client().get(f"/score/{each}/").status_code for each in (theirs, code_of(night, table))] == [302, 302]


def test_a_knockouts_bracket_sends_nobody_on_until_it_is_confirmed(night):
    cup = night.tournament(names=NAMES[:8], max_hand=1, settings={"stages": [StagePlan("knockout")], **REAL})
    root = f"/api/tournaments/{cup.key}/"
    for table in night.start(cup):
        fill(with_code(code_of(night, table)), table)
    assert "✓" not in night.api.get(f"{root}bracket.txt").text
    assert night.api.post(f"{root}rounds/").json()["code"] == "unconfirmed"
    for page in ("", "desk/", "bracket/", "rounds/1/"):
        assert night.pages.get(f"/t/{cup.key}/{page}", follow=True).status_code == 200
    night.api.post(f"{root}confirm/")
    assert night.api.get(f"{root}bracket.txt").text.count("✓") == 4
    assert night.api.post(f"{root}rounds/").status_code == 201
