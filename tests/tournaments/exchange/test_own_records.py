"""Importing the records of a club's own games adds nothing."""

import io
import json
from zipfile import ZipFile

import pytest

from tests.club import NAMES, ClubNight, correct, enter, finish_deal, play_moves, takes_all
from tests.games.samples import PLANOWANIE
from tests.kitchen import Kitchen, fill, verdict
from tests.routes import World
from tests.tournaments.competition.leagues.league import SmallLeague
from tests.tournaments.exchange.test_records import imported
from tournaments.clubs.members import services as members_services
from tournaments.competition.setup.services import set_discarded
from tournaments.maintenance.erasure import erase
from tournaments.maintenance.merging import merge
from tournaments.models import Table
from tournaments.tables.play import services as play_services


def record_of(night, table):
    return json.loads(night.api.get(f"/api/tables/{table.key}/record.json").getvalue())


def test_a_clubs_whole_export_adds_nothing(night):
    World(night)
    set_discarded(tournament=night.club.tournaments.exclude(published_at=None)[0], by=night.account, discarded=True)
    with ZipFile(io.BytesIO(night.api.get("/api/clubs/cafe/archive.zip").getvalue())) as archive:
        lines = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("games.jsonl"))
    before = Table.objects.count()
    reply = night.api.post("/api/clubs/cafe/imports/", lines, content_type="application/jsonl")
    count = len(lines.splitlines())
    assert (reply.status_code, reply.json()) == (
        200,
        {"added": [], "known": count, "played_here": count - 1, "cut_short": 0},
    )
    assert Table.objects.count() == before
    assert imported(ClubNight("rival"), lines).played_here == 0


@pytest.mark.parametrize("rules", [{"max_hand": 2}, {"game": "trix", "names": ["A & B", "C & D"], "partners": True}])
def test_a_game_is_known_as_it_was_before_and_after_each_correction(night, rules):
    (table,) = night.play_round(night.tournament(**rules))
    records = [record_of(night, table)]
    for kind, more in (("void", {"deal": 1}), ("penalty", {"seat": 1, "points": 20})):
        assert correct(night, table, kind, **more).status_code < 300
        records.append(record_of(night, table))
    assert imported(night, *records).summary == "Games added: 0. Played in this club, so not added: 3."


def test_a_record_taken_in_mid_game_is_known_later(night):
    table, phones = night.table(max_hand=2)
    finish_deal(table, phones)
    play_moves(table, phones, 2)
    early = record_of(night, table)
    assert imported(night, early).played_here == 1
    play_services.play_out(table=table, rng=night.rng)
    assert imported(night, early, {**record_of(night, table), "players": [*"ABCD"]}).played_here == 2


def test_a_club_game_is_known_after_a_rename_a_merge_and_an_erasure_and_is_rated_once(night):
    kitchen = Kitchen(night, 5)
    table = kitchen.finished()
    verdict(kitchen.phones[1].api, table)
    record = record_of(night, table)
    members_services.change_member(player=kitchen.members[0], name="Alicja")
    merge(player=kitchen.members[1], into=kitchen.members[4])
    erase(player=kitchen.members[2], by=night.account)
    assert imported(night, record, record_of(night, table)).played_here == 2
    assert set(kitchen.ratings().values()) == {1}


def test_a_sheet_is_known_as_it_was_before_a_deal_was_mended(night):
    kitchen = Kitchen(night)
    table, api = kitchen.table(), kitchen.phones[0].api
    enter(api, table, 1, takes_all(2, 1))
    early = record_of(night, table)
    assert enter(api, table, 1, takes_all(3, 1), replaces=takes_all(2, 1)).status_code < 300
    fill(api, table)
    assert imported(night, early, record_of(night, table)).played_here == 2


def test_other_peoples_game_with_the_same_totals_is_another_game(night):
    record = record_of(night, SmallLeague(night).play(1, 2, 3, 4))
    others = {**record, "players": [*record["players"][:2], *NAMES[:2]]}
    other_totals = {**record, "totals_only": {**record["totals_only"], "totals": [0, -1, -2, -4]}}
    result = imported(night, record, others, other_totals)
    assert (len(result.added), result.played_here) == (2, 1)


def test_an_imported_game_is_known_by_its_export_although_that_differs_from_its_record(night):
    first, second = PLANOWANIE["deals"]
    (table,) = imported(night, {**PLANOWANIE, "deals": [first, {**second, "moves": ""}]}).added
    members_services.find_or_add(club=night.club, names=["Omar"])
    erase(player=night.club.players.get(), by=night.account)
    assert imported(night, record_of(night, table)).summary == "Games added: 0. Already imported: 1."
    assert len(imported(night, {**record_of(night, table), "players": ["Ruth", "Sam"]}).added) == 1
