"""Which column is which, from headings in English, Polish or Arabic."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.common.names import plain_letters
from tournaments.exchange.parsers.grids import Grid, Row

_WORDS: Final = {
    "name": "name, names, player, players, member, members, participant, participants, person, entrant, who, "
    "name surname, first last name, imię nazwisko, nazwisko imię, gracz, gracze, zawodnik, zawodnicy, uczestnik, "
    "graczy, uczestników, członków, "
    "uczestnicy, osoba, nazwa, członek, członkowie, الاسم, الأسماء, اللاعب, اللاعبون, اللاعبين, المشارك, العضو",
    "first": "first name, name first, firstname, first, given name, forename, imię, imiona, الاسم الأول, الاسم الشخصي",
    "last": "last name, name last, lastname, last, surname, family name, nazwisko, "
    "اسم العائلة, العائلة, الكنية, اللقب, الاسم الأخير, الشهرة",
    "partner": "partner, partner name, partnerka, teammate, teammate name, imię nazwisko partnera, الشريك, اسم الشريك",
    "team": "team, team name, pair, side, drużyna, nazwa drużyny, para, zespół, الفريق, اسم الفريق",
    "seed": "seed, seeding, rozstawienie, التصنيف",
    "date": "date, day, played, played on, game date, date played, when, data, data gry, dzień, "
    "التاريخ, اليوم, تاريخ اللعبة",
    "game": "game, game id, game label, match, match id, gra, gry, partia, partii, mecz, rozgrywka, "
    "اللعبة, المباراة, الجولة",
    "order": "order, finishing order, finish order, kolejność",
    "score": "score, scores, points, pts, total, result, final score, total score, total points, wynik, wynik końcowy, "
    "punkty, pkt, suma, النتيجة, النقاط, المجموع, final points, final result, final total, net score, "
    "adjusted score, game score, match score, wynik gry, wynik partii, suma punktów, punkty końcowe, "
    "النتيجة النهائية, مجموع النقاط",
}
# Words that a heading may have beside those above.
_FILLER: Final = (
    "list your full and of the s what is please no nr number required "
    "lista قائمة i twoje pełne numer و الكامل الثلاثي رقم"
)
_WHOSE: Final = "player players participant member gracza zawodnika uczestnika اللاعب المشارك العضو"
_EMAIL: Final = re.compile("mail|poczta|بريد|ايميل")
NO_EMAIL: Final = re.compile(r"\b(?:no|brak|bez) (?:e-?)?maila?", re.IGNORECASE)
_NOBODY: Final = (
    "total, totals, subtotal, grand total, count, average, razem, łącznie, ogółem, المجموع, الإجمالي, العدد"
)
_TOTAL_OR_NAME: Final = ("sum", "suma")
# Words that say what a column is about, whatever else its heading has.
_TOPICS: Final = {
    "round": "round rnd runda rundy tura الجولة الدور",
    "table": "table tbl stół stołu stolik stolika الطاولة",
    "section": "session heat leg board room group sesja grupa الجلسة",
    "deal": "deal hand bid bids tricks contract kingdom trump trumps cards rozdanie deklaracja lewy kontrakt "
    "królestwo atu atut karty الفتة التوزيعة الطلب الأكلات المملكة الطرنيب",
    "several games": "game games played wins won average avg week gra gry gier wygrane średnia tydzień اللعبة الألعاب",
    "place": "place placing position pos rank ranking finish miejsce lokata pozycja المركز الترتيب المرتبة",
    "own name": "name imię nazwisko الاسم",
    "player": "player member partner gracz gracza zawodnik zawodnika اللاعب",
    "seat": "seat chair krzesło المقعد",
    "adjusted": "final net adjusted corrected końcowy netto النهائي",
    "points": "points point pts punkty punktów pkt النقاط",
    # What a list of people may have besides the roles above.
    "nickname": "nickname nicknames handle alias username login attendee attendees guest guests roster "
    "pseudonim ksywa ksywka goście المستعار spieler teilnehmer joueur joueurs jugador jugadores nombre oyuncu",
    "detail": "id lp town city country address club phone mobile tel telephone contact rating elo level age gender "
    "paid fee notes note comment comments timestamp joined status miasto miejscowość adres klub telefon kontakt "
    "nick ranking wiek uwagi opłata wpisowe المدينة البلد النادي الهاتف الجوال ملاحظات",
}
_NUMBERED: Final = re.compile(
    r"(?:player|name|first name|last name|surname|partner|member|gracz|zawodnik|imie|nazwisko|لاعب|اسم)"
    r" ?(?:[2-9٢-٩]|b|two|ثاني)(?: name)?|(?:second|2nd|other) player|drugi gracz"
)


class Header(NamedTuple):
    """A sheet's header row, and the column that it gives to each role."""

    row: Row
    # By role, its column.
    columns: dict[str, int]


def words_in(text: str) -> list[str]:
    """Return a heading's words in plain letters, without anything in brackets."""
    spaced = re.sub(r"\(.*?\)|\[.*?\]", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    return [word.removeprefix("ال") for word in re.findall(r"[^\W_]+", plain_letters(spaced))]


FILLERS, _OWNERS = set(words_in(_FILLER)), set(words_in(_WHOSE))
_ROLES: Final = {" ".join(words_in(each)): role for role, known in _WORDS.items() for each in known.split(",")}
_TOTALS: Final = {" ".join(words_in(each)) for each in _NOBODY.split(",")}
_COUNTED: Final = set(words_in("players members people entrants participants graczy osób uczestników لاعبين"))
_TOPIC_WORDS: Final = {topic: set(words_in(known)) for topic, known in _TOPICS.items()}


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str | None:
    """Return the role that a heading gives its column, such as "name" or "score", or None."""
    if len(heading) > 80 or "@" in heading or NO_EMAIL.search(heading):
        return None
    heading = re.sub(r"\((first|last)\)", r" \1", heading.replace("#", " no "), flags=re.IGNORECASE)
    words = [word for word in words_in(heading) if word not in FILLERS]
    if any(_EMAIL.fullmatch(word.removeprefix("e")) or word in ("mailowy", "emailaddress") for word in words):
        return None if any("partner" in word or "شريك" in word for word in words) else "email"
    role = _ROLES.get(" ".join(words)) or _ROLES.get(" ".join(word for word in words if word not in _OWNERS))
    # "Player no." holds a number, and not the player.
    return None if role == "name" and {"no", "nr", "number", "numer", "رقم"}.intersection(words_in(heading)) else role


@lru_cache(maxsize=4096)
def mentions(heading: str, topic: str) -> bool:
    """Return whether a heading has a word for this topic, which is a key of `_TOPICS`."""
    return not _TOPIC_WORDS[topic].isdisjoint(words_in(re.sub(r"\d", " ", heading[:80])))


@lru_cache(maxsize=4096)
def is_about(heading: str, topic: str) -> bool:
    """Return whether a heading names this topic and nothing else.

    "Table points" is not about the table, nor "Tom Town" about a town.
    """
    others = set(words_in(re.sub(r"\d", " ", heading[:80]))) - _TOPIC_WORDS[topic]
    return mentions(heading, topic) and others <= FILLERS | {"id", "game", "name"}


def is_another_player(heading: str) -> bool:
    """Return whether a heading names a further player, as "Player 2" does."""
    return bool(_NUMBERED.fullmatch(" ".join(words_in(re.sub("[()]", " ", heading[:80])))))


def columns_in(cells: Sequence[str], roles: Collection[str]) -> dict[str, int]:
    """Return the column of each of these roles that a row of headings names.

    Of several columns for one role, the most plainly headed wins, and then the first.
    """
    ranked = sorted(enumerate(cells[:100]), key=lambda each: (_plainness(each[1]), -each[0]))
    return {role: column for column, cell in ranked if (role := role_of(cell)) and role in roles}


def rival_columns(cells: Sequence[str], role: str) -> list[int]:
    """Return the columns that have the best claim to a role. There are several if they are as plainly headed."""
    claims = {column: _plainness(cell) for column, cell in enumerate(cells) if role_of(cell) == role}
    best = max(claims.values(), default=None)
    return [column for column, plainness in claims.items() if plainness == best]


def _plainness(heading: str) -> tuple[bool, int]:
    return heading.casefold() in ("date", "game", "player", "score", "name", "email"), -len(heading.split())


def is_total(text: str) -> bool:
    """Return whether a cell labels a total, like "Total", "Razem: 12", "Total players: 12" or "12 players"."""
    words = words_in(text[:40])
    if not words or "@" in text:
        return False
    if len(words) == 2 and words[0].isdecimal() and words[1] in _COUNTED:
        return True
    known = " ".join(words) in _TOTALS or words[0] in (*_TOTALS, *_TOTAL_OR_NAME)
    return known and (not words[1:] or " ".join(words) in _TOTALS or any(word.isdecimal() for word in words))


def could_be_a_name(total: str) -> bool:
    """Return whether a word for a total is also a name. Suma is a first name, and Sum a surname."""
    return plain_letters(total) in _TOTAL_OR_NAME


def find_header(grid: Grid, roles: Collection[str]) -> Header | None:
    """Return the row near the top that has the most known headings, or None.

    Of two adjacent rows with one heading each, the first is taken for a title.
    """
    headers = [Header(row, columns_in(row.cells, roles)) for row in grid.rows[:30]]
    index = max(range(len(headers)), key=lambda index: len(headers[index].columns))
    while headers[index + 1 :] and len(headers[index + 1].columns) == len(headers[index].columns) == 1:
        index += 1
    # One known word far down a list of names is somebody's name, or a note.
    return headers[index] if len(headers[index].columns) > (index > 3) else None


def without_header(pasted: str) -> str:
    """Return pasted text with its first line blanked, if that line is a header.

    Cells copied from a spreadsheet often bring their headings along. The other lines keep their numbers.
    """
    first = pasted.lstrip().partition("\n")[0]
    return pasted.replace(first, "", 1) if columns_in(first.split("\t"), ("name", "first", "last")) else pasted


def rows_below(grid: Grid, header: Header | None) -> list[Row]:
    """Return the data rows below the header.

    Comments, ruled lines, repeats of the header and closing lines of totals are left out.
    """
    rows = [row for row in grid.rows if not _decoration(row) and not (header and _above_or_again(row, header))]
    while rows and _sums_up(rows, header):
        rows.pop()
    return rows


def _sums_up(rows: Sequence[Row], header: Header | None) -> bool:
    """Return whether the last row is a total. Where its first word is also a name, the rest of the row decides."""
    (_, word), *others = filled = [(column, cell) for column, cell in enumerate(rows[-1].cells) if cell]
    if not is_total(word) or any("@" in cell for _, cell in others):
        return False
    above = [column for row in rows[-2:-1] for column, cell in enumerate(row.cells) if cell]
    alike, figures = above == [column for column, _ in filled], [bool(re.search(r"\d", cell)) for _, cell in others]
    if not could_be_a_name(word):
        return not (alike and others) or any(figures)
    if not (others and all(figures)):
        return False
    if above and not alike:
        return True
    seed = header.columns.get("seed") if header else None
    return any(_adds_up([row.cell(column) for row in rows]) for column, _ in others if column != seed)


def _adds_up(cells: Sequence[str]) -> bool:
    """Return whether the last cell is the sum of several others. A unit may follow each, as in "20 zł"."""
    *above, last = (
        int(found[1]) if (found := re.fullmatch(r"(-?\d{1,9})(?:[.,]0+)?\D*", each)) else 0 for each in cells
    )
    return len(above) > 1 and last == sum(above) != 0


def _above_or_again(row: Row, header: Header) -> bool:
    return row.line <= header.row.line or row.cells == header.row.cells


def _decoration(row: Row) -> bool:
    first = row.cells[0]
    if first[:1].isalnum():
        return False
    return first.startswith(("# ", "```")) or not "".join(row.cells).strip("-–—_=*.:+ ")


def person_in(row: Row, columns: dict[str, int]) -> str:
    """Return the person's name in a row, from one column or two.

    Beside a surname column, the "name" column means the first name.
    """
    first = row.cell(columns.get("first", columns.get("name")))
    if "name" in columns and not ("last" in columns and "first" not in columns):
        name = row.cell(columns["name"]) or f"{first} {row.cell(columns.get('last'))}"
    else:
        name = f"{first} {row.cell(columns.get('last'))}"
    if name.startswith("#") and re.fullmatch(r"#[A-Z/0]+[!?]? ?", name):
        raise ValueError(_("the name is a spreadsheet’s error, {error}").format(error=name.strip()))
    # The apostrophe that keeps a name from being read as a formula.
    return re.sub(r"(?<![^;])'(?= ?[=+\-@])", "", name).strip()
