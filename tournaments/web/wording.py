"""Numbers as people read them."""

from datetime import date, datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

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


def idle(since: datetime, least: int = 1) -> str:
    """How long a table has waited, once that is long enough to mention."""
    minutes = int((timezone.now() - since).total_seconds() // 60)
    return "" if minutes < least else f"{minutes} min" if minutes < 120 else f"{minutes // 60} h"


def day(on: date) -> str:
    return f"{on.day} {on:%b %Y}"


def moment(at: datetime, zone: str, style: str) -> str:
    """A time names its zone's offset, which tells apart the hour that comes twice when the clocks go back."""
    local = at.astimezone(ZoneInfo(zone))
    time = f"{local:%H:%M %Z}"
    return {"date": day(local), "time": time, "both": f"{day(local)}, {time}"}[style]


def behind(started: datetime, ends: datetime | None, done: int, deals: int) -> bool:
    """Whether a table has a quarter of its game more to play than the clock has left."""
    now = timezone.now()
    return ends is not None and started < now < ends and done / deals < (now - started) / (ends - started) - 0.25


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join([f"{hours}\u00a0h"] * bool(hours) + [f"{rest}\u00a0min"] * bool(rest))
