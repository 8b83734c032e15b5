"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Final, NamedTuple

from dateutil import parser
from django.utils import dateformat

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common.names import plain_letters
from tournaments.exchange.parsers.faults import Choice, Question

ORDERS: Final = {
    "dmy": gettext_noop("Day first"),
    "mdy": gettext_noop("Month first"),
    "ymd": gettext_noop("Year first"),
}

_MONTHS: Final = (
    "sty stycznia styczen i يناير كانون_الثاني",
    "lut lutego luty ii فبراير شباط",
    "marca marzec iii مارس اذار",
    "kwi kwietnia kwiecien iv ابريل نيسان",
    "maj maja v مايو ايار",
    "cze czerwca czerwiec vi يونيو حزيران",
    "lip lipca lipiec vii يوليو تموز",
    "sie sierpnia sierpien viii اغسطس اب",
    "wrz wrzesnia wrzesien ix سبتمبر ايلول",
    "paz pazdziernika pazdziernik x اكتوبر تشرين_الاول",
    "lis listopada listopad xi نوفمبر تشرين_الثاني",
    "gru grudnia grudzien xii ديسمبر كانون_الاول",
)
_IN_ENGLISH: Final = {
    name.replace("_", " "): english[-1]
    for names, english in zip(_MONTHS, parser.parserinfo.MONTHS, strict=True)
    for name in names.split()
}
_FOREIGN: Final = re.compile(rf"(?<![^\W\d])({'|'.join(_IN_ENGLISH)})(?![^\W\d])")
_NUMERIC: Final = re.compile(
    r"(?:[a-z]{3,9},? )?(\d{1,4}) ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(\d{1,4})\.?(?:,?[t ]+\d\d?[:.]\d\d.*)?"
)
_WEEKDAY: Final = re.compile(
    r"\(?\b(?:poniedzialek|wtorek|sroda|czwartek|piatek|sobota|niedziela|pon|wt|sr|czw|pt|sob|niedz|nd"
    r"|(?:يوم )?ال(?:اثنين|ثلاثاء|اربعاء|خميس|جمعة|سبت|احد)|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|mon|tue|wed|thu|fri|sat|sun)\b\.?\)?[,،]?"
)
# A time, with whatever follows it; or one that comes before the date.
_TIME: Final = re.compile(r"^\d\d?:\d\d(?::\d\d)?,? (?=\d)|(?<=\d{4})[,،]? (?:at |godz\.? |o )?\d\d?:\d\d.*")
_MONTH: Final = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
_IN_A_TITLE: Final = re.compile(
    r"(?<!\d)(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d{4}|\d\d)|(?:19|20)\d{6}"
    rf"|\d\d?(?:st|nd|rd|th)?(?: of)?[ .-]*{_MONTH},?[ -]*\d{{4}}|\b{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}})(?!\d)"
)
# After these, a date is the file's or the season's, and not an evening's.
_NOT_PLAYED_THEN: Final = re.compile(
    r"\b(?:updated?|printed|exported|as of|as at|since|until|up to|aktualizacja|stan na|od|do|تحديث|حتى|منذ)\b"
)
_SERIAL_ZERO: Final = date(1899, 12, 30)


class Reading(NamedTuple):
    """The date that a cell means when it is read day first, month first and year first.

    All three are the same where the spelling leaves no doubt. One is None where the spelling rules that order out.
    """

    dmy: date | None
    mdy: date | None
    ymd: date | None


@lru_cache(maxsize=1 << 14)
def read_date(text: str) -> Reading:
    """Return the dates that a cell could mean, or raise ValueError if it is not a date."""
    plain = _TIME.sub("", _WEEKDAY.sub("", _plain(text[:100])).strip(" ,"))
    plain = re.sub(r" ?r\.?$|\s*(?:roku|م)$", "", plain)
    reading = Reading(None, None, None)
    if found := _NUMERIC.fullmatch(plain) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", plain):
        one, two, three = map(int, found.groups())
        if len(found[1]) == 4:
            reading = Reading(*[_date(one, two, three)] * 3)
        elif len(found[3]) in (2, 4):
            year = three if len(found[3]) == 4 else three + (2000 if three < 70 else 1900)
            short = len(found[3]) == 2 and len(found[1]) == 2 and "-" in plain[:4]
            reading = Reading(
                _date(year, two, one), _date(year, one, two), _date(2000 + one, two, three) if short else None
            )
    elif re.fullmatch(r"[2-7]\d{4}([.,]\d+)?", plain):
        # A spreadsheet's own count of days, left showing.
        reading = Reading(*[_SERIAL_ZERO + timedelta(int(plain[:5]))] * 3)
    elif re.search("[a-z]{3}", plain := _months_in_english(plain)):
        with suppress(ValueError, OverflowError):
            # A part that is missing comes from the default, and so shows up as a difference.
            days = {parser.parse(plain, default=datetime(n, n, n), dayfirst=True, ignoretz=True).date() for n in (1, 3)}
            reading = Reading(*[days.pop()] * 3) if len(days) == 1 else reading
    if not any(reading) and re.fullmatch(rf"\d\d?[-/. ]+(?:\d\d?\.?|{_MONTH})|{_MONTH} \d\d?", plain):
        raise ValueError(_("the date “{text}” has no year").format(text=text[:30]))
    if not any(reading):
        raise ValueError(_("“{text}” is not a date").format(text=text[:30]) if text else _("there is no date"))
    return reading


def is_date(text: str) -> bool:
    with suppress(ValueError):
        return any(map(str.isdecimal, text)) and bool(read_date(text))
    return False


def date_in(title: str) -> str:
    """Return the one date in a title or a sheet's name, or nothing if it has none or several.

    >>> date_in("Turniej, 13 marca 2026 r."), date_in("Evening 2026_03_13"), date_in("1.9.2025 - 1.6.2026")
    ('13 march 2026', '2026-03-13', '')
    """
    plain = _months_in_english(_plain(title[:200]).replace("_", "-"))
    found = {each[0] for each in _IN_A_TITLE.finditer(plain) if is_date(each[0])}
    return found.pop() if len(found) == 1 and not _NOT_PLAYED_THEN.search(plain) else ""


def without_months(text: str) -> str:
    """Return a text in plain letters, without the names of months."""
    return re.sub(rf"\b{_MONTH}", "", _months_in_english(_plain(text)))


def _plain(text: str) -> str:
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), plain_letters(text)).replace("–", "-")


def _months_in_english(plain: str) -> str:
    return _FOREIGN.sub(lambda month: _IN_ENGLISH[month[1]].lower(), plain)


def order_of(readings: Mapping[str, Reading], latest: date) -> str:
    """Return the order of day, month and year that fits most of the file's dates.

    Refuse the file if another order fits as many and reads them differently.
    """

    def days(order: str) -> list[date | None]:
        found = (getattr(each, order) for each in readings.values())
        # The year is seldom first, so a future date is enough to rule that out.
        return [None if order == "ymd" and day and day > latest else day for day in found]

    best, *others = sorted(ORDERS, key=lambda order: days(order).count(None))
    for rival in (order for order in others if days(order).count(None) == days(best).count(None)):
        for text, one, other in zip(readings, days(best), days(rival), strict=True):
            if one and other and one != other:
                first, second = (dateformat.format(day, "j E Y") for day in (one, other))
                raise Question(
                    _("No date in the file shows whether “{text}” is {one} or {other}.").format(
                        text=text, one=first, other=second
                    ),
                    [Choice(best, first), Choice(rival, second)],
                    code="ambiguous_dates",
                    option="date_order",
                )
    return best


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None
