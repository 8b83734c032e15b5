"""Parsing whole numbers from untrusted text, and rounding imported scores."""


def whole_number(text: str | None) -> int | None:
    """Read an id or a count. None unless the text is digits alone, and few enough for any database."""
    return int(text) if text and text.isdecimal() and len(text) < 16 else None


def tidy_score(score: float) -> float:
    """Round an imported score to four decimals, so that equal sums are equal. A whole one becomes an int."""
    score = round(score, 4)
    return score if score % 1 else int(score)
