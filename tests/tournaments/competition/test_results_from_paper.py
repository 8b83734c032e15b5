"""Results typed from a paper sheet, by an organizer or a player."""

from random import Random

import pytest

from engine.rules import resolve, side_scores
from games.models import Event
from games.services import new_game
from games.totals import check_new_totals
from tests.club import Phone, correct, enter, game_of, numbered, play_moves, ranks_of, takes_all
from tournaments.competition.results import publishing
from tournaments.models import Correction

REAL = {"real_cards": True}


def send(api, table, totals, **more):
    return api.post(f"/api/tables/{table.key}/result/", {"totals": totals, **more})


def answer(phone, table, agree):
    return phone.api.post(f"/api/tables/{table.key}/scorepad/verdict/", {"seq": game_of(table).seq, "agree": agree})


@pytest.fixture
def pairs(night):
    return night.table("trix", names=numbered(2, pairs=True), round_count=1, settings=REAL, partners=True, kingdoms=2)


def test_an_organizers_first_entry_stands_and_only_a_change_is_a_correction(night, pairs):
    table, _ = pairs
    reply = send(night.api, table, [120, -120])
    assert (reply.status_code, reply.json()["verdict"], game_of(table).totals) == (201, "confirmed", [120, -120, 0, 0])
    events = Event.objects.count()
    assert send(night.api, table, [120, -120]).status_code == 200
    assert (Event.objects.count(), Correction.objects.count()) == (events, 0)
    publishing.publish(tournament=table.tournament, by=night.account)
    assert send(night.api, table, [-120, 120]).status_code == 201
    assert (Correction.objects.get().kind, table.tournament.editions.count()) == ("totals", 2)
    assert ranks_of(table.tournament)[table.seats.get(number=1).entrant.name] == 1


def test_a_players_entry_waits_for_a_rival(night, pairs):
    table, phones = pairs
    assert send(Phone().api, table, [0, 0]).status_code in (401, 403)
    assert send(phones[0].api, table, [120, -120]).json()["verdict"] == "unconfirmed"
    assert send(phones[2].api, table, [120, -120]).json()["verdict"] == "unconfirmed"
    assert answer(phones[2], table, True).status_code == 403
    assert send(phones[1].api, table, [100, -100]).json()["code"] == "differs"
    assert send(phones[2].api, table, [100, -100]).status_code == 201
    assert night.api.get(f"/api/tournaments/{table.tournament.key}/corrections/").json()["count"] == 0
    assert night.api.get(f"/api/tables/{table.key}/corrections/").json()["results"][0]["text"] == "Totals mended"
    assert send(phones[1].api, table, [100, -100]).json()["verdict"] == "confirmed"
    assert send(phones[0].api, table, [150, -150]).json()["code"] == "settled"


def test_a_disputed_entry_goes_to_the_organizer(night, pairs):
    table, phones = pairs
    send(phones[0].api, table, [120, -120])
    assert answer(phones[1], table, False).json()["verdict"] == "disputed"
    assert send(phones[3].api, table, [120, -120]).json()["verdict"] == "disputed"
    assert send(night.api, table, [20, -20], reason="Added up again").json()["verdict"] == "confirmed"
    table.refresh_from_db()
    assert (table.called_at, Correction.objects.get().reason) == (None, "Added up again")


@pytest.mark.parametrize(
    ("game", "rules", "totals", "cause"),
    [
        ("trix", {}, [10, 0, 0, 0], "add up to 0, not 10"),
        ("trix", {"diamond_penalty": 15}, [0, 0, 0, 0], "add up to -260, not 0"),
        ("trix", {}, [1, -1, 0, 0], "multiple of 5"),
        ("trix", {}, [0, 0], "Give 4 totals"),
        ("trix", {"kingdoms": 1, "doubling": False}, [200, 200, -200, -200], "350 at most"),
        ("planowanie", {"max_hand": 1, "ones": "total"}, [900, 0, 0, 0], "No total can be 900"),
        ("planowanie", {"max_hand": 1, "ones": "total", "miss": "zero"}, [5, 0, 0, 0], "no way of playing"),
        ("planowanie", {"max_hand": 1, "ones": "total"}, [44, 44, 0, 0], "84 at most"),
        ("planowanie", {"max_hand": 1, "ones": "total", "miss": "tricks"}, [11, 0, 0, 0], "for each bid made"),
    ],
)
def test_totals_that_cannot_be_are_refused_with_the_cause(night, game, rules, totals, cause):
    table, _ = night.table(game, settings=REAL, **rules)
    reply = send(night.api, table, totals)
    assert (reply.status_code, cause in reply.json()["detail"]) == (400, True), reply.json()
    assert (game_of(table).seq, night.api.get(f"/api/tables/{table.key}/scorepad/").json()["verdict"]) == (1, "")


def test_totals_replace_a_sheets_deals_and_keep_its_penalty(night):
    table, phones = night.table(settings=REAL, max_hand=2, ones="total")
    enter(phones[1].api, table, 1, takes_all(0, 2))
    enter(phones[1].api, table, 2, takes_all(0, 1))
    correct(night, table, "penalty", seat=0, points=5)
    assert send(phones[0].api, table, [18, -2, -2, -2], deals=2).json()["code"] == "penalties_unclear"
    assert "2 deals already" in send(phones[0].api, table, [12, 0, 0, 0], deals=1, penalties_included=False).text
    assert send(phones[0].api, table, [29, -3, -3, -3], deals=3, penalties_included=True).status_code == 201
    assert (game_of(table).totals, game_of(table).ended_early) == ([29, -3, -3, -3], True)
    assert answer(phones[1], table, True).json()["verdict"] == "confirmed"


def test_an_online_deal_is_not_ended_by_a_typed_result(night):
    table, phones = night.table("trix")
    assert send(phones[0].api, table, [0] * 4).json()["code"] == "online"
    play_moves(table, phones, 1)
    assert send(night.api, table, [0] * 4).json()["code"] == "online"
    assert game_of(table).finished_at is None


@pytest.mark.parametrize("typed", ["-120", "−120", "١٢٠-", "\u200f-۱۲۰ "])
def test_the_page_reads_what_phones_type_and_fills_in_the_last_box(night, pairs, typed):
    table, _ = pairs
    assert night.pages.post(f"/g/{table.key}/result/", {"total0": typed, "total1": ""}).status_code == 302
    assert game_of(table).totals == [-120, 120, 0, 0]


def test_the_page_keeps_what_was_typed_and_never_overwrites_a_result(night, pairs):
    table, phones = pairs
    page = night.pages.post(f"/g/{table.key}/result/", {"total0": "35", "total1": "40"}).text
    assert "add up to 0, not 75" in page and 'value="35"' in page
    send(phones[0].api, table, [120, -120])
    reply = night.pages.post(f"/g/{table.key}/result/", {"total0": "35"}, headers={"HX-Request": "true"})
    assert (reply.status_code, game_of(table).totals[0]) == (400, 120)


def test_the_scorepad_leads_to_the_boxes_until_the_result_is_confirmed(night, pairs):
    table, phones = pairs

    def offered():
        return [f"/g/{table.key}/result/" in each.pages.get(f"/g/{table.key}/pad/").text for each in (*phones, Phone())]

    assert offered() == [True, True, True, True, False]
    send(phones[0].api, table, [120, -120])
    assert offered() == [True, False, True, False, False]
    answer(phones[1], table, True)
    assert not any(offered())


def test_a_forfeit_stands_and_its_box_starts_with_the_score_at_leaving(night):
    table, _ = night.table(settings=REAL, max_hand=1, miss="minus_difference")
    assert night.api.post(f"/api/tables/{table.key}/seats/3/forfeit/", {"then": "without"}).status_code == 200
    assert 'name="total3" value="0"' in night.pages.get(f"/g/{table.key}/result/").text
    assert send(night.api, table, [10, 10, -1, 0]).status_code == 201
    assert game_of(table).forfeited == [3]


@pytest.mark.parametrize(
    ("game", "rules"),
    [("trix", {"kingdoms": 1, "doubling": True, "complex": True, "partners": partners}) for partners in (False, True)]
    + [
        ("planowanie", {"max_hand": size, "miss": miss, "hook": hook, "bonus": bonus})
        for size, hook, bonus in ((1, True, 10), (1, False, 0), (2, True, 5))
        for miss in ("minus_bid", "minus_difference", "zero", "tricks")
    ],
)
def test_totals_that_were_really_played_are_never_refused(game, rules):
    rng = Random(1)
    for _ in range(25):
        seats = 4 if game == "trix" else rng.randint(2, 7)
        writer = new_game(rules=resolve(game, rules, seats), seats=seats, rng=rng)
        while not writer.state.over:
            writer.play(rng.choice(writer.state.open.position.view(writer.state.turn).legal))
        totals = side_scores(writer.state.totals(), writer.state.setup.rules.partners)
        check_new_totals(writer.state.setup, [*totals, *[0] * (seats - len(totals))], writer.state.deal_count)
