"""Played, Won, Lost and Difference where every game is between two sides, and team names in the results."""

import re

import pytest
from django.utils.html import strip_tags

from tests.club import finish_tables
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.standings.head_to_head import Record, records
from tournaments.competition.standings.points import TableResult

PAIRS = ["Falcons: A1 & A2", "B1 & B2", "C1 & C2", "D1 & D2"]
RECORD = ("played", "won", "drawn", "lost", "difference")


def words_on(response):
    return " ".join(strip_tags(response.content.decode().replace("<", " <")).split())


def group(night, scores):
    """A round robin in which each partner always scores the same, by the first letter of their name."""
    stages = [StagePlan("rotation", 3), StagePlan("knockout", cut=2, seeding="previous")]
    cup = night.tournament("trix", PAIRS, partners=True, settings={"stages": stages})
    for _ in range(3):
        finish_tables(night.start(cup), lambda seat: scores[seat.name[0]])
    return cup


@pytest.mark.parametrize(
    ("third", "heading", "expected"),
    [
        (10, "Played Won Lost Difference", [3, 1, 0, 2, -80]),
        (20, "Played Won Drawn Lost Difference", [3, 1, 1, 1, -20]),
    ],
)
def test_a_group_shows_its_record_with_drawn_only_if_needed(night, third, heading, expected):
    cup = group(night, {"A": 50, "B": 20, "C": third, "D": 0})
    rows = {row["name"]: row for row in night.api.get(f"/api/tournaments/{cup.key}/standings/").json()["results"]}
    assert [rows["C1 / C2"][name] for name in RECORD] == expected
    difference = 2 * (150 - 20 - third)
    assert [rows["A1 / A2"][name] for name in ("team", *RECORD)] == ["Falcons", 3, 3, 0, 0, difference]
    page, paper = (words_on(night.pages.get(f"/t/{cup.key}/{path}")) for path in ("", "print/standings/"))
    assert heading in page
    assert heading in paper
    assert re.search(rf"Falcons A1 A2 .*?3 3 (0 ){{1,2}}\W*\+{difference}\b", paper)


def test_a_knockout_has_no_record_and_team_names_go_everywhere(night):
    cup = group(night, {"A": 50, "B": 20, "C": 10, "D": 0})
    night.start(cup)
    api = f"/api/tournaments/{cup.key}"
    assert [row["played"] for row in night.api.get(f"{api}/standings/").json()["results"]] == [None, None, 3, 3]
    assert [row["won"] for row in night.api.get(f"{api}/standings/?stage=1").json()["results"]] == [3, 2, 1, 0]
    assert [each["team"] for each in night.api.get(f"{api}/bracket/").json()["results"][0]["berths"]] == ["Falcons", ""]
    for path in ("", "bracket/", "print/standings/", "projector/?slide=1"):
        assert re.search("Falcons A1", words_on(night.pages.get(f"/t/{cup.key}/{path}"))), path
    for kind in ("standings", "results"):
        heading, *lines = night.api.get(f"{api}/{kind}.csv").getvalue().decode().splitlines()
        assert heading.endswith(",team")
        assert all(line.endswith(",Falcons") == ("A1 / A2" in line) for line in lines)


def test_tables_of_four_have_no_record(night):
    evening = night.tournament()
    assert night.api.get(f"/api/tournaments/{evening.key}/standings/").json()["results"][0]["played"] is None
    assert "Lost" not in words_on(night.pages.get(evening.get_absolute_url()))


def test_a_leaver_loses_and_keeps_no_lead():
    found = records(
        [TableResult([1, 2], [90, -90], 3, [1]), TableResult([1, 3], [0, 0], 0, [3]), TableResult([2, 3], [0, 0], 0)]
    )
    assert found == {1: Record(won=1, lost=1), 2: Record(won=1, difference=-180), 3: Record(lost=1)}
