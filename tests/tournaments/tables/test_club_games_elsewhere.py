"""Kitchen tables where they meet locks, merging, tallies by side and the club's zip."""

import csv
import io
import zipfile

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.club import correct, enter
from tests.kitchen import ONE_CARD, Kitchen, fill, verdict
from tests.spreadsheets import upload
from tests.tournaments.tables.test_scoring_by_side import COMPLEX, TAKEN
from tournaments.competition.paper.services import enter_result
from tournaments.maintenance import merging
from tournaments.models import Correction


def test_a_result_locks_the_club_before_the_game(night):
    table = Kitchen(night).finished()
    with CaptureQueriesContext(connection) as queries:
        enter_result(table=table, visitor=night.visitor, totals=[-1, 11, -1, -1])
    read = [each["sql"].partition(" FROM ")[2].split(" ")[0] for each in queries]
    assert Correction.objects.count() == 1
    assert next(filter(None, read)) == '"tournaments_club"'


def test_a_correction_by_side_gives_a_guest_and_their_partner_the_pairs_totals(night):
    kitchen = Kitchen(night)
    rules = {"partners": True, "complex": True, "kingdoms": 1}
    table = kitchen.table(game="trix", rules=rules, players=["Visitor", *kitchen.ids[:3]], rated=False)
    enter(kitchen.phones[0].api, table, 1, COMPLEX)
    tally = COMPLEX | {"sides": {"taken": TAKEN | {"king": [0, 1]}}}
    assert correct(night, table, "tally", deal=1, tally=tally).status_code == 201
    changes = sorted(change[1:] for change in Correction.objects.get().changes)
    assert changes == [[-260, -335]] * 2 + [[-240, -165]] * 2


def test_the_zip_says_when_each_club_game_was_played_and_how_it_was_corrected(night):
    kitchen = Kitchen(night)
    body = {**ONE_CARD, "date": "2020-03-06", "players": kitchen.ids[:2], "totals": [11, -1]}
    assert night.api.post("/api/clubs/cafe/results/", body).status_code == 201
    correct(night, night.club.tables.get(), "penalty", seat=0, points=5)
    kitchen.finished()
    archive = zipfile.ZipFile(io.BytesIO(night.api.get("/api/clubs/cafe/archive.zip").getvalue()))

    def columns(name, *wanted):
        rows = csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig")))
        return [tuple(row[each] for each in wanted) for row in rows]

    assert columns("club-games.csv", "date", "name", "score") == [
        ("2020-03-06", "Ala", "6"),
        ("2020-03-06", "Błażej", "-1"),
    ]
    assert columns("corrections.csv", "reason") == [("A slip",)]
    # Imported as past results, they would be rated twice.
    again = upload(night, "clubs/cafe/past-imports/?game=planowanie", archive.read("club-games.csv")).json()
    assert (again["added"], again["known"]) == (0, 1)


def test_an_unrated_game_of_members_has_its_scorepad(night):
    kitchen = Kitchen(night)
    assert "Not rated" in kitchen.phones[0].pages.get(kitchen.table(rated=False).get_absolute_url(), follow=True).text


def test_a_sheet_that_was_never_finished_does_not_hold_up_a_merge(night):
    kitchen = Kitchen(night, 5)
    table = kitchen.table()
    merging.merge(player=kitchen.members[3], into=kitchen.members[4])
    fill(kitchen.phones[0].api, table)
    assert verdict(kitchen.phones[4].api, table).status_code == 200
    assert sorted(kitchen.ratings()) == sorted(kitchen.members[each].name for each in (0, 1, 2, 4))
