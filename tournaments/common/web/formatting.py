"""Numbers as people read them."""

from datetime import date, datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone, translation

from engine.translation import gettext as _
from engine.translation import gettext_noop


def number(value: float | Fraction, decimals: int = 0, sign: str = "") -> str:
    text = f"{float(value):{sign}z.{decimals}f}".replace("-", "−")
    language = translation.get_language()
    if language == "pl":
        return text.replace(".", ",")
    # Without the mark, a sign would move to the right of its number.
    return f"\u200e{text}" if language == "ar" and not text[0].isdigit() else text


def signed(value: float | Fraction, decimals: int = 0) -> str:
    return number(value, decimals, "+" if value > 0 else "")


def ordinal(place: int) -> str:
    """A place. Other languages have one form for all four."""
    forms = {1: gettext_noop("{place}st"), 2: gettext_noop("{place}nd"), 3: gettext_noop("{place}rd")}
    form = forms.get(0 if 11 <= place % 100 <= 13 else place % 10, gettext_noop("{place}th"))
    return _(form).format(place=place)


def idle(since: datetime, least: int = 1) -> str:
    """How long a table has waited, once that is long enough to mention."""
    minutes = int((timezone.now() - since).total_seconds() // 60)
    return "" if minutes < least else duration(minutes if minutes < 120 else minutes // 60 * 60)


def day(on: date) -> str:
    return dateformat.format(on, "j M Y" if translation.get_language() == "en" else "j E Y")


def moment(at: datetime, zone: str, style: str) -> str:
    """A time names its zone's offset, which tells apart the hour that comes twice when the clocks go back."""
    local = at.astimezone(ZoneInfo(zone))
    time = f"{local:%H:%M %Z}"
    return {"date": day(local), "time": time, "both": day(local) + _(", ") + time}[style]


def behind(started: datetime, ends: datetime | None, done: int, deals: int) -> bool:
    """Whether a table has a quarter of its game more to play than the clock has left."""
    now = timezone.now()
    return ends is not None and started < now < ends and done / deals < (now - started) / (ends - started) - 0.25


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(
        [_("{hours}\u00a0h").format(hours=hours)] * bool(hours)
        + [_("{minutes}\u00a0min").format(minutes=rest)] * bool(rest)
    )
