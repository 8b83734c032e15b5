"""Names that are nearly the same are pointed out, and joined only when the organizer says so. All are invented."""

import io
import json
import shlex

import pytest
from django.core.management import call_command

from tests.spreadsheets import upload
from tests.tournaments.exchange.importing import stored_games
from tournaments.common import history
from tournaments.maintenance import merging

RESULTS = "clubs/cafe/past-imports/?game=planowanie"
ROSTER = "clubs/cafe/roster/?dry_run=false"
FILE = "date,first,second\n2024-03-15,Lukasz,احمد\n2024-03-16,Ala.,Lukasz\n2024-03-17,Ala,Lukas\n2024-03-18,Ala,احمد"


def members(night):
    return {each.name for each in night.club.members}


@pytest.fixture(autouse=True)
def two_members(night):
    upload(night, ROSTER, "Łukasz\nأحمد")


@pytest.mark.parametrize(("path", "data"), [(RESULTS, FILE), (ROSTER, "Lukasz\nاحمد\nAla\nAla.\nLukas")])
def test_the_api_says_so_and_goes_on(night, path, data):
    near = upload(night, path, data).json()["near_names"]
    assert {each["name"]: (each["like"], each["same_as"]) for each in near} == {
        "Lukasz": (["Łukasz"], None),
        "احمد": (["أحمد"], None),
        "Ala.": (["Ala"], None),
    }
    assert members(night) == {"Łukasz", "أحمد", "Lukasz", "احمد", "Ala", "Ala.", "Lukas"}
    assert upload(night, path, data).json()["near_names"] == []


def test_an_answer_is_remembered_until_its_import_is_withdrawn(night):
    path = f"{RESULTS}&same=lukasz%20=%20Łukasz&same=Ala.=Ala"
    source = upload(night, path, FILE).json()["id"]
    assert stored_games() == ["Łukasz احمد", "Ala Łukasz", "Ala Lukas", "Ala احمد"]
    for again in (path, RESULTS):
        reply = upload(night, again, FILE).json()
        assert (reply["known"], reply["near_names"]) == (4, [])
    assert not upload(night, ROSTER, "Lukasz").json()["people"][0]["new"]
    night.api.delete(f"/api/clubs/cafe/past-imports/{source}/")
    assert {each.name for each in night.club.players.all()} == {"Łukasz", "أحمد"}
    assert len(upload(night, RESULTS, FILE).json()["near_names"]) == 3


def test_a_spelling_can_be_removed_unless_the_history_refers_to_it(night):
    upload(night, f"{ROSTER}&near=same", "Lukasz\nاحمد")
    lukasz, ahmad = (night.club.members.get(name=name) for name in ("Łukasz", "أحمد"))
    (listed,) = night.api.get(path := f"/api/players/{lukasz.pk}/spellings/").json()["results"]
    assert night.api.delete(f"/api/players/{ahmad.pk}/spellings/{listed['id']}/").status_code == 404
    assert (listed["name"], night.api.delete(f"{path}{listed['id']}/").status_code) == ("Lukasz", 204)
    button = f"/members/{ahmad.pk}/spellings/{ahmad.spellings.get().pk}/remove/"
    assert button in night.pages.get(f"/members/{ahmad.pk}/").text
    night.pages.post(button)
    assert len(upload(night, ROSTER, "Lukasz\nاحمد").json()["near_names"]) == 2

    second = night.club.members.get(name="Lukasz")
    history.record(night.tournament(), history.Action.REGISTERED, None, second)
    merging.merge(player=second, into=lukasz)
    assert night.api.delete(f"{path}{second.pk}/").status_code == 409
    assert "the history refers to it" in night.pages.get(f"/members/{lukasz.pk}/").text


@pytest.mark.parametrize("known", ["", "l@example.org"])
@pytest.mark.parametrize("rows", ["Lukasz,new@", "Lukasz,new@\nŁukasz,l@", "Łukasz,l@\nLukasz,new@"])
def test_the_same_person_may_have_another_email(night, known, rows):
    night.club.members.filter(name="Łukasz").update(email=known)
    for __ in range(2):
        upload(night, f"{ROSTER}&near=same", "name,email\n" + rows.replace("@", "@example.org"))
        assert members(night) == {"Łukasz", "أحمد"}
    assert night.club.players.filter(email="new@example.org").count() == 1


def test_a_wrong_answer_stores_nothing(night):
    assert "“Lukas=Łukasz” is not" in upload(night, f"{RESULTS}&same=Lukas=Łukasz", FILE).json()["detail"]
    both = "date,first,second\n2024-03-15,Lukasz,Łukasz"
    assert "two names for one member" in upload(night, f"{RESULTS}&near=same", both).json()["detail"]
    assert night.club.players.count() == 2


def test_a_roster_enters_the_member_who_is_meant(night):
    tournament = night.tournament("trix", ["Ruth / Sam"], partners=True)
    roster = "Team,Player 1,Player 1 email,Player 2,Player 2 email\nOwls,Lukasz,l@example.org,احمد,a@example.org"
    upload(night, f"tournaments/{tournament.key}/roster/?near=same", roster)
    assert [(each.name, each.team) for each in tournament.entrants.all()][1:] == [("Łukasz / أحمد", "Owls")]
    assert night.club.members.get(email="a@example.org").name == "أحمد"


def test_rows_of_a_roster_that_share_a_name_are_pointed_out(night):
    roster = "name,email\nJan,a@example.org\nAla,\nJAN,b@example.org\nala,"
    assert upload(night, ROSTER, roster).json()["notes"] == [
        "Line 4: JAN is also on line 2 with another email, and is taken for someone else.",
        "Line 5: ala is also on line 3, and is taken for the same person. If they are two, add an initial.",
    ]
    upload(night, ROSTER, "Ala <old@example.org>")
    upload(night, f"{ROSTER}&new_email=new@example.org", "Ala <new@example.org>")
    assert night.club.members.get(name__startswith="Ala").email == "new@example.org"


def test_a_command_says_so_and_names_the_answer(night, tmp_path):
    (file := tmp_path / "games.csv").write_text(FILE)
    said = io.StringIO()
    call_command("import_results", file, "--club=cafe", "--game=planowanie", "--same=Ala.=Ala", stderr=said)
    assert "Read with --layout finishing_order --columns date,name,name --encoding utf-8" in said.getvalue()
    assert "nearly “Łukasz”. If they are one, use --same 'Lukasz=Łukasz'" in said.getvalue()
    assert "Ala." not in members(night) > {"Lukasz"}


def test_a_command_prints_the_stored_names_and_options_that_can_be_pasted(night, tmp_path):
    (file := tmp_path / "games.csv").write_text("Lukasz,Ala O.\n3,9\n")
    upload(night, ROSTER, "Ala O")

    def run(*options):
        printed, said = io.StringIO(), io.StringIO()
        pool = ("--club=cafe", "--game=planowanie", "--json")
        call_command("import_results", file, *pool, *options, stdout=printed, stderr=said)
        return json.loads(printed.getvalue()), shlex.split(said.getvalue().splitlines()[0].removeprefix("Read with"))

    given = ("--date=2024-03-15", "--rank-by=lowest", "--header", "--same=Ala O.=Ala O", "--near=same")
    games, options = run(*given, "--dry-run")
    assert games == [{"date": "2024-03-15", "sides": [["Łukasz"], ["Ala O"]]}]
    assert {"--header", "Ala O.=Ala O"} < {*options}
    assert run(*options) == run(*options) == (games, options)
