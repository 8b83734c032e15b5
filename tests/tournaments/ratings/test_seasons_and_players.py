import io
import json
import re
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.club import by_number, enter, finish_tables, numbered, recompute_ratings, takes_all
from tournaments.clubs import services as clubs_services


def published(night, names, score=by_number):
    tournament = night.tournament(names=names, round_count=1)
    finish_tables(night.start(tournament), score)
    assert night.api.post(f"/api/tournaments/{tournament.key}/publish/").status_code < 300
    return tournament.key


def results(night, path):
    return night.api.get(f"/api/{path}").json()["results"]


def test_a_season_counts_each_players_best_results_and_shares_tied_places(night):
    keys = [
        published(night, numbered(4)),
        published(night, numbered(4), lambda seat: -by_number(seat)),
        published(night, numbered(4), lambda seat: seat.name in ("P01", "P02")),
        night.tournament(names=numbered(4)).key,
    ]
    form = {"name": "Winter", "place_points": "10, 5", "other_points": 1, "best": 2, "tournaments": keys}
    page = night.pages.post("/c/cafe/seasons/new/", form).url
    table = results(night, f"clubs/cafe/seasons/{night.club.seasons.get().pk}/table/")
    assert [(row["name"], row["points"]) for row in table] == [("P01", 17.5), ("P02", 12.5), ("P04", 11), ("P03", 6)]
    assert [each["counts"] for each in table[0]["placings"]] == [True, False, True]
    assert "Still to count" in night.pages.get(page).text
    assert b"1,P01,17.5,3,10.0,1.0,7.5,2. Thursday\r\n" in b"".join(night.pages.get(f"{page}table.csv"))
    first = json.loads(night.pages.get(f"{page}table.json").getvalue())[0]
    assert (first["2. Thursday"], first["dropped"]) == (1, "2. Thursday")
    with ZipFile(io.BytesIO(night.pages.get(f"{page}table.xlsx").getvalue())) as workbook:
        styles, sheet = (workbook.read(f"xl/{part}.xml").decode() for part in ("styles", "worksheets/sheet1"))
    style = dict(re.findall(r'<c r="([EFG]2)" s="(\d+)"', sheet))
    assert "<strike/>" in styles and style["E2"] == style["G2"] != style["F2"]
    night.club.seasons.update(best=None)
    assert b"dropped" not in night.pages.get(f"{page}table.csv").getvalue()


@pytest.mark.parametrize(
    "body", [{"place_points": [1, 2]}, {"place_points": []}, {"other_points": 2}, {"tournaments": ["x"]}]
)
def test_a_bad_season_is_not_stored(night, body):
    assert night.api.post("/api/clubs/cafe/seasons/", {"name": "Winter", **body}).json()["fields"].keys() == body.keys()
    assert not night.club.seasons.exists()


def test_a_season_is_changed_exported_and_deleted_through_the_api(night):
    key, root = published(night, numbered(4)), "/api/clubs/cafe/seasons/"
    season = f"{root}{night.api.post(root, {'name': 'Winter'}).json()['id']}/"
    assert night.api.patch(season, {"tournaments": [key], "best": 1}).json()["tournaments"] == [key]
    assert json.loads(b"".join(night.api.get(f"{season}table.json")))[0]["points"] == 25
    assert b"P04" in b"".join(night.api.get("/api/clubs/cafe/members.csv"))
    recompute_ratings(night.club.pk, "planowanie")
    assert results(night, f"players/{night.club.members.first().pk}/ratings/")[0]["provisional"]
    assert "Winter" in night.pages.get("/c/cafe/seasons/").text
    night.api.delete(season)
    assert night.api.get(root).json()["count"] == 0


def test_bids_and_head_to_head(night):
    table, _ = night.table(max_hand=2, settings={"real_cards": True})
    for deal, (seat, size) in enumerate([(0, 2), (1, 1)], 1):
        assert enter(night.api, table, deal, takes_all(seat, size)).status_code < 300
    first, second, *others = (seat.player_id for seat in table.seats.all())
    assert results(night, f"players/{first}/bidding/") == [
        {"size": 1, "deals": 1, "exact": 0, "over": 1, "under": 0},
        {"size": 2, "deals": 1, "exact": 1, "over": 0, "under": 0},
    ]
    met = results(night, f"players/{others[0]}/head-to-head/?pool=planowanie")
    assert {each["player"]: (each["level"], each["behind"]) for each in met} == {
        first: (0, 1),
        second: (0, 1),
        others[1]: (1, 0),
    }


def test_contract_averages_are_set_against_the_clubs(night):
    (table,) = night.play_round(night.tournament("trix", kingdoms=2))
    everyone = [results(night, f"players/{seat.player_id}/contracts/?pool=trix") for seat in table.seats.all()]
    for contract in zip(*everyone, strict=True):
        assert sum(each["average"] for each in contract) / 4 == pytest.approx(contract[0]["club_average"])
    assert {each["contract"]: each["club_average"] for each in everyone[0]}["trix"] == 125


def test_outsiders_get_no_email_and_no_way_into_an_unlisted_tournament(night):
    tournament = night.tournament(round_count=1, max_hand=2)
    (table,) = night.play_round(tournament)
    night.api.post(f"/api/tournaments/{tournament.key}/publish/")
    season = night.api.post("/api/clubs/cafe/seasons/", {"name": "W", "tournaments": [tournament.key]}).json()["id"]
    night.club.members.update(email="private@example.org")
    recompute_ratings(night.club.pk, "planowanie")
    player = night.club.members.first().pk
    paths = [
        *(
            f"{root}/players/{player}/{part}"
            for root in ("", "/api")
            for part in ("", "games/", "tournaments/", "head-to-head/")
        ),
        *(
            f"{root}/cafe/{part}"
            for root in ("/c", "/api/clubs")
            for part in ("ratings/", "ratings.csv", f"seasons/{season}/")
        ),
        f"/api/clubs/cafe/seasons/{season}/table/",
    ]
    assert {Client().get(f"{path}?pool=planowanie").status_code for path in paths} == {404}
    clubs_services.change_club(club=night.club, published=True)
    for path in paths:
        reply = Client().get(f"{path}?pool=planowanie")
        body = b"".join(reply).decode()
        assert (reply.status_code, [each for each in ("private@", tournament.key, table.key) if each in body]) == (
            200,
            [],
        )
    for root in ("/c", "/api/clubs"):
        assert all(
            Client().get(f"{root}/cafe/{each}").status_code in (401, 403) for each in ("members.csv", "archive.zip")
        )
    assert table.key in night.pages.get(f"/players/{player}/").text


def test_a_longer_career_takes_no_more_queries(night):
    counts = []
    for games in (1, 3):
        for _ in range(games):
            published(night, numbered(4))
        recompute_ratings(night.club.pk, "planowanie")
        player = night.club.members.first().pk
        with CaptureQueriesContext(connection) as queries:
            for part in ("", "games/", "tournaments/", "head-to-head/"):
                assert night.pages.get(f"/players/{player}/{part}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
