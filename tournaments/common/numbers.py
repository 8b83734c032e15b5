"""Parsing whole numbers from untrusted text."""


def whole_number(text: str | None) -> int | None:
    """Read an id or a count. None unless the text is digits alone, and few enough for any database."""
    return int(text) if text and text.isdecimal() and len(text) < 16 else None
