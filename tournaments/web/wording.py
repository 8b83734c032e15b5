"""Numbers as people read them."""

from datetime import datetime
from fractions import Fraction

from django.utils import timezone


def number(value: float | Fraction, decimals: int = 0) -> str:
    return f"{float(value):z.{decimals}f}".replace("-", "−")


def signed(value: float | Fraction, decimals: int = 0) -> str:
    return ("+" if value > 0 else "") + number(value, decimals)


def ordinal(place: int) -> str:
    suffix = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def idle(since: datetime) -> str:
    """How long a table has waited, once that is long enough to mention."""
    minutes = int((timezone.now() - since).total_seconds() // 60)
    return "" if minutes < 1 else f"{minutes} min" if minutes < 120 else f"{minutes // 60} h"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join([f"{hours}\u00a0h"] * bool(hours) + [f"{rest}\u00a0min"] * bool(rest))
