"""Scores as people and spreadsheets write them. Both games score whole points, which settles what 1.234 means."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from engine.translation import gettext as _

_SCORE: Final = re.compile(
    r"(?P<before>[-+(]?) ?(?P<whole>\d{1,3}(?:(?P<mark>[ ,.'٬])\d{3})(?:(?P=mark)\d{3})?|\d{1,7})"
    r"(?:[.,٫](?P<decimals>\d*))? ?(?P<after>[-)]?) ?(?:pts?\.?|points?|pkt\.?|نقطة|نقاط)?"
)
_LARGEST: Final = 1_000_000


def three_decimals(cells: Iterable[str]) -> bool:
    """Return whether every cell is written with three zero decimals, so that 7.000 means seven."""
    return all(re.search(r"[.,]000\b", cell) for cell in cells if cell)


def read_score(text: str, padded: bool) -> int:
    """Parse a whole-number score, or raise ValueError. With `padded`, 7.000 means seven."""
    plain = re.sub("[−–—]", "-", re.sub("[\u200e\u200f\u061c]|^'", "", unicodedata.normalize("NFKC", text[:40])))
    found = _SCORE.fullmatch(re.sub(r"[.,]000\b(?![.,]\d)", "", plain) if padded else plain.lower())
    if not found or found["before"] + found["after"] not in ("", "+", "-", "()"):
        raise ValueError(
            _("the score “{text}” is not a number").format(text=text[:20]) if text else _("there is no score")
        )
    if int(found["decimals"] or 0):
        raise ValueError(_("the score “{text}” is not a whole number").format(text=text[:20]))
    if (score := int(re.sub(r"\D", "", found["whole"]))) > _LARGEST:
        raise ValueError(_("the score “{text}” is over {most:,}").format(text=text[:20], most=_LARGEST))
    return -score if found["before"] + found["after"] in ("-", "()") else score
