import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Game
from tests.club import Phone, by_number, correct, enter, finish_tables, numbered, takes_all
from tests.tournaments.competition.cups import PAIRS, Cup, groups
from tournaments.common import limits
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.rounds import previews
from tournaments.maintenance import demo
from tournaments.models import Round, Table
from tournaments.tables.play import services as play_services

REAL = {"real_cards": True}


def desk(night, tournament):
    return night.pages.get(f"/t/{tournament.key}/desk/").text


def card(page, table):
    return page.split(f'id="table-{table.pk}"')[1].split("</section>")[0]


def reasons(night, table):
    calls = night.api.get(f"/api/tournaments/{table.tournament.key}/calls/").json()["results"]
    return [(each["cause"], each["player"], each["deal"]) for call in calls for each in call["reasons"]]


def call(who, table, calling=True):
    return who.api.put(f"/api/tables/{table.key}/call/", {"calling": calling})


@pytest.mark.parametrize(("minutes_left", "warning"), [(5, "behind the clock"), (-5, "over time")])
def test_in_duplicate_only_the_table_that_is_awaited_is_blamed(night, minutes_left, warning):
    tournament = night.tournament(names=numbered(8), settings={"stages": [StagePlan("swiss", 2, duplicate=True)]})
    done, slow = night.start(tournament)
    play_services.play_out(table=done)
    now = timezone.now()
    Game.objects.update(moved_at=now - timedelta(minutes=20))
    Round.objects.update(started_at=now - timedelta(hours=1))
    Table.objects.update(ends_at=now + timedelta(minutes=minutes_left))
    page = desk(night, tournament)
    assert "Waiting for the other tables" in card(page, done) and "warn" not in card(page, done)
    assert "on turn for" in card(page, slow) and warning in card(page, slow)
    assert "The others are waiting for table 2." in page
    tables = night.api.get(f"/api/tournaments/{tournament.key}/rounds/1/tables/").json()["results"]
    assert [(each["progress"]["waiting"], each["progress"]["turn"] is None) for each in tables] == [
        (True, True),
        (False, False),
    ]


def test_a_call_names_each_caller_once_and_an_answered_one_is_forgotten(night):
    table, phones = night.table()
    first, second, *_ = (seat.player for seat in table.seats.all())
    for phone in (phones[0], phones[0], phones[1]):
        call(phone, table)
    assert reasons(night, table) == [("player", first.pk, None), ("player", second.pk, None)]
    assert f"{first.name}\u2069 asked for you." in desk(night, table.tournament)
    call(night, table, False)
    assert reasons(night, table) == []
    call(phones[1], table)
    assert reasons(night, table) == [("player", second.pk, None)]


def test_a_dispute_names_its_player_even_after_a_change_of_seats_and_a_late_deal_its_number(night):
    table, phones = night.table(settings=REAL)
    _, disputer, other, _ = (seat.player for seat in table.seats.all())
    enter(phones[0].api, table, 1, takes_all(0, 10))
    night.api.post(f"/api/tables/{table.key}/end/")
    seq = night.api.get(f"/api/tables/{table.key}/scorepad/").json()["seq"]
    phones[1].api.post(f"/api/tables/{table.key}/scorepad/verdict/", {"seq": seq, "agree": False})
    for _ in range(2):
        enter(phones[0].api, table, 2, takes_all(0, 9))
    assert correct(night, table, "reseat", seat=1, player=other.pk).status_code == 201
    assert reasons(night, table) == [("dispute", disputer.pk, None), ("late_deal", None, 2)]
    page = desk(night, table.tournament)
    assert f"{disputer.name}\u2069 says that the sheet is wrong." in page
    assert "Deal 2 arrived after the game was ended." in page
    call(night, table, False)
    assert reasons(night, table) == [("dispute", disputer.pk, None)]


def test_calling_again_and_again_still_reaches_the_desk_but_stops_filling_the_history(night, monkeypatch):
    monkeypatch.setattr(limits, "CALL_REASONS", 2)
    table, phones = night.table()
    for calling in (True, False) * 3 + (True,):
        call(phones[0], table, calling)
    assert table.tournament.history.filter(action="called").count() == 2
    assert "Table 1 is calling" in desk(night, table.tournament)


def refused_buttons(night, tournament):
    """Presses each of the desk's plain buttons, undoing it afterwards. Gives those that were refused."""
    form = (
        r'<form method="post" action="([^"]+)" class="inline".*?<button class="[^"]*" (?:name="(\w+)")?>(.*?)</button>'
    )
    buttons, refused = re.findall(form, desk(night, tournament), re.DOTALL), []
    assert buttons
    for address, name, label in buttons:
        with transaction.atomic():
            reply = night.pages.post(unescape(address), {name: ""} if name else {}, headers={"HX-Request": "true"})
            transaction.set_rollback(True)
        if reply.status_code >= 400:
            refused.append((label, reply.text))
    return refused


@pytest.mark.parametrize(
    "setup",
    [
        {"names": numbered(8), "settings": REAL},
        {"names": numbered(8), "settings": {"stages": [StagePlan("swiss", 2, duplicate=True)]}},
        {"names": numbered(6), "game": "trix", "settings": {"fill_with_bots": True}},
        {"names": numbered(8), "settings": {"stages": [StagePlan("swiss", 1), StagePlan("knockout", cut=4)]}},
    ],
)
def test_no_button_of_a_preview_or_of_a_round_just_begun_is_refused(night, setup):
    tournament = night.tournament(max_hand=1, **setup) if "game" not in setup else night.tournament(**setup)
    for _ in range(2):
        previews.draw_round(tournament=tournament)
        assert refused_buttons(night, tournament) == []
        tables = night.start(tournament)
        assert refused_buttons(night, tournament) == []
        finish_tables(tables, by_number)


def test_the_preview_after_fixtures_offers_no_more_of_their_rounds(night):
    cup = Cup(night, 4, groups(1, rounds=1), StagePlan("knockout", cut=2))
    for fixture in cup.fixtures():
        night.api.post(cup.at(fixture, "start/"))
    finish_tables(list(cup.tournament.tables.all()), by_number)
    previews.draw_round(tournament=cup.tournament)
    assert refused_buttons(night, cup.tournament) == []


def test_a_correction_is_a_question_with_the_old_and_new_tally_until_it_is_made(night):
    table, phones = night.table(settings=REAL)
    enter(phones[0].api, table, 1, old := takes_all(0, 10))
    new = {"bids": old["bids"], "tricks": [7, 1, 2, 0]}
    sent = {"kind": "tally", "deal": 1, "tally": json.dumps(new)}
    page = night.pages.post(f"/g/{table.key}/correct/", sent).text
    assert "Correct deal 1?" in page and "Deal 1 corrected" not in page
    cells = [int(each) for each in re.findall(r"<td>(\d+)</td>", page.split('id="totals-change"')[0])]
    assert (cells[1:8:2], cells[9::2]) == (old["tricks"], new["tricks"])
    deal = correct(night, table, "tally", deal=1, tally=new, dry_run=True).json()["deal"]
    assert (deal["before"]["tally"], deal["after"]["tally"], deal["before"]["points"][0]) == (old, new, 20)
    assert correct(night, table, "void", deal=1, dry_run=True).json()["deal"]["after"]["voided"]
    assert correct(night, table, "penalty", seat=0, points=5, dry_run=True).json()["deal"] is None


def test_a_correction_in_pairs_shows_each_tally_under_its_contract(night):
    table, phones = night.table(**PAIRS, names=numbered(2, pairs=True), settings=REAL)
    tally = {"first": 0, "contract": "queens", "sides": {"taken": [3, 1]}}
    assert enter(phones[0].api, table, 1, tally).status_code == 201
    new = {"first": 1, "contract": "diamonds", "taken": [5, 2, 6, 0]}
    page = night.pages.post(f"/g/{table.key}/correct/", {"kind": "tally", "deal": 1, "tally": json.dumps(new)}).text
    was, now = page.split('id="totals-change"')[0].split("Corrected to")
    assert ("Queens" in was, re.findall(r"<td>(\d+)</td>", was)) == (True, ["3", "1"])
    assert ("Diamonds" in now, "owns it" in now, re.findall(r"<td>(\d+)</td>", now)) == (True, True, [*"5260"])


def test_the_sample_club_is_only_for_those_with_nothing_of_their_own(night):
    demo.add_demo()
    assert all("sample club" in each.pages.get("/").text for each in (night, Phone()))
    _, phones = night.table()
    assert not any("sample club" in each.pages.get("/").text for each in (night, phones[0]))


def test_an_organizers_home_leads_to_the_open_desk_and_a_waiting_player_to_no_other_game(night):
    table, phones = night.table()
    finish_tables([table], lambda seat: seat.number * 10)
    primary = r'class="button primary"\s+href="([^"]+)"'
    assert re.findall(primary, night.pages.get("/").text) == [f"/t/{table.tournament.key}/desk/"]
    home = phones[2].pages.get("/").text
    assert re.findall(primary, home) == []
    assert "<b>2nd place</b> · your score <b>20</b> after" in home


def test_the_sentences_about_arrivals_are_set_apart(night):
    tournament = night.tournament(settings={"check_in": True})
    assert re.search(r"still to come</a>\.\s+0 of \d+ signed in", night.pages.get(f"/t/{tournament.key}/desk/").text)
