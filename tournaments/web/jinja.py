"""The templates' vocabulary."""

import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
from django.contrib.messages import get_messages
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from markupsafe import Markup

from engine import cards, rules
from engine.moves import doubled_in
from engine.presets import PRESETS
from engine.trix import contracts
from tournaments import formatbook
from tournaments.models import Entrant
from tournaments.ratings.model import SETTLED, START
from tournaments.site.address import absolute
from tournaments.site.live import socket_path
from tournaments.standings.points import TIE_BREAKS
from tournaments.web import wording
from tournaments.web.replies import from_htmx


def environment(**options: Any) -> jinja2.Environment:
    env = jinja2.Environment(**{**options, "undefined": jinja2.StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(
        url=_url,
        static=_static,
        absolute=absolute,
        socket_path=socket_path,
        now=timezone.now,
        behind=wording.behind,
        flashes=_flashes,
        with_query=_with_query,
        doubled_in=doubled_in,
        by_side=rules.by_side,
        side_scores=rules.side_scores,
        CARD_NAMES=cards.NAMES,
        RANKS=cards.RANKS,
        SUITS=cards.SUITS,
        SUIT_NAMES=cards.SUIT_NAMES,
        PRESETS=PRESETS,
        CONTRACTS=contracts.TITLES,
        stage_title=formatbook.stage_title,
        cut_phrase=formatbook.cut_phrase,
        TIE_RULE=formatbook.TIE_RULE,
        TIE_BREAKS=TIE_BREAKS,
        SETTLED=SETTLED,
        START=START,
        STATUSES=dict(Entrant.Status.choices),
    )
    env.filters.update(
        name=_name,
        names=_names,
        card_name=cards.NAMES.get,
        number=wording.number,
        signed=wording.signed,
        ordinal=wording.ordinal,
        count=wording.count,
        day=wording.day,
        moment=wording.moment,
        idle=wording.idle,
        duration=wording.duration,
    )
    return env


def _name(name: str) -> Markup:
    return Markup("<bdi>{}</bdi>").format(name)


def _names(seats: Iterable[Any]) -> Markup:
    """As "A, B and C"."""
    *others, last = (_name(seat.name) for seat in seats)
    return Markup(", ").join(others) + " and " + last if others else last


@lru_cache(maxsize=4096)
def _url(name: str, *args: str | int) -> str:
    return reverse(name, args=args)


@cache
def _static(path: str) -> str:
    """The address changes with the content, so browsers may keep the file for good."""
    return f"{static(path)}?v={zlib.crc32(Path(str(finders.find(path))).read_bytes()):x}"


def _flashes(request: HttpRequest) -> list[Any]:
    # Reading uses them up, and a live refresh would not show them.
    return [] if from_htmx(request) else list(get_messages(request))


def _with_query(request: HttpRequest, **changes: str | int) -> str:
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = str(value)
    return f"?{query.urlencode()}"
