r"""Escapes control characters in people's text, which could command a terminal or reorder what it shows.

Each is written as its code, in the form that JSON reads back as the same character.

>>> print(escape_controls("Ala\x1b[2J\u202e"))
Ala\u001b[2J\u202e
"""

import re
from typing import Final

_CODES: Final = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]"
_IN_A_LINE: Final = re.compile(rf"{_CODES}|[\t\r\n]")
_IN_LINES: Final = re.compile(rf"{_CODES}|\r(?!\n)")


def escape_controls(text: str, *, lines: bool = False) -> str:
    """Escape control characters, so that the text is safe to print. With `lines`, keep line breaks and tabs."""
    return (_IN_LINES if lines else _IN_A_LINE).sub(lambda found: f"\\u{ord(found[0]):04x}", text)
