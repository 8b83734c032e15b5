import unicodedata

import pytest

from tests.spreadsheets import ods, text, upload, xlsx, zipped
from tests.tournaments.exchange.importing import people_in
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.exchange.parsers.faults import Question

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


def read(lines, pairs=None, **options):
    """A bar is a new line. Each person is given as "Ala Kot a", with the start of their email, and a pair with "&"."""
    found = people_in(lines.replace("|", "\n").replace("@", "@example.org"), pairs, **options)
    sides = [[(each.name, each.email), (each.partner, each.partner_email)] for each in found]
    return "|".join(
        " & ".join(f"{name} {email.partition('@')[0]}".strip() for name, email in side if name) for side in sides
    )


TWO, MAILED, PAIR = "Ala Kot|Omar Ali", "Ala Kot a|Omar Ali o", "Ala Kot & Omar Ali"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Team,Imię 1,Nazwisko 1,Imię 2,Nazwisko 2|Reds,Ala,Kot,Omar,Ali", PAIR),
        ("Nazwisko 2;Imię 2;Nazwisko 1;Imię 1|Ali;Omar;Kot;Ala", PAIR),
        ("Imię 1,Imię 2,Nazwisko 1,Nazwisko 2|Ala,Omar,Kot,Ali", PAIR),
        ("Imię gracza 1,Nazwisko gracza 1,Imię gracza 2,Nazwisko gracza 2|Ala,Kot,Omar,Ali", PAIR),
        ("Player 1 first name,Player 1 last name,Player 2 first name,Player 2 last name|Ala,Kot,Omar,Ali", PAIR),
        ("First name (player A),Surname (player A),First name (player B),Surname (player B)|Ala,Kot,Omar,Ali", PAIR),
        (
            "First player name,First player surname,Second player name,Second player surname|Ala,Kot,Omar,Ali",
            PAIR,
        ),
        (
            "Imię,Nazwisko,Imię drugiego gracza,Nazwisko drugiego gracza|Ala,Kot,Omar,Ali",
            PAIR,
        ),
        ("اسم اللاعب الثاني,اسم اللاعب الأول|Omar Ali,Ala Kot", PAIR),
        ("1st player name,1st player surname,2nd player name,2nd player surname|Ala,Kot,Omar,Ali", PAIR),
        ("P1 first,P1 last,P2 first,P2 last|Ala,Kot,Omar,Ali", PAIR),
        ("Name 1,Surname 1,Name 2,Surname 2|Ala,Kot,Omar,Ali", PAIR),
        ("first_name_1,last_name_1,first_name_2,last_name_2|Ala,Kot,Omar,Ali", PAIR),
        ("الاسم الأول 1,اسم العائلة 1,الاسم الأول 2,اسم العائلة 2|Ala,Kot,Omar,Ali", PAIR),
        ("Imię,Nazwisko,Imię,Nazwisko|Ala,Kot,Omar,Ali", PAIR),
        ("Player 1,,Player 2,|First name,Last name,First name,Last name|Ala,Kot,Omar,Ali", PAIR),
        ("First name,Last name,Partner's first name,Partner's last name|Ala,Kot,Omar,Ali", PAIR),
        ("Imię,Nazwisko,Imię partnera,Nazwisko partnera|Ala,Kot,Omar,Ali", PAIR),
        ("Name,Surname,Partner name,Partner surname|Ala,Kot,Omar,Ali", PAIR),
        ("First name,Last name,Partner|Ala,Kot,Omar Ali", PAIR),
        ("Imię i nazwisko 1,Imię i nazwisko 2,Drużyna|Ala Kot,Omar Ali,Reds", PAIR),
        ("Team,Players,|Reds,Ala,Omar|Blues,Ruth,Sam", "Ala & Omar|Ruth & Sam"),
        ("Drużyna;Zawodnicy;;Miasto|Reds;Ala;Omar;Łódź", "Ala & Omar"),
        ("Team,Player,Player|Reds,Ala,Omar|Blues,Ruth,Sam", "Ala & Omar|Ruth & Sam"),
        ("Gracz,Gracz|Ala,Omar", "Ala & Omar"),
        ("Team,Captain,Partner|Reds,Ala,Omar", "Ala & Omar"),
        ("Team,P1,P2|Reds,Ala,Omar|Blues,Ruth,TBD", "Ala & Omar|Ruth"),
        ("Drugi gracz,Pierwszy gracz|Omar,Ala", "Ala & Omar"),
        ("Player 2,Email,Player 1,Email|Omar,o@,Ala,a@", "Ala a & Omar o"),
        ("Player 2,Player 1,Email 1,Email 2|Omar,Ala,a@,o@", "Ala a & Omar o"),
        ("Player 1,Player 2,Player 2 email|Ala,Omar,o@", "Ala & Omar o"),
        ("Player 1,Player 2,Email|Ala,Omar,a@", "Ala a & Omar"),
        ("Name,Email,Partner,Partner email|Ala,a@,Omar,o@", "Ala a & Omar o"),
        ("Imię 1,Nazwisko 1,E-mail 1,Imię 2,Nazwisko 2,E-mail 2|Ala,Kot,a@,Omar,Ali,o@", "Ala Kot a & Omar Ali o"),
    ],
)
def test_a_row_of_two_people_is_a_pair_or_two_members(lines, expected):
    assert read(lines, pairs=True) == expected
    assert read(lines).replace(" & ", "|") == expected.replace(" & ", "|")


def test_a_merged_heading_in_a_workbook_covers_a_whole_team():
    rows = [("Team", "Players"), ("Reds", "Ala", "Omar", "Zoe"), ("Blues", "Ruth", "Sam"), ("Owls", "Ewa", "Jan")]
    assert [each.name for each in people_in(xlsx(rows))] == ["Ala", "Omar", "Zoe", "Ruth", "Sam", "Ewa", "Jan"]


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        ("Name,|Ala,Kot|Omar,Ali", ["Ala & Kot|Omar & Ali", TWO, "Ala|Omar"]),
        ("Team,Players,|Reds,Ala,Kot|Reds,Omar,Ali", ["Ala & Kot|Omar & Ali", TWO, "Ala|Omar"]),
        ("First name,Last name,Player 2|Ala,Kot,Omar Ali", [PAIR, "Ala Kot"]),
        ("Lp;Para;|1;Ala;Kot|2;Omar;Ali", ["Ala & Kot|Omar & Ali", TWO, "Ala|Omar"]),
        ("Name,Surname 1,Surname 2|Ala,Kot,Ruiz", ["Ala Kot", "Ala"]),
        ("Imię,Imię 2,Nazwisko|Ala,Maria,Kot", ["Ala Kot & Maria", "Ala Kot"]),
    ],
)
def test_a_column_that_may_hold_people_is_a_question(lines, answers):
    with pytest.raises(Question, match="seems to name people") as asked:
        read(lines)
    assert [read(lines, columns=each.value) for each in asked.value.choices] == answers


@pytest.mark.parametrize(
    "lines",
    [
        "Lista graczy|1. Ala Kot|2. Omar Ali",
        "Lista graczy|1. Ala Kot|2. Omar Ali|3.|4.",
        "Players:|1) Ala Kot|2) Omar Ali",
        "Name,Town|1 Ala Kot,Łódź|2 Omar Ali,Amman",
        "الأسماء|١- Ala Kot|٢- Omar Ali",
        "Members|• Ala Kot|• Omar Ali",
        "Friday at the café|7 pm sharp||1. Ala Kot|2. Omar Ali",
        "Players for Friday|Ala Kot|Omar Ali",
        "Zapisy na turniej:|- Ala Kot|- Omar Ali",
        "Nom et prénom|Ala Kot|Omar Ali",
        '"Ala Kot"|"Omar Ali"',
        "Name,|Ala Kot,paid|Omar Ali,paid",
        "Name,|Ala Kot,|Omar Ali,comes late",
        "Name,Phone 1,Phone 2|Ala Kot,1,2|Omar Ali,3,4",
        "Name,Emergency contact name|Ala Kot,Jan|Omar Ali,Zoe",
        "Imię 1,Nazwisko 1|Ala,Kot|Omar,Ali",
        "To: Ala Kot; Omar Ali",
    ],
)
def test_a_list_has_only_its_names(lines):
    assert read(lines) == TWO


@pytest.mark.parametrize(
    "lines",
    [
        '"Ala Kot" <a@>,|"Omar Ali" <o@>',
        "'Ala Kot' <a@>;|'Omar Ali' <o@>",
        "To: Ala Kot <a@>, Omar Ali <o@>|Subject: Friday",
        "From: Ewa <e@>|Sent: Friday, 3 May 18:00|To: Ala Kot <a@>|Cc: Omar Ali <o@>|Subject: Trix||Hi, ask e@",
        "--- Wiadomość ---|Od: Ewa <e@>|Data: 3 maja|Temat: Piątek|Do: Ala Kot <a@>; Omar Ali <o@>||Cześć",
        "من: Ewa <e@>|\u200fإلى: Ala Kot <a@>، Omar Ali <o@>|الموضوع: الجمعة",
        "To: Ala Kot <a@>, Omar Ali <o@>|Importance: High",
        "Ala Kot <a@>, Omar Ali <o@>|Subject: Friday",
        "Ala Kot <a@<mailto:a@>>; Omar Ali <o@<mailto:o@>>",
        "Ala Kot [mailto:a@]; Omar Ali [mailto:o@]",
        "Ala Kot (a@); Omar Ali (o@)",
        "Ala Kot (a@) <a@>; 'Omar Ali' (o@) <o@>;",
        "Ala Kot <a@>, Omar|Ali <o@>",
        'Ala Kot <a@>, "Omar| Ali" <o@>',
        "Ala Kot <a@>, Omar Ali|<o@>",
        "Ala Kot <a@>, Omar Ali <|o@>",
        "To: Ala|Kot <a@>, Omar Ali <o@>",
        "To:|Ala Kot <a@>|Omar Ali <o@>",
        "> To: Ala Kot <a@>,|> Omar Ali <o@>",
        "To: =?UTF-8?Q?Ala_Kot?= <a@>, Omar Ali <o@>",
        "Ala Kot <a@>, 600 100 200|Omar Ali <o@>",
        "Players|Ala Kot <a@>|Omar Ali - o@",
    ],
)
def test_what_is_copied_from_an_email_gives_its_recipients(lines):
    assert read(lines) == MAILED


@pytest.mark.parametrize("name", ["Adi", "Ad", "Anna List", "Tom Player", "50 Cent"])
def test_a_name_that_is_like_a_heading_or_a_number_is_kept(name):
    assert read(f"{name}|Omar") == read(f"Name|{name}|Omar") == f"{name}|Omar"


def test_a_recipients_name_keeps_its_comma_and_brackets():
    for lines in (
        "Kot, Ala <a@>; Ali, Omar <o@>",
        "Kot, Ala <a@>, Ali, Omar <o@>",
        '"Kot, Ala" <a@>, "Ali,|Omar" <o@>',
    ):
        assert read(lines) == "Kot, Ala a|Ali, Omar o"
    assert read(r'Ala Kot (Łódź) <a@>, "Omar \"Ace\" Ali" <o@>') == 'Ala Kot (Łódź) a|Omar "Ace" Ali o'


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Ala Kot <a@>, o@", "no name for o@"),
        ("Ala Kot <a@>; 'o@' <o@>", "no name for o@"),
        ("Lista graczy|1. Ala Kot|Rezerwa:|1. Omar Ali", "Line 3: this looks like a heading"),
        ("a@, o@", "no name for a@"),
        ("Ala Kot <a@>, Łódź|Omar Ali <o@>, Amman", "several names"),
        ("To: undisclosed-recipients:;|Subject: Friday", "heading"),
    ],
)
def test_nobody_in_a_typed_list_is_dropped_or_made_up(lines, cause):
    with pytest.raises(Refused, match=cause):
        read(lines)


def test_pasted_entrants_lose_the_quotation_marks_of_an_email(night):
    tournament = night.tournament(names=['"Ala Kot" <a@example.org>,', '"Ace"'])
    assert [each.name for each in tournament.entrants.all()] == ["Ala Kot", '"Ace"']


@pytest.mark.parametrize(
    ("lines", "columns", "expected"),
    [
        ("Vorname,Nachname|Ala,Kot|Omar,Ali", "first,last", TWO),
        ("Фамилия;Имя;Город|Kot;Ala;Łódź|Ali;Omar;Amman", "last,first", TWO),
        ("Ad Soyad,Şehir|Ala Kot,Łódź|Omar Ali,Amman", "name", TWO),
        ("Ville,Nom complet|Łódź,Ala Kot|Amman,Omar Ali", ",name", TWO),
        ("姓名,城市|Ala Kot,Łódź|Omar Ali,Amman", "name,", TWO),
        ("A,B|Ala,Kot|Omar,Ali", "first,last", TWO),
        ("Column1,Column2|Ala,Kot|Omar,Ali", "first,last", TWO),
        ("Pelaaja 1,Pelaaja 2|Ala Kot,Omar Ali", "name,partner", PAIR),
        ("Jak się nazywasz?,Skąd jesteś?|Ala Kot,Łódź|Omar Ali,Amman", "name,", TWO),
        ("Naam,2024,2025|Ala Kot,20,20|Omar Ali,20,", "name", TWO),
        ("Foo,Bar,Baz|1,Ala Kot,x|2,Omar Ali,y", ",name,", TWO),
        ("Wer,Post|Ala Kot,a@|Omar Ali,o@", "name,email", MAILED),
        ("Cup 2024||Vardas;Paštas;Taškai|Ala Kot;a@;5|Omar Ali;o@;7", "name,email", MAILED),
        ("Wer,Rolle|Ala Kot,Member|Omar Ali,Member", "name,", None),
        ("Ala Kot,a@,member|Omar Ali,o@,guest", "name,email", MAILED),
        ("Ala Kot,member|Omar Ali,member", "name,", TWO),
        ("Ala Kot,Łódź|Omar Ali,Łódź", "name,", TWO),
        ("Ala Kot,member|Omar Ali,guest", "name,", None),
        ("王,明|李,华", "last,first", None),
        ("Ala Kot?,Łódź|Omar Ali,Amman", "name,", None),
        ("Ala Kot,5|Omar Ali,6", "name,,,", TWO),
        ("Ala,Kot,Omar,Ali,1", "first,last,first,last", TWO),
        ("Ala Kot,unpaid|Omar Ali,20", "name,", None),
        ("Wer,Notiz|Ala Kot,gut|Omar Ali,12|Ruth,ok", "name,", None),
        ("Wer,2024,Post|Ala Kot,20,a@|Omar Ali,20,o@", "name,,email", MAILED),
    ],
)
def test_given_columns_are_asked_about_only_if_the_first_row_could_be_a_person(lines, columns, expected):
    if expected:
        assert read(lines, columns=columns) == expected
    else:
        with pytest.raises(Question, match="a header or a person"):
            read(lines, columns=columns)


def test_first_and_last_names_that_do_not_pair_off_are_refused():
    with pytest.raises(Refused, match="same meaning"):
        read("Ala,Omar,Kot", columns="first,first,last", header=False)
