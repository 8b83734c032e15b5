"""The standings for a newspaper say by themselves what they are, in every format and language."""

import csv
import io

import openpyxl
import pytest
from django.test import Client

from tests.club import by_number, finish_tables, numbered
from tests.tournaments.competition.cups import Cup, groups, knockout
from tests.tournaments.competition.leagues.league import SmallLeague
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.results import publishing


def lines_of(tournament, query=""):
    reply = Client().get(f"/t/{tournament.key}/standings-table.csv{query}")
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))


def rows_of(tournament, query=""):
    """By the number in the name: the cells under their headings."""
    found = {}
    for line in (each for each in lines_of(tournament, query) if each[1:]):
        if line[0] in ("Place", "Pair"):
            titles = line
        else:
            row = dict(zip(titles, line, strict=True))
            found[int(row.get("Pair", row.get("Player"))[1:3])] = row
    return found


def outcomes(tournament, query=""):
    return {number: row.get("Outcome", "") for number, row in rows_of(tournament, query).items()}


def test_rounds_have_a_title_headings_notes_and_at_last_a_winner(night):
    tournament = night.tournament(names=numbered(4), round_count=1, max_hand=1)
    assert lines_of(tournament)[4][0] == "Player"
    finish_tables(night.start(tournament), by_number)
    title, about, status, _, headings, first, *rest = lines_of(tournament)
    assert (title, about[0].split(" · ")[:2]) == (["Thursday"], ["Cafe", "Planowanie"])
    assert status[0].startswith("Standings after round 1 · ")
    assert dict(zip(headings, first, strict=True)) == {
        **{"Place": "1", "Player": "P01", "Played": "1", "Points": "1.0", "Score difference": "1.5", "Won": "1"},
        **{"Opponents’ average points": "0.33", "Total score": "-1"},
    }
    assert any(line and line[0].startswith("A game is worth up to one point") for line in rest)
    publishing.publish(tournament=tournament, by=night.account)
    assert lines_of(tournament)[2][0].startswith("Final standings · ")
    assert outcomes(tournament) == {1: "Winner", 2: "Runner-up", 3: "Third place", 4: ""}
    assert list(rows_of(tournament, "?top=2")) == [1, 2]


def test_a_cup_goes_from_its_groups_to_who_went_out_where(night):
    cup = Cup(night, 6, groups(2), knockout())
    cup.play_all(round=1)
    assert [line[0] for line in lines_of(cup.tournament) if line and line[0].startswith("Group ")] == [
        "Group A",
        "Group B",
    ]
    cup.play_all(match=None)
    rows = rows_of(cup.tournament)
    assert [rows[1][each] for each in ("Played", "Won", "Lost", "Difference")] == ["2", "2", "0", "200"]
    assert outcomes(cup.tournament, "?top=1") == dict.fromkeys((1, 2), "In a qualifying place")
    cup.play(cup.match(1, 3))
    assert outcomes(cup.tournament) == {
        **{1: "To play: Final", 2: "To play: Semi-final", 4: "To play: Semi-final", 3: "Knocked out: Semi-final"},
        **{5: "Knocked out: Group A", 6: "Knocked out: Group B"},
    }
    assert [rows_of(cup.tournament)[each]["Place"] for each in (1, 2, 3)] == ["", "", "4"]
    cup.play_all()
    rows = rows_of(cup.tournament)
    assert list(rows[1].values()) == ["1", "P01 / Q01", "Winner", "50", "P02 / Q02 (-50)"]
    assert (rows[2]["Outcome"], rows[4]["Outcome"]) == ("Runner-up", "Knocked out: Semi-final")
    assert outcomes(cup.tournament, "?stage=1&top=1") == dict.fromkeys((1, 2), "Qualified")


def test_a_knockout_that_is_published_early_has_no_winner(night):
    settings = {"stages": [StagePlan("knockout")]}
    tournament = night.tournament("trix", numbered(4, pairs=True), settings=settings, partners=True, kingdoms=1)
    finish_tables(night.start(tournament), by_number)
    publishing.publish(tournament=tournament, by=night.account)
    assert sorted(outcomes(tournament).values()) == ["Knocked out: Semi-final"] * 2 + ["Reached: Final"] * 2


def test_a_league_says_who_is_short_of_games_who_is_disqualified_and_what_waits(night):
    league = SmallLeague(night, 5, min_games=2)
    league.play(1, 2, 3, 4)
    league.play(1, 2, 3, 5)
    league.play(1, 2, 4, 5, by=1)
    league.api.patch(f"{league.path}entrants/{league.entrant(3).pk}/", {"status": "disqualified"})
    rows = rows_of(league.tournament)
    assert (rows[1]["Played"], rows[1]["Average points"]) == ("2", "1.0")
    assert (rows[4]["Outcome"], rows[3]["Outcome"]) == ("Needs 1 more game", "Disqualified")
    assert ["1 result is not confirmed yet."] in lines_of(league.tournament)


@pytest.mark.parametrize(("language", "place", "right_to_left"), [("pl", "Miejsce", False), ("ar", "المركز", True)])
def test_the_workbook_is_translated_with_real_numbers_and_no_formula(night, language, place, right_to_left):
    tournament = night.tournament(names=["=1+1", *numbered(3)], max_hand=1)
    night.play_round(tournament)
    path = f"/api/tournaments/{tournament.key}/standings-table.xlsx"
    for reply in (Client().get(f"{path}?lang={language}"), Client().get(path, headers={"Accept-Language": language})):
        sheet = openpyxl.load_workbook(io.BytesIO(reply.content)).active
        assert (reply["Content-Language"], sheet["A5"].value) == (language, place)
        assert bool(sheet.sheet_view.rightToLeft) == right_to_left
        assert {tuple(cell.data_type for cell in row[:4]) for row in sheet["6:9"]} == {("n", "s", "n", "n")}
    assert "'=1+1" in [line[1] for line in lines_of(tournament, f"?lang={language}") if line[1:]]


@pytest.mark.parametrize("root", ["/t", "/api/tournaments"])
def test_a_wrong_option_is_named(night, root):
    path = f"{root}/{night.tournament().key}/standings-table"
    for ending, status, text in (
        ("csv?lang=fr", 400, "lang: "),
        ("csv?top=0", 400, "top: "),
        ("csv?stage=2", 404, ""),
        ("pdf", 404, ""),
    ):
        reply = Client().get(f"{path}.{ending}")
        assert (reply.status_code, text in reply.text) == (status, True)
