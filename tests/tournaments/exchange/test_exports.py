import csv
import io
import json
import zipfile

import openpyxl
import pytest
from django.utils import translation

from tests.club import ClubNight, Phone, correct, game_of
from tests.spreadsheets import content, upload
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.results import publishing
from tournaments.tables.friendlies.practice import start_practice

NAMES = ["Małgorzata Żółć", "ليلى الحلبي", "=1+1", '<b>Bo</b>, "Jr"', "x;@SUM(1)"]


@pytest.fixture
def played(night):
    tournament = night.tournament("trix", NAMES, kingdoms=1)
    (table,) = night.play_round(tournament)
    return table, lambda format: night.pages.get(f"/t/{tournament.key}/standings.{format}")


def test_json_holds_the_standings_and_the_rounds(played):
    table, download = played
    document, seated = download("json").json(), [seat.name for seat in table.seats.all()]
    (round,) = document["rounds"]
    assert (round["tables"][0]["entrants"], round["tables"][0]["scores"]) == (seated, game_of(table).totals)
    assert round["sitting_out"] == list(set(NAMES) - set(seated))
    assert sum(row["points"] for row in document["standings"]) == pytest.approx(2.5)


def test_csv_is_marked_as_utf_8_and_holds_no_formula(played):
    reply = played[1]("csv")
    assert reply.content.startswith(b"\xef\xbb\xbfrank,name,points,score,games")
    assert reply["Content-Disposition"] == 'attachment; filename="thursday-standings.csv"'
    names = {row["name"] for row in csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))}
    assert names == {NAMES[0], NAMES[1], "'=1+1", NAMES[3], "x;'@SUM(1)"}


def test_the_workbook_has_text_names_and_real_numbers(played):
    _, download = played
    sheet = openpyxl.load_workbook(io.BytesIO(download("xlsx").content)).active
    rows = list(sheet.iter_rows(min_row=2))
    assert {row[1].data_type for row in rows} == {"s"}
    for row, expected in zip(rows, download("json").json()["standings"], strict=True):
        assert [cell.value for cell in row] == pytest.approx([expected[heading.value] for heading in sheet[1]])


def test_a_name_stays_text_on_every_page(night, played):
    table, _ = played
    player = night.club.players.get(name=NAMES[3])
    home = table.tournament.get_absolute_url()
    for path in (home, f"{home}desk/", f"{home}rounds/", f"{home}entrants/", f"/members/{player.pk}/"):
        page = night.pages.get(path).text
        assert "&lt;b&gt;Bo" in page
        assert "<b>Bo" not in page


@pytest.mark.parametrize(
    ("game", "options"), [("trix", {"kingdoms": 1, "complex": True, "doubling": True}), ("planowanie", {"max_hand": 3})]
)
def test_sheets_add_up_to_the_results_and_those_to_the_standings(night, game, options):
    tournament = night.tournament(game, NAMES, **options)
    table = night.play_round(tournament)[0]
    correct(night, table, "penalty", seat=1, points=7)
    correct(night, table, "void", deal=1)
    night.play_round(tournament)
    standings, results, sheets = (
        json.loads(content(night.api.get(f"/api/tournaments/{tournament.key}/{kind}.json")))
        for kind in ("standings", "results", "sheets")
    )
    assert {"void", "penalty"} < {row["note"] for row in sheets}
    for row in standings["standings"]:
        own = [each for each in results if each["name"] == row["name"]]
        assert sum(each["points"] for each in own) == pytest.approx(row["points"])
        assert sum(each["score"] or 0 for each in own) == row["score"]
        assert sum(each["points"] for each in sheets if each["name"] == row["name"]) == row["score"]


def test_the_whole_workbook_has_frozen_headers_and_no_formula(night, played):
    book = openpyxl.load_workbook(
        io.BytesIO(content(night.pages.get(f"/t/{played[0].tournament.key}/tournament.xlsx")))
    )
    assert {sheet.title: sheet.freeze_panes for sheet in book} == dict.fromkeys(
        ("Standings", "Results", "Score sheets"), "A2"
    )
    assert {cell.data_type for sheet in book for row in sheet for cell in row if cell.value == "=1+1"} == {"s"}


def test_the_archive_has_no_unfinished_deal_and_imports_elsewhere(night, played):
    table, _ = night.table()
    upload(night, "clubs/cafe/past-imports/?game=planowanie", "date,game,player,score\n2024-01-01,a,=1+1,5\n,,Sam,-5")
    archive = zipfile.ZipFile(io.BytesIO(content(night.api.get("/api/clubs/cafe/archive.zip"))))
    assert b"dealt" not in archive.read(f"tournaments/{table.tournament_id}-thursday/events.jsonl")
    assert (
        upload(night, "clubs/cafe/past-imports/?game=planowanie", archive.read("past-results-planowanie.csv")).json()[
            "known"
        ]
        == 1
    )
    other = ClubNight("other")
    upload(other, "clubs/other/roster/", archive.read("members.csv"))
    assert (
        upload(other, "clubs/other/past-imports/?game=planowanie", archive.read("past-results-planowanie.csv")).json()[
            "added"
        ]
        == 1
    )
    assert (
        upload(
            other, "clubs/other/imports/", archive.read(f"tournaments/{played[0].tournament_id}-thursday/games.jsonl")
        ).status_code
        == 201
    )
    assert [each.name for each in other.club.members] == [each.name for each in night.club.members]


def unpacked(data):
    """Zip files and workbooks also hold the time at which they were made."""
    if not data.startswith(b"PK"):
        return data
    file = zipfile.ZipFile(io.BytesIO(data))
    return {name: file.read(name) for name in file.namelist() if name != "docProps/core.xml"}


def test_files_and_their_names_are_the_same_in_every_language(night):
    settings = {"stages": [StagePlan("knockout")], "fill_with_bots": True}
    tournament = night.tournament("trix", NAMES[:3], settings=settings, kingdoms=1)
    (table,) = night.play_round(tournament)
    correct(night, table, "penalty", seat=1, points=7)
    publishing.publish(tournament=tournament, by=night.account)
    guest = Phone()
    practice = start_practice(device=guest.visitor.device, game="trix", options={})
    home = tournament.get_absolute_url()
    sheets = [f"{kind}.{format}" for kind in ("standings", "results", "sheets") for format in ("csv", "xlsx", "json")]
    wanted = [
        *((night.pages, home + name) for name in (*sheets, "tournament.xlsx", "games.jsonl", "events.jsonl")),
        *((night.pages, f"/c/cafe/{name}") for name in ("archive.zip", "ratings.csv?pool=trix_partners")),
        *((guest.pages, practice.get_absolute_url() + name) for name in ("record.json", "events.jsonl")),
        (night.api, "/api/clubs/cafe/archive.zip"),
    ]

    def fetch(client, path, language):
        # Otherwise the request's language would stay active for later tests.
        with translation.override(language):
            reply = client.get(path, headers={"Accept-Language": language})
            return reply["Content-Disposition"], unpacked(content(reply))

    for client, path in wanted:
        assert fetch(client, path, "pl") == fetch(client, path, "en"), path
    assert b"Bot " in fetch(night.pages, f"{home}sheets.csv", "pl")[1]
    assert b",Final table," in fetch(night.pages, f"{home}standings.csv", "pl")[1]
