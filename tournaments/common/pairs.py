"""Reading a pair as people write it: "Ali & Omar", "Ola i Jan", or with a team name, "Falcons: Ali / Omar"."""

import re
from typing import Final

from engine.translation import gettext as _
from tournaments.common.errors import Refused

_SIGN: Final = r"&amp;|[&+＆＋]"
_WORD: Final = r"(?<=\s)(?:(?i:and|with|oraz)|i|و|مع)(?=\s)"
# With no space beside it, a dash is part of a name.
_DASH: Final = r"(?<=\s)[-‐‑‒–—−ـ]{1,2}(?=\s)"
_JOINER: Final = re.compile(f"{_SIGN}|{_WORD}|{_DASH}")
_LETTER: Final = re.compile(r"[^\W\d_]")


def split_pair(text: str) -> tuple[str, str]:
    """Return the two names in a pair. Refuse a text that has more, or in which it is not clear where they part.

    A slash between spaces outranks the other joiners, so it can part any two names.

    >>> split_pair("Ali Al-Khatib - Omar"), split_pair("وليد و وسام"), split_pair("Puig i Cadafalch / Ola")
    (('Ali Al-Khatib', 'Omar'), ('وليد', 'وسام'), ('Puig i Cadafalch', 'Ola'))
    """
    if pair := as_pair(text):
        return pair
    if len(_parts(text)) > 2:
        raise Refused(_("this seems to be more than two names. Write a pair like “Ala / Omar”, with one slash."))
    if re.search(r"\sو\w", text):
        raise Refused(_("و may begin a name here. If it joins two names, put a space after it."))
    raise Refused(_("write a pair as two names, like “Ala & Omar” or “Ala / Omar”."))


def as_pair(text: str) -> tuple[str, str] | None:
    """Return the two names in a text that is clearly a pair, or else None."""
    parts = _parts(text)
    if len(parts) == 2 and ("/" in text or all(map(_LETTER.search, parts))):
        return parts[0], parts[1]
    return None


def joined_by_dash(text: str) -> bool:
    """Whether the text has a dash between spaces, which may also come before a note: "Jan - Kraków"."""
    return bool(re.search(_DASH, text))


def take_team(line: str) -> tuple[str, str]:
    """Return a line's team name, which may be empty, and the rest of the line.

    It comes before a colon or, in two cells copied from a spreadsheet, beside the one that holds the pair.

    >>> take_team("Salt & Pepper: Ali & Omar"), take_team("Ola i Jan\\tOrły"), take_team("Ola\\tJan")
    (('Salt & Pepper', 'Ali & Omar'), ('Orły', 'Ola i Jan'), ('', 'Ola / Jan'))
    """
    team, __, rest = line.rpartition(":")
    cells = [cell for cell in map(str.strip, rest.split("\t")) if cell.strip("/") and not _JOINER.fullmatch(cell)]
    pairs = [cell for cell in cells if as_pair(cell)]
    if len(cells) == 2 and len(pairs) == 1 and not team:
        return cells[cells[0] == pairs[0]], pairs[0]
    if pairs and cells[1:]:
        raise Refused(_("it is not clear which cell is the pair. Write it like “Falcons: Ala / Omar”."))
    return team.strip(), " / ".join(cells)


def _parts(text: str) -> list[str]:
    if " / " in text:
        parts = text.split(" / ")
    elif "/" in text:
        parts = re.split(f"/|{_SIGN}", text)
    else:
        # A capital I is an initial, unless the whole line is in capitals.
        parts = _JOINER.split(text.replace(" I ", " i ") if text.isupper() else text)
    return [part.strip() for part in parts]
