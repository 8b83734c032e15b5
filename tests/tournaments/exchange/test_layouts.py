"""Each layout of results gives the same games, however it was saved. The people in these files are invented."""

import csv
from datetime import date

import pytest

from tests.spreadsheets import text, workbook, xlsx
from tournaments.common.errors import Refused
from tournaments.exchange.parsers.faults import Question, RowErrors
from tournaments.exchange.parsers.results.games import read_results
from tournaments.exchange.parsers.results.options import Options
from tournaments.exchange.parsers.results.sheets import find_layouts

IN_PAIRS = {"game": "trix", "partners": True}
DAY = date(2024, 3, 15)


def read(data, **given):
    data, faults = data.encode() if isinstance(data, str) else data, RowErrors()
    options = Options(**{"game": "planowanie", **given})
    found = read_results(find_layouts(data, options), options, date(2026, 1, 1), faults)
    faults.raise_any()
    return found


def games(data, **given):
    """Each game as its day of the month, and then its sides, best first."""
    return [
        " ".join([str(game.day.day), *("+".join(sorted(side.names)) for side in game.sides)])
        for game in read(data, **given).games
    ]


SOLO = ["15 Omar Ala Ruth", "15 Ala Żaneta", "22 Żaneta Ruth Omar"]
SOLO_LAYOUTS = {
    "columns": "date,Ala,Omar,Ruth,Żaneta\n{0},40,61,-5,\n{0},33,,,20\n{1},,7,18,90",
    "columns, Polish": "Lp.,Data,Ala,Omar,Ruth,Żaneta,Suma,Uwagi\n1,{0},40,61,-5,x,96,\n2,,33,-,-,20,53,ok\n"
    "3,{1},,7,18,90,115,",
    "columns, Arabic": "التاريخ,Ala,Omar,Ruth,Żaneta,الفائز\n{0},40,61,-5,,Omar\n{0},33,,,20,Ala\n{1},,7,18,90,Żaneta",
    "columns, halves": "date,Ala,Omar,Ruth,Żaneta\n{0},40.25,40.5,-5,\n{0},1.250,,,900.5\n{1},,7,7½,90",
    "columns, a form": "Timestamp,Ala's score,Omar's score,Ruth's score,Żaneta's score\n"
    "{0} 21:04:11,40,61,-5,\n{0} 22:30:00,33,,,20\n{1} 9:15:00 PM GMT+1,,7,18,90",
    "columns, totals": ",Ala,Omar,Ruth,Żaneta\n{0},40,61,-5,\n,33,,,20\n,73,61,-5,20\n{1},,7,18,90\n"
    "Total,73,68,13,110\nWins,1,1,0,1",
    "columns, dates between": "Ala,Omar,Ruth,Żaneta\nEvening of {0},,,\n40,61,-5,\n33,,,20\n{1},,,\n,7,18,90",
    "columns, a later form": "Timestamp,When did you play?,Score [Ala],Score [Omar],Score [Ruth],Score [Żaneta]\n"
    "2024-04-01 10:00,{0},40,61,-5,\n2024-04-01 10:01,{0},33,,,20\n2024-04-02 10:00,{1},,7,18,90",
    "columns, running": "L.p.,date,Ala,Ala total,Omar,Omar place,Ruth,Żaneta,Pula\n"
    "1,{0},40,40,61,1,-5,nie grała,5\n2,jw.,33,73,,,<NA>,2.0E+01,5\n3,{1},,73,7,3,18,90,5",
    "columns, places": "date,Ala,Omar,Ruth,Żaneta\n{0},2nd,1st,3rd,\n{0},I,,,II\n{1},,3rd,2nd,1st",
    "columns, two headers": "Date,Players,,,\n,Ala,Omar,Ruth,Żaneta\n{0},40,61,-5,\n{0},33,,,20\n{1},,7,18,90",
    "columns, each with two": "Date,Ala,,Omar,,Ruth,,Żaneta,\n,Score,Place,Score,Place,Score,Place,Score,Place\n"
    "{0},40,2,61,1,-5,3,,\n{0},33,1,,,,,20,2\n{1},,,7,3,18,2,90,1",
    "columns, standings beside": "date,Ala,Omar,Ruth,Żaneta,,Player,Total\n{0},40,61,-5,,,Żaneta,110\n"
    "{0},33,,,20,,Ala,73\n{1},,7,18,90,,Omar,68\n,,,,,,Ruth,13",
    "columns, bare summaries": "date,Ala,Omar,Ruth,Żaneta\n{0},40,61,-5,\n{0},33,,,20\n{1},,7,18,90\n"
    ",36.5,34,6.5,55\nTotal,73,68,13,110\n,1,1,0,1",
    "rows, times": "Date / Data,Time,Gracz,Liczba punktów\n{0},19:00,Ala,40\n{0},19:00,Omar,61\n{0},19:00,Ruth,-5\n"
    "{0},21:00,Żaneta,20\n{0},21:00,Ala,33\n{1},19:00,Omar,7\n{1},19:00,Ruth,18\n{1},19:00,Żaneta,90",
    "side by side": "date,player1,score1,player2,score2,player3,score3,player4,score4\n"
    "{0},Ala,40,Omar,61,Ruth,-5,,\n{0},Żaneta,20,Ala,33,,,,\n{1},Omar,7,Ruth,18,Żaneta,90,,",
    "side by side, untagged": "Data,Gracz,Wynik,Gracz,Wynik,Gracz,Wynik\n"
    "{0},Ala,40,Omar,61,Ruth,-5\n{0},Żaneta,20,Ala,33,-,0\n{1},Omar,7,Ruth,18,Żaneta,90",
    "side by side, Arabic": "التاريخ,اللاعب الأول,نقاط الأول,اللاعب الثاني,نقاط الثاني,اللاعب الثالث,نقاط الثالث\n"
    "{0},Ala,40,Omar,61,Ruth,-5\n{0},Żaneta,20,Ala,33,,\n{1},Omar,7,Ruth,18,Żaneta,90",
    "names, then scores": "Date,Player A,Player B,Player C,Winner,Score (Player C),Score (Player B),Score (Player A)\n"
    "{0},Ala,Omar,Ruth,Omar,-5,61,40\n{0},Żaneta,Ala,,Ala,,33,20\n{1},Omar,Ruth,Żaneta,Żaneta,90,18,7",
    "names and places": "date,P1,P1 place,P2,P2 place,P3,P3 place\n"
    "{0},Ala,2nd,Omar,1st,Ruth,3rd\n{0},Żaneta,2,Ala,1,,\n{1},Omar,3,Ruth,2,Żaneta,1",
    "order": "date,first,second,third\n{0},Omar,Ala,Ruth\n{0},Ala,Żaneta,\n{1},Żaneta,Ruth,Omar",
    "order, Polish": "Data,I miejsce,II miejsce,III miejsce\n{0},Omar,Ala,Ruth\n,Ala,Żaneta,\n{1},Żaneta,Ruth,Omar",
    "order, Arabic": "التاريخ,المركز الأول,المركز الثاني,المركز الثالث\n{0},Omar,Ala,Ruth\n{0},Ala,Żaneta,\n"
    "{1},Żaneta,Ruth,Omar",
    "order, worst first": "date,3rd,Runner-up,Winner\n{0},Ruth,Ala,Omar\n{0},,Żaneta,Ala\n{1},Omar,Ruth,Żaneta",
    "order, one cell": 'date,finishing order\n{0},"Omar, Ala, Ruth"\n{0},Ala > Żaneta\n'
    '{1},"1. Żaneta, 2. Ruth, 3. Omar"',
    "rows, rounds and tables": "date,round,table,player,score\n{0},1,1,Ala,40\n,,,Omar,61\n,,,Ruth,-5\n"
    ",2,1,Żaneta,20\n,,,Ala,33\n{1},1,1,Omar,7\n,,,Ruth,18\n,,,Żaneta,90",
    "rows, date once": "Data,Stół,Gracz,Miejsce\n{0},1,Ala,2\n,1,Omar,1\n,1,Ruth,3\n"
    ",2,Żaneta,2.\n,2,Ala,1.\n{1},1,Omar,III\n,1,Ruth,II\n,1,Żaneta,I",
    "rows, a date for each game": "date,name,points\n{0},Ala,40\n,Omar,61\n,Ruth,-5\n"
    "{0},Żaneta,20\n,Ala,33\n{1},Omar,7\n,Ruth,18\n,Żaneta,90",
    "rows, titles between": "Player,Score\n{0} - game 1,\nAla,40\nOmar,61\nRuth,-5\n"
    "Game 2,\nŻaneta,20\nAla,33\n{1} - game 1,\nOmar,7\nRuth,18\nŻaneta,90",
}
PAIRS = ["15 Ala+Omar Ruth+Żaneta", "22 Omar+Żaneta Ala+Ruth"]
PAIRS_LAYOUTS = {
    "teams": "date,team 1,score 1,team 2,score 2\n{0},Ala & Omar,390,Ruth & Żaneta,-390\n"
    "{1},Ala / Ruth,-5,Omar i Żaneta,5",
    "commas": 'Data,Para A,Para B,Wynik A,Wynik B\n{0},"Ala, Omar","Ruth, Żaneta",390,-390\n'
    "{1},Ala+Ruth,Omar+Żaneta,-5,5",
    "two and two": "date,player 1,player 2,score,player 3,player 4,score\n{0},Ala,Omar,390,Ruth,Żaneta,-390\n"
    "{1},Ala,Ruth,-5,Omar,Żaneta,5",
    "team players": "date,Team A player 1,Team A player 2,Team B player 1,Team B player 2,Team A score,Team B score\n"
    "{0},Ala,Omar,Ruth,Żaneta,390,-390\n{1},Ala,Ruth,Omar,Żaneta,-5,5",
    "merged": "Date,Team 1,,Score,Team 2,,Score\n{0},Ala,Omar,390,Ruth,Żaneta,-390\n{1},Ala,Ruth,-5,Omar,Żaneta,5",
    "compass": "date,North,East,South,West,E-W,N-S\n{0},Ala,Ruth,Omar,Żaneta,-390,390\n{1},Ala,Omar,Ruth,Żaneta,5,-5",
    "winners": "date,winners,losers\n{0},Ala & Omar,Ruth & Żaneta\n{1},Omar & Żaneta,Ala & Ruth",
    "four winners": "date,loser 1,loser 2,winner 1,winner 2\n{0},Ruth,Żaneta,Ala,Omar\n{1},Ala,Ruth,Omar,Żaneta",
    "columns": "date,Ala,Omar,Ruth,Żaneta\n{0},390,390,-390,-390\n{1},-5,5,-5,5",
    "a row for each pair": "date,game,player,partner,score\n{0},1,Ala,Omar,390\n{0},1,Ruth,Żaneta,-390\n"
    "{1},1,Ala,Ruth,-5\n{1},1,Omar,Żaneta,5",
    "a pair column": "date,table,pair,place\n{0},1,Ala & Omar,1\n{0},1,Ruth & Żaneta,2\n{1},1,Ala & Ruth,2\n"
    "{1},1,Omar & Żaneta,1",
    "places": "date,game,player,place\n{0},1,Ala,1\n,,Omar,1\n,,Ruth,2\n,,Żaneta,2\n{1},1,Ala,2\n,,Omar,1\n"
    ",,Żaneta,1\n,,Ruth,2",
}


def saved_again(rows):
    """The rows as other programs and people would save them."""
    yield text(rows)
    yield text(rows, ";", "utf-8-sig")
    yield text(rows, "\t", "utf-16")
    yield text([("Our club", *[""] * (len(rows[0]) - 1)), (), *rows, (), ()], ";")
    yield text([("Results, season two",), *rows])
    yield text([[f" {cell} " for cell in row] for row in rows], "|")
    if "Ala" not in ",".join(rows[0]):
        yield text([[cell.upper() for cell in rows[0]], *rows[1:]])


@pytest.mark.parametrize(
    ("template", "given", "expected"),
    [
        *((each, {}, SOLO) for each in SOLO_LAYOUTS.values()),
        *((each, IN_PAIRS, PAIRS) for each in PAIRS_LAYOUTS.values()),
    ],
    ids=[*SOLO_LAYOUTS, *(f"pairs: {each}" for each in PAIRS_LAYOUTS)],
)
def test_each_layout_gives_the_same_games_however_it_was_saved(template, given, expected):
    for days in (("2024-03-15", "2024-03-22"), ("15.03.2024", "22.03.2024"), ("15 marca 2024", "22 marca 2024")):
        rows = [*csv.reader(template.format(*days).splitlines())]
        for data in saved_again(rows):
            assert games(data, **given) == expected, data


@pytest.mark.parametrize("name", ["columns, halves", "side by side", "order, Polish", "rows, date once"])
def test_a_workbook_with_real_dates_and_numbers_gives_them_too(name):
    def typed(cell):
        return {"{0}": DAY, "{1}": date(2024, 3, 22), "40.25": 40.25}.get(cell) or (
            int(cell) if cell.isdecimal() else cell or None
        )

    assert (
        games(xlsx([("Our club",), (), *([*map(typed, row)] for row in csv.reader(SOLO_LAYOUTS[name].splitlines()))]))
        == SOLO
    )


@pytest.mark.parametrize(
    "written",
    [
        "Fri Mar 15 2024 00:00:00 GMT+0100 (Central European Standard Time)",
        "2024-03-15T23:30:00.000Z",
        "2024-03-15 20:00+03:00",
        "3/15/2024 9:40:07 PM",
        "21:40 15/03/2024",
        "piątek, 15 marca 2024 r.",
        "Friday, March 15th, 2024 at 7:30 pm",
        "الجمعة ١٥ مارس ٢٠٢٤",
        "١٥/٣/٢٠٢٤",
        "15.03.2024 (pt.)",
    ],
)
def test_a_date_may_have_a_weekday_a_time_or_a_zone(written):
    assert games(f'date,Ala,Omar\n"{written}",5,9') == ["15 Omar Ala"]


def test_the_date_may_be_in_a_title_or_a_sheets_name_or_be_asked_for():
    bare = "Ala,Omar\n5,9"
    assert games(f"Club night, 15 March 2024\n{bare}") == games(bare, date=DAY) == ["15 Omar Ala"]
    assert games(f"Date:,2024-03-15\n{bare}") == games(workbook({"15.03.2024": bare})) == ["15 Omar Ala"]
    evenings = workbook({"2024-03-15": bare, "22 marca 2024": "Sam,Ala,Omar\n1,9,5", "Members": "Name\nAla"})
    assert games(evenings) == ["15 Omar Ala", "22 Ala Omar Sam"]
    assert read(evenings).notes == ["Sheets that are not imported: “Members”."]
    for data in (bare, f"Updated 2024-05-01\n{bare}", workbook({"15.03": bare})):
        with pytest.raises(Question, match="no date"):
            read(data)


ROWS = "date,game,player,score\n2024-03-15,1,Ala,5\n2024-03-15,1,Omar,9"
OTHERS = ROWS.replace("Ala", "Ruth").replace("Omar", "Sam")
D = "2024-03-15"
# The file, its options, the question's code, and the games that each of its first answers gives.
QUESTIONS = {
    "places": (f"date,Ala,Omar,Sam\n{D},2,3,1", {}, "scores", ["15 Sam Ala Omar"], ["15 Omar Ala Sam"]),
    "a winner with the least": (f"date,Ala,Omar,Winner\n{D},20,30,Ala", {}, "scores", ["15 Ala Omar"], ["15 Omar Ala"]),
    "first with the least": (
        f"date,1st,score,2nd,score\n{D},Ala,20,Sam,30",
        {},
        "scores",
        ["15 Ala Sam"],
        ["15 Sam Ala"],
    ),
    "two scores": (
        f"date,game,player,score,final\n{D},1,Ala,9,5\n,,Sam,8,8",
        {},
        "columns",
        ["15 Ala Sam"],
        ["15 Sam Ala"],
    ),
    "two series of scores": (
        f"date,player 1,score 1,points 1,player 2,score 2,points 2\n{D},Ala,9,5,Sam,8,8",
        {},
        "columns",
        ["15 Ala Sam"],
        ["15 Sam Ala"],
    ),
    "two dates": (f"date,date,Ala,Sam\n{D},2024-03-16,9,5", {}, "columns", ["15 Ala Sam"], ["16 Ala Sam"]),
    "seats or order": (f"date,player 1,player 2\n{D},Ala,Sam", {}, "columns", ["15 Ala Sam"]),
    "numbered places": (f"date,1,2,3\n{D},Ala,Sam,Omar", {}, "columns", ["15 Ala Sam Omar"]),
    "unknown headings": (
        f"Datum,Spiel,Wer,Punkte\n{D},1,Ala,5\n{D},1,Sam,9\n{D},2,Ala,7\n{D},2,Sam,6",
        {},
        "columns",
        ["15 Sam Ala", "15 Ala Sam"],
    ),
    "unheaded scores": (f"date,Player 1,,Player 2,\n{D},Ala,5,Sam,9", {}, "columns", ["15 Sam Ala"]),
    "no headings": (f"{D},Ala,5,Sam,9", {}, "columns", ["15 Sam Ala"]),
    "a counter": (
        f"date,Partie,Ala,Sam\n{D},1,9,5\n{D},2,8,7\n{D},3,9,8",
        {},
        "columns",
        ["15 Ala Sam Partie"] * 3,
        ["15 Ala Sam"] * 3,
    ),
    "a sum": (
        f"date,Ala,Sam,Gesamt\n{D},9,5,14\n{D},8,7,15",
        {},
        "columns",
        ["15 Gesamt Ala Sam"] * 2,
        ["15 Ala Sam"] * 2,
    ),
    "a wrong sum": (
        f"date,Ala,Sam,Suma\n{D},9,5,14\n{D},8,7,16",
        {},
        "columns",
        ["15 Suma Ala Sam"] * 2,
        ["15 Ala Sam"] * 2,
    ),
    "a player called Day": (f"date,Ala,Day,Sam\n{D},9,61,5", {}, "columns", ["15 Day Ala Sam"], ["15 Ala Sam"]),
    "a title's rule": (f"Lowest score wins\ndate,Ala,Sam\n{D},9,5", {}, "scores", ["15 Sam Ala"], ["15 Ala Sam"]),
    "deals": (f"date,cards,Ala,Sam\n{D},7,12,0\n{D},6,11,10", {}, "columns", ["15 Ala Sam"] * 2),
    "running totals": (
        "date,Ala,Sam\n" + "\n".join(f"{D},{9 * n},{5 * n}" for n in range(1, 8)),
        {},
        "columns",
        ["15 Ala Sam"] * 7,
    ),
    "a season's table": ("player,played,points\nAla,9,50\nSam,8,40", {"date": DAY}, "columns", ["15 Ala Sam"]),
    "zeros": (
        f"date,Ala,Sam,Omar\n{D},50,0,-20\n{D},0,30,20",
        {},
        "zeros",
        ["15 Ala Sam Omar", "15 Sam Omar Ala"],
        ["15 Ala Omar", "15 Sam Omar"],
    ),
    "a session": (
        f"date,game,session,player,score\n{D},1,a,Ala,9\n{D},1,a,Sam,8\n{D},1,b,Ruth,7\n{D},1,b,Omar,6",
        {},
        "columns",
        ["15 Ala Sam", "15 Ruth Omar"],
        ["15 Ala Sam Ruth Omar"],
    ),
    "four names, two scores": (
        f"date,player 1,player 2,player 3,player 4,score 1,score 2\n{D},Ala,Omar,Ruth,Sam,9,-9",
        IN_PAIRS,
        "columns",
        ["15 Ala+Omar Ruth+Sam"],
        ["15 Ala+Ruth Omar+Sam"],
    ),
    "four names, four scores": (
        f"date,p1,score,p2,score,p3,score,p4,score\n{D},Ala,90,Omar,20,Ruth,-30,Sam,-80",
        IN_PAIRS,
        "partners",
        ["15 Ala+Ruth Omar+Sam"],
        ["15 Ala+Omar Ruth+Sam"],
    ),
    "day or month": ("date,Ala,Sam\n03/04/2024,9,5", {}, "dates", ["3 Ala Sam"], ["4 Ala Sam"]),
    "sheets of two games": (
        workbook({"Planowanie": ROWS, "Tarneeb": OTHERS}),
        {},
        "sheets",
        ["15 Omar Ala"],
        ["15 Sam Ruth"],
    ),
    "sheets of unknown games": (
        workbook({"Gin": f"date,Ala,Sam\n{D},9,5", "Oh well": f"date,Ala,Sam\n{D},7,8"}),
        {},
        "sheets",
        ["15 Ala Sam"],
        ["15 Sam Ala"],
        ["15 Ala Sam", "15 Sam Ala"],
    ),
    "a copied sheet": (
        workbook(dict.fromkeys(("2024", "2024 (2)"), f"date,Ala,Sam\n{D},9,5")),
        {},
        "sheets",
        ["15 Ala Sam"],
    ),
}


@pytest.mark.parametrize("case", QUESTIONS.values(), ids=QUESTIONS)
def test_what_would_change_a_result_is_asked_and_each_answer_is_followed(case):
    data, given, code, *outcomes = case
    with pytest.raises(Question) as asked:
        read(data, **given)
    assert asked.value.code == f"ambiguous_{code}"
    answers = [{asked.value.option: each.value} for each in asked.value.choices[: len(outcomes)]]
    assert [games(data, **given, **answer) for answer in answers] == outcomes


@pytest.mark.parametrize(
    ("data", "given", "cause"),
    [
        (f"date,Ala,Sam\n{D},9,5\n{D},12o,7", {}, "Line 3: Ala: the score “12o” is not a number"),
        (f"date,Ala,Sam\n{D},9,5\n{D},9,", {}, "Line 3: the game of 2024-03-15 has 1 player"),
        (f"date,Ala,Sam\n{D},9.5,1.125", {}, "could have decimals or thousands"),
        (f"date,player 1,score 1,player 2,score 2\n{D},Ala,9,Sam,5\n{D},Ala,9,,5", {}, "Line 3: there is no player"),
        (f"date,first,second\n{D},Ala,ala", {}, "twice"),
        (f"date,player 1,player 2,winner\n{D},Ala,Sam,Sam", {}, "says who won, but has no scores"),
        (f"date,team 1,score 1,team 2,score 2\n{D},Ala & Omar,9,Ruth & Sam,5", {"game": "trix"}, "as Trix in pairs"),
        (f"date,Ala,Omar,Ruth,Sam\n{D},9,9,5,5\n{D},9,8,5,5", IN_PAIRS, "Line 3: the scores of the game"),
        (f"date,player,score\n{D},Ala,9\n{D},Sam,5\n\n{D},Omar,7\n{D},Ruth,6", {}, "has a gap in it"),
        (f"date,game,player,place\n{D},1,Ala,1\n,,Sam,2\n,,Omar,1\n,,Ruth,2", {}, "two firsts and two seconds"),
        (
            f"date,game,table,player,score\n{D},1,1,Ala,9\n{D},1,1,Sam,5\n{D},1,,Omar,7\n{D},1,2,Ruth,6",
            {},
            "Line 4: there is no game label",
        ),
        (f"date,Ala,Sam\n{D},9,5\n2024-03-45,,\n,8,7", {}, "“2024-03-45” is not a date"),
        (f"{D}\nTable 1,,,Table 2,\nplayer,score,,player,score\nAla,4,,Sam,3\nOmar,6,,Ruth,2", {}, "side by side"),
        (f"{D}\nAla,Omar\n40,61\n2024-03-22\nSam,Ruth\n7,18", {}, "Line 5: the players’ names seem to change"),
        (f"date,Ala,Omar\n{D},40,61\n,33,20\n,73,80", {}, "Line 4: this is nearly the sum"),
        (
            f"date,game,player,score\n{D},1,Ala,4\n,,Sam,6\n,,Suma,10\n{D},2,Ala,4\n,,Sam,6\n,,Suma,11",
            {},
            "Line 7: “Suma”",
        ),
        (f"date,player,score\n{D},Ala,4\n{D},Sam,6\n{D},Ala,5\n{D},Sam,7", {}, "Add a column that numbers"),
        (f"date,1st,2nd\n{D},Omar (61),Ala (40)", {}, "seems to have a score in it"),
        (f"date,1st,2nd,3rd\n{D},Ala & Omar,,Ruth", {}, "Write a tie like"),
        (f"date,1st,2nd\n{D},Ala,?", {}, "is not a player"),
        (f"Player,{D},2024-03-22\nAla,40,7\nSam,3,9", {}, "a column for each game"),
        ("Year,Month,Day,Ala,Sam\n2024,3,15,4,9", {}, "Put each date in one cell"),
        ("date,Ala,Sam\n15.03,4,9", {}, "has no year"),
        (f"date,Ala,Sam\n{D},4,9\n{D},5,8\n\n,2,1", {}, "Line 5: there is no date"),
        (f"date,Ala,#REF!\n{D},4,9", {}, "Line 1: the name is a spreadsheet’s error"),
        ("date,Ala,Sam", {}, "no results below the header"),
        (workbook({"2024-03-22": f"Results {D}\nAla,Sam\n7,18"}), {}, "another date in its title"),
        (ROWS, {"columns": "date,game,name"}, "do not make a game"),
        (ROWS, {"columns": "date,game,name,score", "layout": "finishing_order"}, "another layout"),
        (ROWS, {"columns": "date,when"}, "but not when"),
        (ROWS, {"sheet": "Trix"}, "no sheet called"),
        (workbook({"A": ROWS, "B": OTHERS}), {}, "both have game 1"),
        (workbook({"A": ROWS, "B": "date,Ala,Sam\n2024-03-16,5,9"}), {}, "laid out differently"),
        (",".join(["date", *(f"A{n}x" for n in range(600))]) + f"\n{D},5,9", {}, "up to 499 columns"),
    ],
)
def test_a_file_that_cannot_be_read_rightly_is_refused_with_the_cause(data, given, cause):
    with pytest.raises(Refused, match=cause):
        read(data, **given)


@pytest.mark.parametrize(
    ("data", "given", "expected"),
    [
        (f"a,b,c,d\n5,Ala,x,{D}\n9,Sam,x,{D}", {"columns": "score,player,game,date"}, ["15 Sam Ala"]),
        (f"Wann;Wer;Wie\n{D};Ala;5,5\n{D};Sam;9", {"columns": "date,name,score"}, ["15 Sam Ala"]),
        (f"{D},Ala,5\n{D},Sam,9", {"columns": "date,name,score"}, ["15 Sam Ala"]),
        (f"wann,Total,Max\n{D},5,9", {"columns": "date,score,score"}, ["15 Max Total"]),
        (f"date,Ala,Sam\n{D},5,9", {"rank_by": "lowest"}, ["15 Ala Sam"]),
        (f"date,player 1,player 2\n{D},Ala,Sam", {"layout": "finishing_order"}, ["15 Ala Sam"]),
        ("Ala,Sam\nSam,Ala", {"columns": "name,name", "date": DAY}, ["15 Ala Sam", "15 Sam Ala"]),
        (
            f"a,b,c,d,e,f,g\n{D},Ala,Sam,5,Omar,Ruth,9",
            {**IN_PAIRS, "columns": "date,name,name,score,name,name,score"},
            ["15 Omar+Ruth Ala+Sam"],
        ),
        (f"date,Ala,فايز,فائز حداد\n{D},10,55,20", {}, ["15 فايز فائز حداد Ala"]),
        (
            f"date,Ola,Ewa,Leo,Max\n{D},145,0,0,145\n{D},0,0,90,90",
            IN_PAIRS,
            ["15 Max+Ola Ewa+Leo", "15 Leo+Max Ewa+Ola"],
        ),
        (f"date,1st,2nd\n{D},Nan,Ala", {}, ["15 Nan Ala"]),
        (f"date,Ala,Sam\n{D},10,-10\n,-10,10\n,5,-5\n,5,-5", {}, ["15 Ala Sam", "15 Sam Ala", *["15 Ala Sam"] * 2]),
        (f"date,game,player,score,table\n{D},1,Ala,5,1\n{D},1,Sam,9,2", {}, ["15 Sam Ala"]),
        (f"Timestamp,Player,Score\n{D} 21:00:01,Ala,40\n{D} 21:00:40,Sam,61", {}, ["15 Sam Ala"]),
        (f"date,game,player,place\n{D},1,Ala,1\n{D},1,Sam,2", {"rank_by": "highest"}, ["15 Sam Ala"]),
        (workbook({"Table 1": ROWS, "Table 2": OTHERS}), {}, ["15 Omar Ala", "15 Sam Ruth"]),
        (workbook({"Home": ROWS, "Away": OTHERS.replace("-15", "-16")}), {}, ["15 Omar Ala", "16 Sam Ruth"]),
        (
            workbook({"Games": ROWS, "Sums": "player,total\nAla,5\nOmar,9", "Graph": f"date,Ala,Omar\n{D},5,9"}),
            {},
            ["15 Omar Ala"],
        ),
        (f"date,game,player,opponent,score,opponent score\n{D},1,Ala,Sam,5,9\n{D},1,Sam,Ala,9,5", {}, ["15 Sam Ala"]),
        (f"date,game,first name,last name,score\n{D},1,Ala,Kos,5\n{D},1,Sam,Bell,9", {}, ["15 Sam Bell Ala Kos"]),
    ],
)
def test_the_organizers_choices_and_a_workbooks_other_sheets(data, given, expected):
    assert games(data, **given) == expected


def test_one_mistyped_score_re_pairs_nothing_and_is_pointed_out():
    rows = [
        (DAY, game, name, sign * 10 * game)
        for game in (1, 2, 3)
        for name, sign in zip("ABCD", (1, 1, -1, -1), strict=True)
    ]
    rows[5] = (*rows[5][:3], 21)
    data = text([("date", "game", "player", "score"), *rows])
    with pytest.raises(Question, match="Line 6: it is not clear who the partners are"):
        read(data, **IN_PAIRS)
    assert games(data, **IN_PAIRS, pairing="adjacent") == ["15 A+B C+D"] * 3
    assert read(data, **IN_PAIRS, pairing="adjacent").notes == [
        "Line 6: the scores add up to 1, and in most games to 0."
    ]


def test_a_row_of_zeros_is_pointed_out():
    assert read(f"date,Ala,Sam\n{D},0,0").notes == ["Line 2: every score is 0, so this counts as a tie."]


def test_a_doubt_that_the_given_columns_leave_is_still_said():
    data = f"date,game,player,score,final\n{D},1,Ala,9,5\n,,Sam,8,8"
    assert "could both be the score" in read(data, columns="date,round,name,score,").notes[0]


def test_what_looks_odd_is_said_with_its_line():
    rows = "\n".join(f"{D},{40 + n},{50 + 2 * n},Sam" for n in range(-1, 4)[::-1])
    notes = read(
        f"Trix league\ndate,Ala,Sam,Winner\n{rows}\n{D},41,52,Sam\n{D},4100,52,Sam\n2014-03-15,5,9,Sam\n"
        f"Total,1,1,\n2024-03-22,6,9,Sam"
    ).notes
    assert notes == [
        "Columns that are not used: “Winner”.",
        "The title mentions Trix, but these are imported as games of Planowanie.",
        "Line 11: this is taken for a row of totals.",
        "Line 9: “Winner” does not agree with the scores, which are what counts.",
        "Line 8: the date, players and scores are those of another game, and both are imported: see line 5.",
        "Line 9: Ala has 4100, which is far from the other scores.",
        "Line 10: 2014-03-15 is years from every other date.",
    ]
