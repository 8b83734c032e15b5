import unicodedata

import pytest

from tests.spreadsheets import ods, people_in, text, upload, xlsx, zipped
from tournaments.common import limits
from tournaments.common.errors import Refused

POLISH = [("Łucja Żak", "l@example.org"), ("Paweł Śliwiński", ""), ("Józef Dąb", "j@example.org")]
ARABIC = [("ليلى حداد", "l@example.org"), ("عمر الخطيب", "")]
APART = [(number, *reversed(name.split()), email) for number, (name, email) in enumerate(POLISH, 1)]
HEADER = ("name", "email")


def people(data):
    return [(each.name, each.email) for each in people_in(data)]


@pytest.mark.parametrize(
    "data",
    [
        text([HEADER, *POLISH]),
        text([HEADER, *POLISH], ";", "cp1250"),
        text([HEADER, *POLISH], "\t", "utf-16"),
        text([HEADER, *POLISH], "|", "utf-8-sig"),
        text(POLISH),
        text([("E-MAIL", "Gracz"), *((email, f"  {unicodedata.normalize('NFD', name)} ") for name, email in POLISH)]),
        text([("Lista, jesień",), (), ("Lp.", "Nazwisko", "Imię", "Adres e-mail"), *APART, ("", "", "", "")], ";"),
        b"```\n" + text([HEADER, *POLISH]) + b"```",
        xlsx([("Members",), (), HEADER, *POLISH]),
        ods([HEADER, *POLISH]),
        "1. Łucja Żak <l@example.org>\n2. Paweł Śliwiński\n\n3. Józef Dąb j@example.org".encode(),
    ],
    ids="clean cp1250 utf-16 marked headless decomposed titled fenced xlsx ods pasted".split(),
)
def test_however_it_was_saved_it_is_the_same_roster(data):
    assert people(data) == POLISH


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ("Name\nNowak, Jan\nNowak, Ala", ["Nowak, Jan", "Nowak, Ala"]),
        ("Member #,Name\n101,Jan Nowak\nRazem: 1,", ["Jan Nowak"]),
        ("Name (first),Name (last)\nJan,Nowak", ["Jan Nowak"]),
        ("1,Jan Nowak\n2,Ala Kos", ["Jan Nowak", "Ala Kos"]),
        ("Lista członków\nJan Bąk", ["Jan Bąk"]),
    ],
)
def test_the_names_are_found(data, names):
    assert [name for name, _ in people(data.encode("cp1250"))] == names


def test_arabic_excel():
    assert people(text([("الاسم", "البريد الإلكتروني"), *ARABIC], ";", "cp1256")) == ARABIC


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b'Name\n"Ala\nOmar', "never closed"),
        (lambda: b"Name,Email\nNowak, Jan,j@example.org", "more cells than the header"),
        (
            lambda: b"name,email\nAla,nope\n,x@example.org",
            "Line 2: “nope” is not an email address.\nLine 3: there is no name",
        ),
        (lambda: b"a;b\nAla;Amman\nSam;Irbid", "which column"),
        (lambda: xlsx([HEADER])[:-300], "damaged"),
        (lambda: xlsx([HEADER], {"XFD1048576": "far away"}), "unpacks to far more"),
        (lambda: zipped({"sheet": bytes(limits.UNPACKED_BYTES + 1)}), "unpacks to far more"),
        (lambda: b"A\n" * (limits.SHEET_ROWS + 2), "more than 200,000 rows"),
        (lambda: bytes(limits.SHEET_BYTES + 1), "over 20 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(Refused, match=cause):
        people(make())


def test_importing_twice_adds_nobody_and_a_dry_run_stores_nothing(night):
    assert upload(night, "clubs/cafe/roster/?dry_run=true", "Sean O'Neil").json()["people"][0]["new"]
    assert upload(night, "clubs/cafe/roster/?dryrun=true", "Sean O'Neil").status_code == 400
    assert not night.club.members.exists()
    upload(night, "clubs/cafe/roster/", "Sean O'Neil\nAla")
    again = upload(night, "clubs/cafe/roster/", "name,email\nSEAN  o’neil,s@example.org\nala,").json()
    assert [each["new"] for each in again["people"]] == [False, False]
    assert list(night.club.members.values_list("name", "email")) == [("Ala", ""), ("Sean O'Neil", "s@example.org")]


def test_namesakes_are_told_apart_by_email_and_a_bare_name_is_never_guessed(night):
    for roster in ("Jan,a@example.org\nJan,b@example.org", "jan,B@example.org\nJan,a@example.org"):
        upload(night, "clubs/cafe/roster/", f"name,email\n{roster}")
        assert dict(night.club.members.values_list("name", "email")) == {
            "Jan (1)": "a@example.org",
            "Jan (2)": "b@example.org",
        }
    assert "Write “Jan (1)” or “Jan (2)”" in upload(night, "clubs/cafe/roster/", "Jan").json()["rows"][0]


def test_columns_can_be_named(night):
    upload(night, "clubs/cafe/roster/?columns=,last,first&header=false", "Amman;Bell;Sam\nIrbid;Farah;Ala")
    assert [each.name for each in night.club.members] == ["Ala Farah", "Sam Bell"]


@pytest.mark.parametrize(
    "roster",
    ["name,team,seed\nAla,x,2\nRuth,y,1\nOmar,X,\nSam,y,", "name,partner,seed\nAla,Omar,2\nOmar,Ala,\nRuth,Sam,1"],
)
def test_a_roster_pairs_and_seeds_a_tournament(night, roster):
    tournament = night.tournament("trix", ["Ruth / Sam"], partners=True)
    assert upload(night, f"tournaments/{tournament.key}/roster/", roster).status_code == 200
    assert {each.name: each.seed for each in tournament.entrants.all()} == {"Ruth / Sam": 1, "Ala / Omar": 2}


def test_a_header_pasted_with_the_entrants_is_nobody(night):
    tournament = night.tournament(names=["Name\tEmail", "Ala\ta@example.org", "Player 2"])
    assert [each.name for each in tournament.entrants.all()] == ["Ala", "Player 2"]
