"""Names as people type and paste them."""

import re
import unicodedata

from tournaments import limits
from tournaments.errors import Refused

# Controls, and the invisible marks that chat apps wrap around names. Joiners are part of spelling.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_LIST_MARK = re.compile(r"^(?:\d{1,5}[.)]|[-–*•])\s+")


def clean_name(text: str, field: str = "name") -> str:
    name = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
    if not name:
        raise Refused("A name cannot be empty.", field=field)
    if len(name) > limits.NAME_LENGTH:
        raise Refused(f"“{name[:20]}…” is longer than {limits.NAME_LENGTH} characters.", field=field)
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def read_entrants(text: str, pairs: bool) -> list[tuple[str, ...]]:
    """One entrant a line: a name, or with `pairs` two names as "A / B". Numbering and bullets are dropped."""
    entrants = []
    lines: dict[str, int] = {}
    for number, raw in enumerate(text.splitlines(), 1):
        line = _LIST_MARK.sub("", _INVISIBLE.sub("", raw).strip())
        if not line:
            continue
        try:
            entrants.append(_read_line(line, pairs))
            for name in entrants[-1]:
                if name_key(name) in lines:
                    earlier = lines[name_key(name)]
                    raise Refused(f"{name} is also on line {earlier}. If they are two people, add an initial.")
                lines[name_key(name)] = number
        except Refused as error:
            raise Refused(f"Line {number}: {error}", field="names") from None
        if len(entrants) > limits.ENTRANTS:
            raise Refused(f"A tournament takes at most {limits.ENTRANTS:,} entrants.", field="names")
    return entrants


def _read_line(line: str, pairs: bool) -> tuple[str, ...]:
    if not pairs:
        if " / " in line:
            raise Refused("this looks like a pair, but the tournament is for single players.")
        return (clean_name(line),)
    # Two cells copied from a spreadsheet arrive with a tab between them.
    names = line.split(" / " if " / " in line else "/" if "/" in line else "\t")
    if len(names) != 2:
        raise Refused("write a pair as two names with a slash between them, like “Ala / Omar”.")
    return tuple(map(clean_name, names))
