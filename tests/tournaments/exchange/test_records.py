"""Games out as records, and back in."""

import io
import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games import audit
from games.models import Event
from games.records.writing import write_record
from tests.club import NAMES, ClubNight, finish_deal, game_of, play_moves, recompute_ratings
from tests.games.samples import PLANOWANIE, TALLIED_TRIX, TALLIED_TRIX_POINTS
from tests.random_play import random_game, random_rules
from tournaments.common.errors import Refused
from tournaments.exchange.records import services as records_services
from tournaments.models import Table
from tournaments.tables.play import services as play_services

FIRST, SECOND = PLANOWANIE["deals"]


def imported(night, *records):
    lines = [each if isinstance(each, bytes) else f"{json.dumps(each)}\n".encode() for each in records]
    return records_services.import_games(club=night.club, file=io.BytesIO(b"".join(lines)))


def fetched(path, client=None):
    return (client or Client()).get(path).getvalue()


def exported(table):
    return fetched(f"/g/{table.key}/record.json")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["trix", "planowanie"])
def test_any_game_survives_import_and_export(night, game, seed):
    rng = Random(seed)
    rules, seats = random_rules(rng, game)
    played = random_game(rng, rules, seats)
    record = write_record(NAMES[:seats], played)
    (table,) = imported(night, record).added
    assert (exported(table), game_of(table).totals) == (record, played.totals())
    assert audit.differences(table.game_id) == []


def test_a_tournaments_games_move_to_another_club_with_their_official_totals_and_unrated(night):
    tournament = night.tournament(names=NAMES[:8], max_hand=2)
    tables = night.play_round(tournament)
    ended, running = night.start(tournament)
    play_services.end_table(table=ended, by=None)
    file = fetched(f"/t/{tournament.key}/games.jsonl")
    rival = ClubNight("rival")
    added = imported(rival, file).added
    assert [game_of(table).totals for table in added] == [game_of(table).totals for table in (*tables, ended)]
    assert fetched("/c/rival/games.jsonl", rival.pages) == file
    assert json.loads(file.splitlines()[2])["ended_early"] is True
    assert exported(running) not in file
    recompute_ratings(rival.club.pk, "planowanie")
    assert rival.api.get("/api/clubs/rival/ratings/?pool=planowanie").json()["count"] == 0


def test_no_download_holds_an_unfinished_deal(night):
    table, phones = night.table(max_hand=3)
    finish_deal(table, phones)
    play_moves(table, phones, 5)
    hidden = Event.objects.get(type="dealt", deal=2).data["hands"]
    assert len(json.loads(exported(table))["deals"]) == 1
    for path in (f"/g/{table.key}/events.jsonl", f"/api/tournaments/{table.tournament.key}/events.jsonl"):
        log = fetched(path, night.api).decode()
        assert [event["seq"] for event in map(json.loads, log.splitlines())] == list(range(1, 19))
        assert not any(hand in log for hand in hidden)


def test_importing_twice_adds_nothing_however_the_record_is_spelt(night):
    assert len(imported(night, PLANOWANIE, PLANOWANIE).added) == 1
    events = Event.objects.count()
    respelt = {**PLANOWANIE, "rules": {"max_hand": 2, "hook": True}, "players": [" Ala", "Omar"]}
    respelt["deals"] = [{**FIRST, "hands": ["10h 3s", "AH KS"]}, SECOND]
    assert imported(night, b"\xef\xbb\xbf", respelt) == ([], 1, 0, 0)
    assert Event.objects.count() == events
    assert len(imported(ClubNight("rival"), PLANOWANIE).added) == 1


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({**PLANOWANIE, "deals": [{**FIRST, "moves": "2 1 KS TH"}]}, "line 2: deal 1, move 4: Ala must follow spades"),
        ({**PLANOWANIE, "players": ["Ala", " "]}, 'line 2: "players": A name cannot be empty'),
        (b'{"format": ', "line 2: Not valid JSON"),
    ],
)
def test_one_bad_record_refuses_the_whole_file(night, bad, cause):
    with pytest.raises(Refused, match=cause):
        imported(night, PLANOWANIE, bad)
    assert not Event.objects.exists()


def test_an_interrupted_import_shows_nothing_and_a_retry_completes_it(night, monkeypatch):
    store = records_services._store

    def store_only_planowanie(record, *more):
        return store(record, *more) if len(record.players) == 2 else 1 / 0

    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(records_services, "_store", store_only_planowanie)
        imported(night, PLANOWANIE, TALLIED_TRIX)
    assert not night.club.tables.exists()
    assert len(imported(night, PLANOWANIE, TALLIED_TRIX).added) == Table.objects.count() == 2


def test_tallies_are_stored_as_tallies_and_have_a_page(night):
    (table,) = imported(night, TALLIED_TRIX).added
    assert list(Event.objects.order_by("seq").values_list("type", flat=True)) == ["created", "tally", "tally"]
    assert [result.points for result in game_of(table).results.all()] == TALLIED_TRIX_POINTS
    assert json.loads(exported(table)) == TALLIED_TRIX
    assert "doubled the king of hearts" in Client().get(f"/g/{table.key}/replay/").text
    assert "1st" in Client().get(f"/g/{table.key}/replay/2/0/").text


def test_an_unfinished_record_keeps_its_last_deal_without_showing_it_or_playing_on(night):
    outcome = imported(night, {**PLANOWANIE, "deals": [FIRST, {**SECOND, "moves": "0"}]})
    (table,) = outcome.added
    assert (outcome.cut_short, Event.objects.filter(deal=2).count()) == (1, 2)
    assert json.loads(exported(table)) == {**PLANOWANIE, "deals": [FIRST]}
    assert "Unfinished, after 1 deal" in night.pages.get(table.get_absolute_url()).text
    assert night.api.post(f"/api/tables/{table.key}/end/").status_code == 403


def test_import_by_page_and_by_api(night):
    def upload(record):
        return {"file": SimpleUploadedFile("game.json", json.dumps(record, indent=1).encode())}

    assert "is missing" in night.pages.post("/c/cafe/games/import/", upload({})).text
    assert "Games added: 1" in night.pages.post("/c/cafe/games/import/", upload(PLANOWANIE), follow=True).text
    path = "/api/clubs/cafe/imports/"
    assert night.api.post(path, upload(PLANOWANIE), format="multipart").json()["known"] == 1
    (added,) = night.api.post(path, TALLIED_TRIX).json()["added"]
    assert night.api.get(f"/api/tables/{added['key']}/record.json").json() == TALLIED_TRIX
    assert night.api.post(path, b"", content_type="application/jsonl").json()["code"] == "bad_record"


def test_a_body_of_records_may_be_larger_than_other_requests_up_to_the_stated_limit(night):
    def post(padding):
        body = json.dumps(PLANOWANIE).encode() + b"\n" + b" " * padding
        return night.api.post("/api/clubs/cafe/imports/", body, content_type="application/json")

    assert post(3_000_000).status_code == 201
    assert (post(51 * 2**20).status_code, "over 50 MB" in post(50 * 2**20).text) == (413, True)


def test_only_organizers_import_and_only_members_list_the_games(night):
    _, phones = night.table()
    night.api.patch("/api/clubs/cafe/", {"published": True})
    assert phones[0].api.post("/api/clubs/cafe/imports/", PLANOWANIE).status_code == 403
    assert phones[0].pages.get("/c/cafe/games/import/").status_code == 403
    for path in ("/c/cafe/games/", "/c/cafe/games.jsonl", "/c/cafe/games/new/"):
        assert (phones[0].pages.get(path).status_code, Client().get(path).status_code) == (200, 403)


def test_an_imported_game_can_be_removed_and_imported_again(night):
    (table,) = imported(night, PLANOWANIE).added
    at = f"/api/tables/{table.key}/"
    assert ClubNight("rival").api.delete(at).status_code == 403
    assert night.api.delete(f"/api/tables/{night.table()[0].key}/").status_code == 400
    assert [night.api.delete(at).status_code, night.api.get(at).status_code] == [204, 404]
    assert imported(night, PLANOWANIE).added == [table]
