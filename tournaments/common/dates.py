"""Dates in the reader's language, and in a club's time zone."""

from datetime import date
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone, translation


def day(on: date) -> str:
    """Format a date, like 2 Jan 2027."""
    return dateformat.format(on, "j M Y" if translation.get_language() == "en" else "j E Y")


def today_in(zone: str) -> date:
    return timezone.localdate(timezone=ZoneInfo(zone))
