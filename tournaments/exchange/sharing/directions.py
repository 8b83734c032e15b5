"""Keeping left-to-right and right-to-left text in order where there is no markup to say which is which."""

import re
import unicodedata
from typing import Final

from django.utils import translation

LRM, RLM, LRI, RLI, FSI, PDI = "\u200e", "\u200f", "\u2066", "\u2067", "\u2068", "\u2069"
_RIGHT_TO_LEFT: Final = {"L": False, "R": True, "AL": True}
_ISOLATED: Final = re.compile(f"[{LRI}{RLI}{FSI}].*?{PDI}")


def _directions(text: str) -> list[bool]:
    return [_RIGHT_TO_LEFT[kind] for kind in map(unicodedata.bidirectional, text) if kind in _RIGHT_TO_LEFT]


def is_right_to_left(text: str) -> bool:
    """Return whether a text's first letter, outside any isolated name, is of a right-to-left script."""
    return _directions(_ISOLATED.sub("", text))[:1] == [True]


def isolate(name: str) -> str:
    """Keep a name that runs against the reader's direction from reordering the words and numbers beside it."""
    return f"{FSI}{name}{PDI}" if (not translation.get_language_bidi()) in _directions(name) else name


def in_readers_direction(line: str) -> str:
    """Begin a line with an invisible mark if a chat app, which goes by the first letter, would turn it round."""
    right_to_left = translation.get_language_bidi()
    if not line or next(iter(_directions(line)), False) == right_to_left:
        return line
    return (RLM if right_to_left else LRM) + line
