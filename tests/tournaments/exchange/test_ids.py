"""A program can join standings, results, score sheets and seating by id, and no file gives away a key."""

import json

from rest_framework.test import APIClient

from tests.club import NAMES, correct, numbered
from tests.spreadsheets import content
from tournaments.competition.share_links.services import replace_tournament_link
from tournaments.ratings.job import update_ratings


def read(tournament, path):
    found = json.loads(content(APIClient().get(f"/api/tournaments/{tournament.key}/{path}")))
    return found["results"] if path.endswith("/") else found


def test_ids_join_the_files_and_the_api(night):
    tournament = night.tournament("trix", numbered(5, pairs=True), partners=True, kingdoms=1)
    correct(night, night.play_round(tournament)[0], "penalty", seat=1, points=7)
    document, results, sheets = (read(tournament, f"{kind}.json") for kind in ("standings", "results", "sheets"))
    entrants = {each["id"]: each for each in read(tournament, "entrants/")}
    for row in [*document["standings"], *read(tournament, "standings/")]:
        entrant = entrants[row["entrant"]]
        assert (row["name"], row["players"]) == (entrant["name"], [each["id"] for each in entrant["players"]])
        assert sum(each["score"] or 0 for each in results if each["entrant"] == row["entrant"]) == row["score"]
        assert sum(each["points"] for each in sheets if each["entrant"] == row["entrant"]) == row["score"]
    (round,), (listed,) = document["rounds"], read(tournament, "rounds/")
    assert (round["id"], round["sitting_out_ids"]) == (listed["id"], listed["sitting_out"])
    assert {each["round_id"] for each in results + sheets} == {round["id"]}
    for table, seating in zip(round["tables"], read(tournament, "rounds/1/tables/"), strict=True):
        seats = seating["seats"]
        assert (table["id"], table["entrant_ids"]) == (seating["id"], [each["entrant"] for each in seats[:2]])
        assert [each["entrant"] for each in results if each["table_id"] == table["id"]] == table["entrant_ids"]
        playing = APIClient().get(f"/api/tables/{seating['key']}/").json()
        assert (playing["id"], playing["seats"][1]["entrant"]) == (table["id"], seats[1]["entrant"])
        on_sheet = {(each["player"], each["name"]) for each in sheets if each["table_id"] == table["id"]}
        assert on_sheet == {(each["player"], each["name"]) for each in seats}


def test_files_hold_no_key_and_outlast_a_replaced_link(night):
    tournament = night.tournament(max_hand=1)
    night.play_round(tournament)
    before = [read(tournament, f"{kind}.json") for kind in ("standings", "results", "sheets")]
    replace_tournament_link(tournament=tournament)
    assert [read(tournament, f"{kind}.json") for kind in ("standings", "results", "sheets")] == before


def test_spreadsheets_keep_their_columns_and_a_clubs_json_has_ids(night):
    tournament = night.tournament(names=NAMES[:4], max_hand=1)
    night.play_round(tournament)
    update_ratings(night.club.pk, "planowanie")
    lines = content(night.pages.get(f"/t/{tournament.key}/results.csv")).decode("utf-8-sig").splitlines()
    assert lines[0] == "round,stage,table,name,place,score,points,deals,note,penalty"
    assert {line.count(",") for line in lines} == {9}
    for path in ("ratings.json?pool=planowanie", "members.json"):
        rows = json.loads(content(night.api.get(f"/api/clubs/cafe/{path}")))
        assert {(row["player"], row["name"]) for row in rows} == set(night.club.players.values_list("pk", "name"))
