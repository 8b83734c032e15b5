"""Finding a roster's header, even one whose headings give no column a role."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Final

from engine.translation import gettext as _
from tournaments.exchange.parsers.faults import Choice, Question
from tournaments.exchange.parsers.grids import Grid, Row
from tournaments.exchange.parsers.headings import (
    FILLERS,
    Header,
    columns_in,
    find_header,
    is_about,
    rows_below,
    words_in,
)
from tournaments.exchange.parsers.roster import ROLES, is_nothing
from tournaments.exchange.parsers.roster_people import NAMING, numbered_people

# Words that head a column of names in many languages, or that a program gives to a column with no heading.
_HEADS_NAMES: Final = frozenset(
    words_in(
        "vorname nachname familienname spieler spielerin teilnehmer mitglied mitglieder nom prénom joueur joueuse "
        "nombre apellido apellidos jugador participante nome cognome giocatore sobrenome jogador naam voornaam "
        "achternaam speler deelnemer namn förnamn efternamn navn fornavn etternavn etunimi sukunimi jméno příjmení "
        "priezvisko hráč játékos nume prenume prezime soyad soyadı isim oyuncu имя фамилия фио игрок участник прізвище "
        "гравець όνομα επώνυμο نام اسم 姓名 名前 氏名 이름 kto column kolumna spalte colonne columna عمود"
    )
)
# These count only beside one of those, since some are also names.
_BESIDE: Final = FILLERS.union(words_in("name und et de du complet famille y e completo ad adı خانوادگی"))
_IN_A_TITLE: Final = frozenset(
    words_in(
        "players members participants entrants attendees names roster tournament signups lista gracze graczy "
        "zawodnicy zawodników uczestnicy uczestników członkowie członków turniej turnieju zapisy "
        "قائمة اللاعبين اللاعبون المشاركين المشاركون الأعضاء أسماء بطولة teilnehmerliste mitgliederliste liste список"
    )
)


def known_header(grid: Grid) -> Header | None:
    """Return the header, if any of its headings gives a role or several are like "Player 1"."""
    header = find_header(grid, ROLES)
    numbered = next((row for row in grid.rows[:4] if numbered_people(row.cells)[1:]), None)
    if numbered and not (header and (header.row.line < numbered.line or len(header.columns) > 1)):
        return Header(numbered, columns_in(numbered.cells, ROLES))
    return None if header and _is_a_value(header, grid) else header


def _is_a_value(header: Header, grid: Grid) -> bool:
    """Return whether a row's one known word only describes its person, as "Member" does in a column of statuses."""
    row = header.row
    if len(header.columns) > 1 or not _is_wide(row):
        return False
    (column,) = header.columns.values()
    others = [each for each in grid.rows[:200] if each.cells != row.cells and _is_wide(each)]
    repeats = sum(each.cell(column) == row.cell(column) for each in others)
    mailed = any("@" in cell and "@" in each.cell(at) for at, cell in row.filled() for each in others)
    return mailed or 2 * repeats >= len(others) > 0


def names_someone(header: Header, roles: Sequence[str]) -> bool:
    """Return whether a header is a person's row after all: it has a full name where the names are said to be."""
    unused = not any(roles[column] for column in header.columns.values() if column < len(roles))
    names = [each for each in _names(header.row, roles) if _is_full_name(each) and not _heads_names(each)]
    return len(header.columns) == 1 and unused and bool(names)


def is_figure(cell: str) -> bool:
    """Return whether a cell is a number, date, phone number or email, which headings seldom are."""
    return "@" in cell or bool(re.fullmatch(r"[^\w]*\d[\d\W]*", cell[:40]))


def usual_headings(row: Row) -> float:
    """Return the share of a row's cells that are common headings with no role, such as "Phone"."""
    cells = [cell for cell in row.cells if cell]
    # A list of one column is not headed "Town".
    known = sum(
        is_about(cell, "nickname") or _heads_names(cell) or (bool(cells[1:]) and is_about(cell, "detail"))
        for cell in cells
    )
    return 0 if any(map(is_figure, cells)) else known / len(cells)


def unknown_header(grid: Grid, roles: Sequence[str] | None) -> tuple[Header | None, Question | None]:
    """Look for the header of a table in which no heading gives a role.

    Return the header or None, and the question to ask the user if that is only a guess. `roles` are those given.
    """
    rows = rows_below(grid, None)[:200]
    if not rows[1:]:
        return None, None
    wide = [row for row in rows if _is_wide(row)]
    # Above a table's first full row there may be a title.
    top = wide[0] if 2 * len(wide) > len(rows) else rows[0]
    below = [row for row in rows if row.line > top.line]
    if usual_headings(top) > 0.5 or _cannot_be_a_person(top, roles or ()):
        return Header(top, {}), None
    unlike = _unlike(top, below)
    if not _is_wide(top) or _is_like_the_rest(top, below, unlike, roles):
        title = _title(grid, rows)
        return title and Header(title, {}), None
    # Whoever says which column is which has left out the town or the rating, whose heading then gives the row away.
    unused = [cell for cell, role in zip(top.cells, roles or (), strict=False) if not role]
    headed = (unlike and (roles or usual_headings(top))) or any(is_about(cell, "detail") for cell in unused)
    # "Ala Kos, unpaid" stands above numbers too.
    named = len(unlike) == 1 and any(map(_is_full_name, _names(top, roles or ())))
    doubt = named or (any(map(is_figure, top.cells)) and not any(roles and roles[each] == "email" for each in unlike))
    if headed and not doubt:
        return Header(top, {}), None
    cause = _("It is not clear whether line {line}, “{text}”, is a header or a person.").format(
        line=top.line, text=", ".join(filter(None, top.cells))[:60]
    )
    choices = [Choice("true", _("It is a header")), Choice("false", _("It is a person"))]
    return Header(top, {}) if unlike else None, Question(cause, choices, code="ambiguous_header", option="header")


def _cannot_be_a_person(row: Row, roles: Sequence[str]) -> bool:
    """Return whether a row has no name in the columns that are said to hold names, but only labels."""
    names = _names(row, roles)
    series = len(names) > 1 and len({re.sub(r"\d", "", each) for each in names}) == 1 < len(set(names))
    lettered = len(row.cells) > 1 and ascii_uppercase.startswith("".join(row.cells))
    labels = [_heads_names(each) or (each[-1] in ":?؟" and not each.istitle()) for each in names]
    return not any("@" in cell for cell in row.cells) and bool(names) and (series or lettered or all(labels))


def _unlike(top: Row, below: Sequence[Row]) -> list[int]:
    """Return the columns in which the top row has a word, and most rows have a figure."""
    columns = {
        column: [each for row in below if not is_nothing(each := row.cell(column))]
        for column, cell in top.filled()
        if not (is_nothing(cell) or is_figure(cell))
    }
    return [column for column, cells in columns.items() if 2 * sum(map(is_figure, cells)) >= len(cells) > 0]


def _is_like_the_rest(top: Row, below: Sequence[Row], unlike: Sequence[int], roles: Sequence[str] | None) -> bool:
    """Return whether the top row is surely a person's: it has figures as the others do, or shares a town with one."""
    if any(map(is_figure, top.cells)):
        # A column may be headed by a year.
        return not (unlike and roles) or any("@" in cell for cell in top.cells)
    if any(row.cell(column) == cell for column, cell in top.filled() for row in below if row.cells != top.cells):
        return True
    return not (unlike or roles) and any(is_figure(cell) for row in below for cell in row.cells)


def _title(grid: Grid, rows: Sequence[Row]) -> Row | None:
    """Return the last line of the title above a list, such as "Players for Friday", or all that is above "1. Ala"."""
    lines = grid.text[:5000].splitlines()
    numbers = [re.match(r"\s*(\d+)[.)]", "".join(lines[row.line - 1 : row.line])) for row in rows[:5]]
    first = next((at for at, number in enumerate(numbers) if number), 0)
    if first and [number and number[1] for number in numbers[first : first + 2]] == ["1", "2"]:
        return rows[first - 1]
    if _is_wide(rows[0]):
        return None
    __, text = next(rows[0].filled())
    titled = _heads_names(text) or not _IN_A_TITLE.isdisjoint(words_in(text[:200]))
    return rows[0] if titled and "@" not in text else None


def _heads_names(cell: str) -> bool:
    words = set(words_in(re.sub(r"\d", " ", cell[:80])))
    return bool(words - _BESIDE) and words - _BESIDE <= _HEADS_NAMES


def _names(row: Row, roles: Sequence[str]) -> list[str]:
    return [cell for cell, role in zip(row.cells, roles, strict=False) if cell and role in NAMING]


def _is_full_name(cell: str) -> bool:
    return " " in cell and cell.istitle()


def _is_wide(row: Row) -> bool:
    return sum(map(bool, row.cells)) > 1
