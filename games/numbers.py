"""Writes numbers for the reader."""

from fractions import Fraction

from django.utils import translation


def number(value: float | Fraction, decimals: int = 0, sign: str = "") -> str:
    """Format a number with a true minus sign and the language's decimal mark."""
    text = f"{float(value):{sign}z.{decimals}f}".replace("-", "−")
    language = translation.get_language()
    if language == "pl":
        return text.replace(".", ",")
    # Without the mark, a sign would move to the right of its number.
    return f"\u200e{text}" if language == "ar" and not text[0].isdigit() else text
