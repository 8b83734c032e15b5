"""Scores and places as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.common.names import plain_letters
from tournaments.common.numbers import tidy_score
from tournaments.exchange.parsers.series import RANKS

_SCORE: Final = re.compile(
    r"(?P<before>[-+(]?) ?"
    r"(?P<whole>(?!0)\d{1,3}(?:(?P<mark>[ ,.'٬])\d{3})(?:(?P=mark)\d{3})?|\d{1,15}|(?=[.,]\d))"
    r"(?:(?P<point>[.,٫])(?P<decimals>\d*))? ?(?P<after>[-)]?) ?(?:pts?\.?|points?|pkt\.?|نقطة|نقاط)?"
)
_PLACE: Final = re.compile(r"[t=#']? ?(\d{1,3})(?:[.,]0*|st|nd|rd|th)? ?=?(?: ?(?:place|miejsce|m\.?))?")
_ORDINAL: Final = re.compile(r"(?i)=?\d{1,2}(?:st|nd|rd|th)=?|(?-i:I{1,3}|IV|VI{0,3}|IX)\.?")
_EXPONENT: Final = re.compile(r"-?\d(?:[.,]\d{1,15})?e[-+]\d\d?")
_THREE_DECIMALS: Final = re.compile(r"[.,]\d{3}(?![.,]?\d)")
_ABSENT: Final = {
    "",
    *("nie grał", "nie grała", "did not play", "لم يلعب"),
    *"- -- – — . / x × n/a na #n/a nan null none dnp absent away out".split(),
    *"<na> abs abs. nieob nieob. nb brak nieobecny nieobecna غائب غائبة غياب غ".split(),
}
_LARGEST: Final = 1_000_000


class Style(NamedTuple):
    """What a sheet's scores, taken together, show about a mark that three digits follow."""

    # Every score has three decimals, so 7.000 is seven.
    padded: bool = False
    # The marks that some score has before a fraction.
    points: Collection[str] = ()


def style_of(cells: Collection[str]) -> Style:
    """Work out how a sheet writes its scores."""
    plain = [_plain(cell) for cell in cells if not is_absent(cell)]
    padded = all(map(_THREE_DECIMALS.search, plain)) and (
        all(re.search(r"[.,]000\b", each) for each in plain)
        or any(re.search(r"(?<![\d.,])(?:0|\d{4,})[.,]\d{3}\b", each) for each in plain)
    )
    found = filter(None, map(_SCORE.fullmatch, plain))
    return Style(padded, {each["point"] for each in found if int(each["decimals"] or 0)})


def is_absent(cell: str) -> bool:
    """Return whether a cell is empty, or says that someone did not play."""
    return cell.casefold() in _ABSENT


def is_ordinal(cell: str) -> bool:
    """Return whether a cell can only be a place, as "2nd" and "II" can."""
    return bool(_ORDINAL.fullmatch(cell))


def is_figure(cell: str) -> bool:
    """Return whether a cell is a score or a place, or begins like a mistyped one."""
    return cell.lstrip("-−+")[:1].isdecimal() or number_in(cell) is not None or is_ordinal(cell)


def read_score(text: str, style: Style) -> float:
    """Parse a score, or raise ValueError. Three digits after a mark are thousands, unless the style says otherwise.

    >>> [read_score(each, Style()) for each in ("1.250", "1,25", "-12½", "0.125", "(1 250,5)")]
    [1250, 1.25, -12.5, 0.125, -1250.5]
    """
    found = _SCORE.fullmatch(_THREE_DECIMALS.sub(r"\g<0>0", _plain(text)) if style.padded else _plain(text))
    if not found or found["before"] + found["after"] not in ("", "+", "-", "()"):
        raise ValueError(
            _("the score “{text}” is not a number").format(text=text[:20]) if text else _("there is no score")
        )
    whole = int(re.sub(r"\D", "", found["whole"]) or 0)
    # No spreadsheet would end a fraction with a zero here, as in 1.250, and not in its other scores.
    if found["mark"] in style.points and not found["point"] and whole % 10:
        raise ValueError(
            _("the score “{text}” could have decimals or thousands. Write {whole} or {fraction}").format(
                text=text[:20], whole=whole, fraction=f"{whole / 1000:.4f}"
            )
        )
    if whole > _LARGEST:
        raise ValueError(_("the score “{text}” is over {most:,}").format(text=text[:20], most=_LARGEST))
    score = float(f"{whole}.{found['decimals'] or 0}")
    return tidy_score(-score if found["before"] + found["after"] in ("-", "()") else score)


def read_place(text: str) -> int:
    """Parse a place, or raise ValueError.

    >>> [read_place(each) for each in ("1st", "2.", "=3", "IV", "piąte")]
    [1, 2, 3, 4, 5]
    """
    plain = plain_letters(text[:20])
    if (found := _PLACE.fullmatch(plain)) and int(found[1]):
        return int(found[1])
    if place := RANKS.get(plain.removeprefix("ال").rstrip(".")):
        return place
    raise ValueError(_("“{text}” is not a place").format(text=text[:20]) if text else _("there is no place"))


@lru_cache(maxsize=1 << 14)
def number_in(cell: str) -> float | None:
    """Return a cell's score, or its place if that is in digits, or else None."""
    if not any(map(str.isdecimal, cell[:40])):
        return None
    with suppress(ValueError):
        return read_score(cell, Style())
    with suppress(ValueError):
        return read_place(cell)
    return None


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", re.sub(" ?½", ".5", text[:40])).lower()
    plain = re.sub("[−–—]", "-", re.sub("[\u200e\u200f\u061c]|^'", "", plain))
    return f"{float(plain.replace(',', '.')):.4f}" if _EXPONENT.fullmatch(plain) else plain
