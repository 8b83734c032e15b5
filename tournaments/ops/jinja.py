"""The Jinja2 environment, with the globals and filters that templates use."""

import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from django.conf import settings
from django.contrib.messages import get_messages
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from markupsafe import Markup, escape

from engine import cards, rules
from engine import translation as engine_translation
from engine.moves import doubled_in, kind_of
from engine.presets import PRESETS
from games.numbers import number
from games.variants import CONTRACT_TITLES, VARIANTS
from tournaments.common.address import absolute
from tournaments.common.live import socket_path
from tournaments.common.web import formatting, languages
from tournaments.common.web.cookies import DEVICE_COOKIE
from tournaments.common.web.initials import initials
from tournaments.common.web.responses import from_htmx
from tournaments.competition.draw import titles
from tournaments.competition.formats import descriptions
from tournaments.competition.paper.forms import TotalsForm
from tournaments.competition.rounds.autopilot import cause_of_holdup
from tournaments.competition.standings.points import TIE_BREAKS
from tournaments.exchange.sharing.directions import is_right_to_left
from tournaments.exchange.sharing.events import path_to
from tournaments.exchange.sharing.link_previews import open_graph
from tournaments.exchange.sharing.results import has_result
from tournaments.models import Entrant
from tournaments.ratings.model import SETTLED, START
from tournaments.tables.play.reactions import REACTIONS, reaction_topics
from tournaments.tables.seats.calls import calls_for


def environment(**options: Any) -> jinja2.Environment:
    env = jinja2.Environment(**{**options, "undefined": jinja2.StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(
        _=languages.gettext,
        ngettext=languages.ngettext,
        pgettext=engine_translation.pgettext,
        language=translation.get_language,
        right_to_left=translation.get_language_bidi,
        words_script=_words_script,
        LANGUAGES=settings.LANGUAGES,
        url=_url,
        card=_card,
        initials=initials,
        reaction_topics=reaction_topics,
        REACTIONS=REACTIONS,
        static=_static,
        absolute=absolute,
        socket_path=socket_path,
        now=timezone.now,
        behind=formatting.behind,
        flashes=_flashes,
        from_htmx=from_htmx,
        has_device=_has_device,
        calls_for=calls_for,
        totals_form=TotalsForm.of_table,
        cause_of_holdup=cause_of_holdup,
        path_to=path_to,
        has_result=has_result,
        open_graph=open_graph,
        with_query=_with_query,
        doubled_in=doubled_in,
        kind_of=kind_of,
        by_side=rules.by_side,
        side_scores=rules.side_scores,
        DECK=cards.DECK,
        RANKS=cards.RANKS,
        SUITS=cards.SUITS,
        PRESETS=PRESETS,
        VARIANTS=VARIANTS,
        stage_title=descriptions.stage_title,
        reached_title=titles.reached_title,
        group_letter=titles.group_letter,
        TIE_RULE=descriptions.TIE_RULE,
        TIE_BREAKS=TIE_BREAKS,
        SETTLED=SETTLED,
        START=START,
        STATUSES=dict(Entrant.Status.choices),
    )
    env.filters.update(
        name=_name,
        names=_names,
        entry=_entry,
        card_name=cards.card_name,
        suit_name=cards.suit_name,
        contract_title=_contract_title,
        number=number,
        score=formatting.score,
        signed=formatting.signed,
        ordinal=formatting.ordinal,
        day=formatting.day,
        moment=formatting.moment,
        weekday=formatting.weekday,
        idle=formatting.idle,
        duration=formatting.duration,
    )
    return env


def _name(name: str) -> Markup:
    """Keep a name from reordering the text beside it.

    Partners whose names run in opposite directions are isolated each alone, or wrapping would mix their words.
    """
    first, __, second = str(name).partition(" / ")
    if second and {is_right_to_left(each) for each in (first, second) if any(map(str.isalpha, each))} == {True, False}:
        return Markup('<span class="pair"><bdi>{}</bdi>\xa0/ <bdi>{}</bdi></span>').format(first, second)
    return Markup(f"<bdi>{escape(name)}</bdi>")


def _entry(entrant: Any) -> Markup:
    """Show an entrant's name, after the team name if there is one. It is an object or a dict, with both."""
    name, team = (entrant[key] if isinstance(entrant, dict) else getattr(entrant, key) for key in ("name", "team"))
    if not team:
        return _name(name)
    return Markup('<span class="team">{} <small>{}</small></span>').format(_name(team), _name(name))


def _names(people: Iterable[Any]) -> Markup:
    """Join names as "A, B and C". Each item is a string, or has a `name`."""
    *others, last = (_name(each if isinstance(each, str) else each.name) for each in people)
    if not others:
        return last
    return languages.gettext("{others} and {last}", others=languages.gettext(", ").join(others), last=last)


def _card(code: str, kind: str = "") -> Markup:
    return _drawn_card(code, kind, translation.get_language())


@cache
def _drawn_card(code: str, kind: str, language: str) -> Markup:
    """Return a card's HTML. It is cached, since a table shows up to 60 cards."""
    drawing = Markup('<span class="card {} {}" role="img" aria-label="{}">{}</span>')
    rank, kind = ("10", f"{kind} ten") if code[0] == "T" else (code[0], kind)
    kind = f"{kind} court {rank}" if rank in ("J", "Q", "K") else kind
    return drawing.format(code[1], kind, cards.card_name(code), rank)


def _contract_title(contract: str) -> str:
    return engine_translation.gettext(CONTRACT_TITLES[contract])


@lru_cache(maxsize=4096)
def _url(name: str, *args: str | int) -> str:
    return reverse(name, args=args)


@cache
def _static(path: str) -> str:
    """Return a static file's URL with a checksum of its content, so that browsers may keep the file for good."""
    return f"{static(path)}?v={zlib.crc32(Path(str(finders.find(path))).read_bytes()):x}"


@cache
def _words_script(language: str) -> str:
    catalogue = files("tournaments") / "locale" / language / "LC_MESSAGES" / "djangojs.mo"
    return f"{_url('words', language)}?v={zlib.crc32(catalogue.read_bytes() if catalogue.is_file() else b''):x}"


def _flashes(request: HttpRequest) -> list[Any]:
    # Reading uses them up, and a live refresh would not show them.
    flashes = get_messages(request)
    return list(flashes) if flashes and not from_htmx(request) else []


def _has_device(request: HttpRequest) -> bool:
    return DEVICE_COOKIE in request.COOKIES


def _with_query(request: HttpRequest, **changes: str | int) -> str:
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = str(value)
    return f"?{query.urlencode()}"
