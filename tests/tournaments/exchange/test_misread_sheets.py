"""Files that could be misread are read rightly, or refused with the cause. The people in them are invented."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.spreadsheets import upload
from tests.tournaments.exchange.importing import people_in, stored_games
from tournaments.common.errors import Refused

FOUR = ("Ala", "Omar", "Ruth", "Sam")
SIX = (*FOUR, "Tarek", "Zofia")
SOLO, PAIRS = "game=planowanie", "game=trix&partners=true"
ENGLISH = [
    f"{first} {last}" for first in ("Mary", "Peter", "Ruth", "John", "Kate") for last in ("Smith", "Hall", "Brown")
]
# In the Western code page, and as good in the Polish one.
UNCLEAR = "Name\nHélène\nInês".encode("cp1252")


def sheet(headings, *games, names=FOUR):
    """Each game has a value, or several with commas between them, for each player."""
    rows = [
        f"2024-03-15,{number},{name},{cells}"
        for number, game in enumerate(games, 1)
        for name, cells in zip(names, game.split(), strict=True)
    ]
    return "\n".join([f"date,game,player,{headings}", *rows])


def send(night, data, query=SOLO):
    return upload(night, f"clubs/cafe/past-imports/?{query}", data)


def names(data, columns=None):
    return [name for each in people_in(data, columns=columns) for name in (each.name, each.partner) if name]


MISLEADING = {
    "sessions": (SOLO, sheet("score,Session", "9,1 8,1 7,1 6,2 5,2 4,2", names=SIX), "“Session” divides game 1"),
    "unknown heading": (SOLO, sheet("score,Where", "9,x 8,x 7,x 6,y 5,y 4,y", names=SIX), "divides"),
    "places": (SOLO, sheet("result", "3 1 4 2"), "look like places"),
    "tied places, and a slip": (SOLO, sheet("Wynik", "1 2 2 4", "1. 2. 3. 4.", "1 2 3 44"), "look like places"),
    "places of pairs": (PAIRS, sheet("score", "1 2 1 2"), "look like places"),
    "places beside scores": (SOLO, sheet("result,final score", "2,40 1,50 4,10 3,20"), "“result” and “final score”"),
    "two scores": (SOLO, sheet("score,final score", "50,20 40,40 30,30 5,5"), "could both be the score"),
    "wins beside scores": (SOLO, sheet("result,final score", "0,40 1,50 0,10 0,20"), "could both be the score"),
    "a running total first": (SOLO, sheet("total,game score", "90,5 50,9 40,7 30,6"), "“total” and “game score”"),
    "after penalties": (SOLO, sheet("score,penalty,final", "50,30,20 40,0,40 30,0,30 5,0,5"), "“score” and “final”"),
    "two winners": (SOLO, sheet("score,place", "9,1 8,2 3,3 7,1 5,2 4,3", names=SIX), "“place” divides"),
    "seats taken twice": (SOLO, sheet("score,Seat", "9,1 8,2 3,3 7,1 5,2 4,3", names=SIX), "“Seat” divides"),
    "partners by first name": (
        PAIRS,
        sheet("score,With", "9,Omar 8,Ala 5,Sam 7,Ruth", names=[f"{name} Bell" for name in FOUR]),
        "who the partners are",
    ),
    "lowest wins": (SOLO, sheet("score,place", "10,1st 20,2nd 30,3rd 40,4th"), "lowest score first"),
    "a mistyped pair": (PAIRS, sheet("score", "90 90 -90 -90", "50 55 -50 -50"), "Line 6: it is not clear who"),
    "one game, mistyped": (PAIRS, sheet("score", "50 55 -50 -50"), "who the partners are"),
    "partners anywhere": (PAIRS, sheet("score", "90 -90 90 -90", "50 -50 -50 50"), "who the partners are"),
    "a side's score once": (PAIRS, sheet("score", "90 0 -90 0"), "who the partners are"),
    "an unknown team column": (PAIRS, sheet("score,Line", "9,NS 8,NS 5,EW 7,EW"), "who the partners are"),
    "an unknown partner column": (PAIRS, sheet("score,With", "9,Omar 8,Ala 5,Sam 7,Ruth"), "who the partners are"),
    "seats out of order": (PAIRS, sheet("score,Seat", "9,N 8,S 5,E 7,W"), "who the partners are"),
    "partners who disagree": (PAIRS, sheet("score,partner", "9,Omar 8,Ruth 5,Sam 7,Ruth"), "two teams of two"),
    "pairs as solo": ("game=trix", sheet("score,partner", "9,Omar 8,Ala 5,Sam 7,Ruth"), "Trix in pairs"),
    "trix for three": ("game=trix", sheet("score", "90 -40 -50", names=FOUR[:3]), "3 players, and Trix has 4"),
    "trix for six": ("game=trix", sheet("score", "9 8 7 6 5 4", names=SIX), "6 players, and Trix has 4"),
    "a second player": (SOLO, sheet("score,Player 2", "9,Ruth 5,Sam", names=FOUR[:2]), "name more players"),
    "a wrong total": (SOLO, sheet("score", "9 5 15", names=("Ala", "Sam", "Total")), "“Total” is not a player"),
    "two kinds of game": (SOLO, sheet("score,Type", "9,Trix " * 4, "5,Planowanie " * 4), "both Trix and Planowanie"),
}


@pytest.mark.parametrize(("query", "data", "cause"), MISLEADING.values(), ids=MISLEADING)
def test_misleading_results_are_refused(night, query, data, cause):
    assert cause in send(night, data, query).json()["detail"]
    assert not (stored_games() or night.club.members.exists())


CLEAR = {
    "tables": (SOLO, sheet("score,Table", "9,1 8,1 7,1 6,2 5,2 4,2", names=SIX), ["Ala Omar Ruth", "Sam Tarek Zofia"]),
    "mixed tables": (SOLO, sheet("score,Nr stołu", "9,A 8,B 7,A 6,B"), ["Ala Ruth", "Omar Sam"]),
    "tables of two": (SOLO, sheet("score,الطاولة", "9,1 8,1 7,2 6,2"), ["Ala Omar", "Ruth Sam"]),
    "a table for each game": (SOLO, sheet("score,table", "5,1 9,1 7,1 6,1"), ["Omar Ruth Sam Ala"]),
    "table points": (SOLO, sheet("score,table points", "5,1 9,4 7,3 6,2"), ["Omar Ruth Sam Ala"]),
    "points for each place": (SOLO, sheet("score,points", "5,1 9,4 7,3 6,2"), ["Omar Ruth Sam Ala"]),
    "place points": (SOLO, sheet("score,place points", "5,1 9,4 7,3 6,2"), ["Omar Ruth Sam Ala"]),
    "a league's total": (
        SOLO,
        sheet("score,total points", "50,14 9,2 7,1 6,0", "5,14 9,6 7,3 6,1", "5,14 9,10 7,5 6,2"),
        ["Ala Omar Ruth Sam", "Omar Ruth Sam Ala", "Omar Ruth Sam Ala"],
    ),
    "players' groups in Trix": ("game=trix", sheet("score,group", "5,A 9,A 7,B 6,B"), ["Omar Ruth Sam Ala"]),
    "small points": (SOLO, sheet("points", "1 4 3 2"), ["Omar Ruth Sam Ala"]),
    "places too": (SOLO, sheet("score,result,place", "5,4,4 9,1,1 7,2,2 6,3,3"), ["Omar Ruth Sam Ala"]),
    "running totals": (
        SOLO,
        sheet("score,total", "50,50 9,9 7,7 6,6", "5,55 9,18 7,14 6,12"),
        ["Ala Omar Ruth Sam", "Omar Ruth Sam Ala"],
    ),
    "a partner column": (PAIRS, sheet("score,Partner", "9,Sam 2,ruth 5, 7,Ala"), ["Ala+Sam Omar+Ruth"]),
    "neighbours": (PAIRS, sheet("score", "-90 -90 90 90"), ["Ruth+Sam Ala+Omar"]),
    "a chance tie": (PAIRS, sheet("score", "50 50 5 -105", *["9 2 8 3"] * 2), ["Ala+Ruth Omar+Sam"] * 3),
    "Suma comes last": (
        SOLO,
        "player,score,date,game\nAla,5,2024-03-15,1\nSam,3,2024-03-15,1\nSuma,9,2024-03-15,1",
        ["Suma Ala Sam"],
    ),
    "a given date": (f"{SOLO}&date=2024-03-15", "game,player,score\n1,Ala,5\n,Sam,9", ["Sam Ala"]),
}


@pytest.mark.parametrize(("query", "data", "games"), CLEAR.values(), ids=CLEAR)
def test_clear_results_are_read(night, query, data, games):
    reply = send(night, data, query)
    assert stored_games() == games, reply.text


@pytest.mark.parametrize(
    ("data", "columns", "expected"),
    [
        ("first name,last name\nAla,Nowak\nSuma,Bell", None, ["Ala Nowak", "Suma Bell"]),
        ("Ala\nSuma", None, ["Ala", "Suma"]),
        ("name,seed\nAla,1\nSam,2\nSuma,3", None, ["Ala", "Sam", "Suma"]),
        ("name,fee\nAla,20 zł\nSam,20 zł\nSuma,40 zł", None, ["Ala", "Sam"]),
        ("name,email,fee\nAla,a@example.org,\nSuma,,1", None, ["Ala"]),
        ("Ala\nTotal players: 1", None, ["Ala"]),
        ("Name\nAla\nSam\n2 players", None, ["Ala", "Sam"]),
        ("Guests\nAla\nSam", None, ["Ala", "Sam"]),
        ("Nickname\nAla\nSam", None, ["Ala", "Sam"]),
        ("Tom Town\nAla", None, ["Tom Town", "Ala"]),
        ("first,last\nAla,Kos\nCount,Bell", None, ["Ala Kos", "Count Bell"]),
        ("Ala,no email\nSam,s@example.org", None, ["Ala", "Sam"]),
        ("Kto;Kontakt\nAla;a@example.org", None, ["Ala"]),
        ("Nick\nAla", None, ["Nick", "Ala"]),
        ("Nowak, Jan\nKos, Ala", None, ["Nowak, Jan", "Kos, Ala"]),
        ("Ala, 1500\nSam, 1400", None, ["Ala", "Sam"]),
        ("Spring cup,,\nCity,Called,Elo\nAmman,Ala,1500\nIrbid,Sam,1400", ",name,", ["Ala", "Sam"]),
        ("Amman,Ala,1500\nIrbid,Sam,1400", ",name,", ["Ala", "Sam"]),
        ("Team,Player,Player 2\nOwls,Ala,Sam", "team,name,partner", ["Ala", "Sam"]),
        ("Team,Player,Player 2\nOwls,Ala,Sam", None, ["Ala", "Sam"]),
        ("Team,Player 1,Player 2\nOwls,Ala,Sam\nBats,Omar,", None, ["Ala", "Sam", "Omar"]),
        ("Gracz 1;Gracz 2\nAla;Sam", None, ["Ala", "Sam"]),
        ("الفريق,اللاعب الأول,اللاعب الثاني\nصقور,ليلى,عمر", None, ["ليلى", "عمر"]),
        ("Cup\nPlayer A,Player B,Player C\nAla,Sam,Omar\nRuth,Tarek,-", None, ["Ala", "Sam", "Omar", "Ruth", "Tarek"]),
        ("Spieler\nAla\nSam", None, ["Ala", "Sam"]),
        ("Ort;Wer;Stärke\nAmman;Ala;1500\nIrbid;Sam;1400", ",name,", ["Ala", "Sam"]),
        ("Called,Town\nAla,Amman\nSam,Irbid", "name,", ["Ala", "Sam"]),
        ("Ala Kos <a@example.org>, Sam Bell <s@example.org>", None, ["Ala Kos", "Sam Bell"]),
        ('To: "Kos, Ala" <a@example.org>,\n Sam Bell <s@example.org>,', None, ["Kos, Ala", "Sam Bell"]),
        ("Kos, Ala <a@example.org>; 'Sam Bell' <s@example.org>; Omar", None, ["Kos, Ala", "Sam Bell", "Omar"]),
    ],
)
def test_a_roster_has_everyone_and_no_headings(data, columns, expected):
    assert names(data, columns) == expected


@pytest.mark.parametrize(
    ("data", "columns", "cause"),
    [
        ("Called,From\nAla,Amman\nSam,Irbid", None, "which column"),
        ("Alias, City\nAla, Amman\nSam, Irbid", None, "which column"),
        ("Ala|Amman\nSam|Irbid", None, "which column"),
        ("Called;From\nAla;Amman\nSam;Irbid", "name,", "a header or a person"),
        ("Called;Strength\nAla;1500\nSam;1400", None, "a header or a person"),
        ("First,Second\nAla,Kos", None, "“Second” seems to name people"),
        ("Name,Name 2\nAla,Maria", None, "“Name 2” seems to name people"),
        ("Ala,unknown\nSam,s@example.org", None, "a header or a person"),
        ("Tom,Town\nAla,Kos", "first,last", "a header or a person"),
        ("Ala - Sam\nRuth - Omar", None, "two people"),
        ("Team,Town\nOwls,Leeds", None, "which column"),
        ("Name,Name\nAla,Sam", None, "seems to name people"),
        ("Ala Kos <a@example.org>, o@example.org, Sam <s@example.org>", None, "no name for o@example.org"),
    ],
)
def test_an_unclear_roster_is_refused(data, columns, cause):
    with pytest.raises(Refused, match=cause):
        names(data, columns)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Piotr Dąbek"), ("cp1250", "Anna Woźniak"), ("cp1256", "علي حسن"), ("cp1251", "Ольга Петрова")],
)
def test_one_name_is_not_outvoted_by_english_ones(encoding, name):
    assert names("\n".join([*ENGLISH * 4, name]).encode(encoding))[-1] == name


def test_a_teammates_name_is_the_partner():
    assert people_in("Name,Teammate name\nAla,Sam")[0].partner == "Sam"


def test_the_api_asks_for_an_unclear_encoding(night):
    asked = upload(night, "clubs/cafe/roster/", UNCLEAR).json()
    assert asked["code"] == "ambiguous_encoding"
    assert asked["choices"][0] == {"value": "cp1250", "title": "“Hélčne Inęs” (Polish)"}
    for encoding, cause in (("punycode", "not an encoding"), ("utf-8", "not text in the encoding")):
        assert cause in upload(night, f"clubs/cafe/roster/?encoding={encoding}", UNCLEAR).text
    upload(night, "clubs/cafe/roster/?encoding=windows-1252", UNCLEAR)
    assert [each.name for each in night.club.members] == ["Hélène", "Inês"]
    send(night, sheet("score", "5 9", names=("Ala", "Śliwa")).encode("iso-8859-2"), f"{SOLO}&encoding=iso-8859-2")
    assert stored_games() == ["Śliwa Ala"]


def test_commands_name_the_option_that_answers(night, tmp_path):
    file, out = tmp_path / "scores.csv", io.StringIO()
    file.write_bytes("game,player,score\n1,Hélène,5\n1,Inês,9".encode("cp1252"))
    results = ("import_results", file, "--club=cafe", "--game=planowanie", "--date=2024-03-15")
    for command in (results, ("import_players", file, "--club=cafe")):
        with pytest.raises(CommandError, match="Add --encoding"):
            call_command(*command)
    call_command(*results, "--encoding=cp1252", "--json", stdout=out)
    assert json.loads(out.getvalue()) == [{"date": "2024-03-15", "sides": [["Inês"], ["Hélène"]]}]


def test_withdrawing_an_import_leaves_those_whom_a_roster_listed_later(night):
    source = send(night, sheet("score", "9 8 7 6")).json()["id"]
    upload(night, "clubs/cafe/roster/", "ala\nRuth")
    upload(night, "clubs/cafe/roster/?dry_run=true", "Sam")
    night.api.delete(f"/api/clubs/cafe/past-imports/{source}/")
    assert [each.name for each in night.club.members] == ["Ala", "Ruth"]
