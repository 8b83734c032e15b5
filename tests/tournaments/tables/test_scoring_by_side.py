"""Tallies by side at a table: the API, mends, corrections, exports and what a player is credited with."""

import csv

import pytest

from games import audit
from tests.club import ClubNight, correct, enter, game_of, numbered

TAKEN = {"king": [1, 0], "queens": [1, 3], "diamonds": [5, 8], "tricks": [6, 7]}
COMPLEX = {"first": 0, "contract": "complex", "sides": {"taken": TAKEN}}
BY_SEAT = {"first": 0, "contract": "complex", "taken": {name: [0, two, one, 0] for name, (one, two) in TAKEN.items()}}


@pytest.fixture
def pairs(night):
    settings = {"real_cards": True}
    return night.table("trix", names=numbered(2, True), settings=settings, partners=True, complex=True, kingdoms=1)


def pad(phone, table, query=""):
    return phone.api.get(f"/api/tables/{table.key}/scorepad/{query}").json()


def text_of(response):
    return response.getvalue().decode("utf-8-sig")


def test_a_client_is_asked_by_seat_unless_it_asks_by_side(pairs):
    table, (phone, *_) = pairs
    assert enter(phone.api, table, 1, COMPLEX).status_code == 201
    assert enter(phone.api, table, 2, {"contract": "trix", "out": [2, 1, 3, 0]}).status_code == 201
    usual, asked = pad(phone, table), pad(phone, table, "?by=side")
    assert "sides" not in str(usual["forms"])
    assert "['sides', 'taken', 'king']" in str(asked["forms"])
    assert [line["tally"] for line in usual["sheet"]] == [COMPLEX, {"contract": "trix", "out": [2, 1, 3, 0]}]
    assert [line["tally"] for line in asked["sheet"]] == [COMPLEX, {"contract": "trix", "sides": {"out": [0, 1, 1, 0]}}]
    deals = phone.api.get(f"/api/tables/{table.key}/deals/").json()["results"]
    expected = [(True, [-240, -260, 0, 0]), (False, [50, 150, 200, 100])]
    assert [(line["by_side"], line["points"]) for line in deals] == expected
    assert phone.api.get(f"/api/tables/{table.key}/scorepad/?by=pair").status_code == 400


def test_two_phones_agree_across_the_forms_and_a_mend_can_add_the_seats(pairs):
    table, (phone, other, *_) = pairs
    enter(phone.api, table, 1, COMPLEX)
    assert enter(other.api, table, 1, BY_SEAT).status_code == 200
    assert enter(other.api, table, 1, BY_SEAT | {"first": 2}).json()["code"] == "differs"
    assert enter(other.api, table, 1, BY_SEAT | {"taken": TAKEN}).status_code == 400
    assert enter(other.api, table, 1, BY_SEAT, replaces=COMPLEX).status_code == 201
    # Saying less about the same deal loses nothing.
    assert enter(phone.api, table, 1, COMPLEX, replaces=COMPLEX).status_code == 200
    assert game_of(table).totals == [0, -260, -240, 0]


def test_a_correction_gives_each_partner_the_pairs_total(night, pairs):
    table, (phone, *_) = pairs
    enter(phone.api, table, 1, COMPLEX)
    tally = {"contract": "complex", "sides": {"taken": TAKEN | {"king": [0, 1]}}}
    assert correct(night, table, "tally", deal=1, tally=tally).status_code == 201
    assert [change[1:] for change in table.corrections.get().changes] == [[-240, -165]] * 2 + [[-260, -335]] * 2


@pytest.mark.parametrize(
    ("other", "totals"), [(2, [-240, -260, 0, 0]), (1, [-260, -240, 0, 0]), (3, [-260, -240, 0, 0])]
)
def test_scores_follow_the_pair_when_seats_are_swapped(night, pairs, other, totals):
    table, (phone, *_) = pairs
    enter(phone.api, table, 1, COMPLEX)
    player = table.seats.get(number=other).player_id
    assert correct(night, table, "reseat", seat=0, player=player, scores_follow=True).status_code == 201
    assert game_of(table).totals == totals
    assert all(before == after for _, before, after in table.corrections.get().changes)
    audit.rebuild(table.game_id)
    assert game_of(table).totals == totals


def test_nobody_is_credited_with_what_only_the_pair_took(night, pairs):
    table, (phone, *_) = pairs
    enter(phone.api, table, 1, COMPLEX)
    enter(phone.api, table, 2, {"contract": "trix", "out": [2, 1, 3, 0]})
    seats = list(table.seats.all())
    for seat, points in zip(seats, [50, 150, 200, 100], strict=True):
        found = night.api.get(f"/api/players/{seat.player_id}/contracts/?pool=trix_partners").json()["results"]
        assert [(each["contract"], each["average"]) for each in found] == [("trix", points)]
    rows = list(
        csv.DictReader(text_of(night.api.get(f"/api/tournaments/{table.tournament.key}/sheets.csv")).splitlines())
    )
    assert [(row["seat"], row["name"], row["queens"], row["points"]) for row in rows if row["deal"] == "1"] == [
        ("", f"{seats[0].name} / {seats[2].name}", "1", "-240"),
        ("", f"{seats[1].name} / {seats[3].name}", "3", "-260"),
    ]
    replay = text_of(night.pages.get(f"{table.get_absolute_url()}replay/1/0/"))
    assert "<small>−240 · −260</small>" in replay
    assert "(−240)" not in replay


def test_a_record_by_side_goes_out_and_comes_in_unchanged(night, pairs):
    table, (phone, *_) = pairs
    enter(phone.api, table, 1, COMPLEX)
    enter(phone.api, table, 2, {"contract": "trix", "sides": {"out": [1, 1, 0, 0]}})
    record = night.api.get(f"/api/tables/{table.key}/record.json").getvalue()
    assert b'{"contract":"trix","sides":{"out":[1,1,0,0]}}' in record
    other = ClubNight("other")
    imported = other.api.post("/api/clubs/other/imports/", record, content_type="application/json")
    assert imported.status_code < 300
    copy = other.club.tables.get()
    assert other.api.get(f"/api/tables/{copy.key}/record.json").getvalue() == record
    assert "−90" in text_of(other.pages.get(copy.get_absolute_url(), follow=True))
