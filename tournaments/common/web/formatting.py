"""Formatting of numbers, dates and durations in the reader's language."""

from datetime import datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone

from engine.translation import gettext as _
from engine.translation import gettext_noop
from games.numbers import number
from tournaments.common.dates import day


def score(value: float) -> str:
    """Format a score with as many decimals as it has. Only an imported one has any."""
    return number(value, len(f"{value:.4f}".rstrip("0").partition(".")[2]))


def signed(value: float | Fraction, decimals: int = 0) -> str:
    """Format a number, with a plus sign if it is positive."""
    return number(value, decimals, "+" if value > 0 else "")


def ordinal(place: int) -> str:
    """Format a place as 1st, 2nd, 3rd or 4th. Other languages have one form for all four."""
    forms = {1: gettext_noop("{place}st"), 2: gettext_noop("{place}nd"), 3: gettext_noop("{place}rd")}
    form = forms.get(0 if 11 <= place % 100 <= 13 else place % 10, gettext_noop("{place}th"))
    return _(form).format(place=place)


def idle(since: datetime, least: int = 1) -> str:
    """Format how long a table has waited, or return an empty string if that is under `least` minutes."""
    minutes = int((timezone.now() - since).total_seconds() // 60)
    return "" if minutes < least else duration(minutes if minutes < 120 else minutes // 60 * 60)


def moment(at: datetime, zone: str, style: str) -> str:
    """Format a datetime in a time zone, as its `date`, its `time` or `both`.

    A time names its zone's offset, which tells apart the hour that comes twice when the clocks go back.
    """
    local = at.astimezone(ZoneInfo(zone))
    time = f"{local:%H:%M %Z}"
    return {"date": day(local), "time": time, "both": day(local) + _(", ") + time}[style]


def weekday(at: datetime, zone: str) -> str:
    """Format the day of the week that it is in a time zone, like Thursday."""
    return dateformat.format(at.astimezone(ZoneInfo(zone)), "l")


def behind(started: datetime | None, ends: datetime | None, done: int, deals: int) -> bool:
    """Return whether a table lags the round's clock by more than a quarter of its game."""
    # A round can start between the reading of its row and of its tables', which then have an end and no start.
    if started is None or ends is None:
        return False
    now = timezone.now()
    return started < now < ends and done / deals < (now - started) / (ends - started) - 0.25


def duration(minutes: int) -> str:
    """Format a number of minutes, like 1 h 30 min."""
    hours, rest = divmod(minutes, 60)
    return " ".join(
        [_("{hours}\u00a0h").format(hours=hours)] * bool(hours)
        + [_("{minutes}\u00a0min").format(minutes=rest)] * bool(rest)
    )
