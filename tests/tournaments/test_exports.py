import csv
import io

import openpyxl
import pytest

from tests.club import game_of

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
        assert [cell.value for cell in row] == pytest.approx(list(expected.values()))


def test_a_name_stays_text_on_every_page(night, played):
    table, _ = played
    player = night.club.players.get(name=NAMES[3])
    home = table.tournament.get_absolute_url()
    for path in (home, f"{home}desk/", f"{home}rounds/", f"{home}entrants/", f"/members/{player.pk}/"):
        page = night.pages.get(path).text
        assert "&lt;b&gt;Bo" in page
        assert "<b>Bo" not in page
