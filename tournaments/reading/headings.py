"""Which column is which, from headings in English, Polish or Arabic."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from engine.words import say
from tournaments.names import plain_letters
from tournaments.reading.grids import Grid, Row

_WORDS: Final = {
    "name": "name, names, player, players, member, members, participant, participants, person, entrant, who, "
    "name surname, first last name, imię nazwisko, nazwisko imię, gracz, gracze, zawodnik, zawodnicy, uczestnik, "
    "graczy, uczestników, członków, "
    "uczestnicy, osoba, nazwa, członek, członkowie, الاسم, الأسماء, اللاعب, اللاعبون, اللاعبين, المشارك, العضو",
    "first": "first name, name first, firstname, first, given name, forename, imię, imiona, الاسم الأول, الاسم الشخصي",
    "last": "last name, name last, lastname, last, surname, family name, nazwisko, "
    "اسم العائلة, العائلة, الكنية, اللقب, الاسم الأخير, الشهرة",
    "partner": "partner, partner name, partnerka, teammate, imię nazwisko partnera, الشريك, اسم الشريك",
    "team": "team, team name, pair, side, drużyna, nazwa drużyny, para, zespół, الفريق, اسم الفريق",
    "seed": "seed, seeding, rozstawienie, التصنيف",
    "date": "date, day, played, played on, game date, date played, when, data, data gry, dzień, "
    "التاريخ, اليوم, تاريخ اللعبة",
    "game": "game, game id, game label, match, match id, gra, gry, partia, partii, mecz, rozgrywka, "
    "اللعبة, المباراة, الجولة",
    "score": "score, scores, points, pts, total, result, final score, total score, total points, wynik, wynik końcowy, "
    "punkty, pkt, suma, النتيجة, النقاط, المجموع",
}
# Words that a heading may have beside those above.
_FILLER: Final = (
    "list your full and of the s what is please no nr number required "
    "lista قائمة i twoje pełne numer و الكامل الثلاثي رقم"
)
_WHOSE: Final = "player players participant member gracza zawodnika uczestnika اللاعب المشارك العضو"
_EMAIL: Final = re.compile("mail|poczta|بريد|ايميل")
_NOBODY: Final = "total, totals, sum, razem, suma, łącznie, المجموع, الإجمالي"


class Header(NamedTuple):
    row: Row
    # By role, its column.
    columns: dict[str, int]


def _words(text: str) -> list[str]:
    spaced = re.sub(r"\(.*?\)|\[.*?\]", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    return [word.removeprefix("ال") for word in re.findall(r"[^\W_]+", plain_letters(spaced))]


_FILLERS, _OWNERS = set(_words(_FILLER)), set(_words(_WHOSE))
_ROLES: Final = {" ".join(_words(each)): role for role, known in _WORDS.items() for each in known.split(",")}
_TOTALS: Final = {" ".join(_words(each)) for each in _NOBODY.split(",")}


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str | None:
    if len(heading) > 80 or "@" in heading:
        return None
    heading = re.sub(r"\((first|last)\)", r" \1", heading.replace("#", " no "), flags=re.IGNORECASE)
    words = [word for word in _words(heading) if word not in _FILLERS]
    if any(_EMAIL.fullmatch(word.removeprefix("e")) or word in ("mailowy", "emailaddress") for word in words):
        return None if any("partner" in word or "شريك" in word for word in words) else "email"
    role = _ROLES.get(" ".join(words)) or _ROLES.get(" ".join(word for word in words if word not in _OWNERS))
    # "Player no." holds a number, and not the player.
    return None if role == "name" and {"no", "nr", "number", "numer", "رقم"}.intersection(_words(heading)) else role


def columns_in(cells: Sequence[str], roles: Collection[str]) -> dict[str, int]:
    """Of several for one role, the most plainly headed, and then the first."""
    ranked = sorted(enumerate(cells[:100]), key=lambda each: (_plainness(each[1]), -each[0]))
    return {role: column for column, cell in ranked if (role := role_of(cell)) and role in roles}


def rival_headings(cells: Sequence[str], role: str) -> list[str]:
    """Those that have an equal claim to it, if there are several."""
    claims = [cell for cell in cells if role_of(cell) == role]
    best = [cell for cell in claims if _plainness(cell) == max(map(_plainness, claims))]
    return best if best[1:] else []


def _plainness(heading: str) -> tuple[bool, int]:
    return heading.casefold() in ("date", "game", "player", "score", "name", "email"), -len(heading.split())


def is_total(text: str) -> bool:
    """Like "Total" or "Razem: 12"."""
    first, *rest = _words(text[:40]) or [""]
    return first in _TOTALS and (not rest or rest[0].isdecimal())


def find_header(grid: Grid, roles: Collection[str]) -> Header | None:
    """The row near the top with most headings. Of two next to each other, the first is a title."""
    headers = [Header(row, columns_in(row.cells, roles)) for row in grid.rows[:30]]
    index = max(range(len(headers)), key=lambda index: len(headers[index].columns))
    while headers[index + 1 :] and len(headers[index + 1].columns) == len(headers[index].columns) == 1:
        index += 1
    # One known word far down a list of names is somebody's name, or a note.
    return headers[index] if len(headers[index].columns) > (index > 3) else None


def without_header(pasted: str) -> str:
    """Cells copied from a spreadsheet often bring their headings along. The other lines keep their numbers."""
    first = pasted.lstrip().partition("\n")[0]
    return pasted.replace(first, "", 1) if columns_in(first.split("\t"), ("name", "first", "last")) else pasted


def rows_below(grid: Grid, header: Header | None) -> list[Row]:
    """Without comments, rules across the page, the header again, or a last line of totals."""
    rows = [row for row in grid.rows if not _decoration(row) and not (header and _above_or_again(row, header))]
    if rows and is_total(next(filter(None, rows[-1].cells))):
        rows.pop()
    return rows


def _above_or_again(row: Row, header: Header) -> bool:
    return row.line <= header.row.line or row.cells == header.row.cells


def _decoration(row: Row) -> bool:
    first = row.cells[0]
    if first[:1].isalnum():
        return False
    return first.startswith(("# ", "```")) or not "".join(row.cells).strip("-–—_=*.:+ ")


def person_in(row: Row, columns: dict[str, int]) -> str:
    """From one column or two. Beside a surname, "name" means the first name."""
    first = row.cell(columns.get("first", columns.get("name")))
    if "name" in columns and not ("last" in columns and "first" not in columns):
        name = row.cell(columns["name"]) or f"{first} {row.cell(columns.get('last'))}"
    else:
        name = f"{first} {row.cell(columns.get('last'))}"
    if name.startswith("#") and re.fullmatch(r"#[A-Z/0]+[!?]? ?", name):
        raise ValueError(say("the name is a spreadsheet’s error, {error}", error=name.strip()))
    # The apostrophe that keeps a name from being read as a formula.
    return re.sub(r"(?<![^;])'(?= ?[=+\-@])", "", name).strip()
