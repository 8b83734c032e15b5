"""Translation functions for templates, the language that a link asks for, and the catalogue for scripts."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog
from markupsafe import Markup, escape

from engine import translation as engine_translation

_catalogue = JavaScriptCatalog.as_view(packages=["tournaments"])


def gettext(text: str, /, **details: object) -> Markup:
    """Translate a template's text, and fill its placeholders with the escaped `details`.

    The text itself may hold markup and is not escaped, so never pass users' text as `text`.
    """
    said = _translated(text, translation.get_language())
    return _filled(said, details) if details else said


def ngettext(one: str, many: str, count: int, /, **details: object) -> Markup:
    return _filled(engine_translation.ngettext(one, many, count), {"count": count, **details})


@lru_cache(maxsize=1 << 13)
def _translated(text: str, language: str) -> Markup:
    return Markup(engine_translation.gettext(text))


def _filled(text: str, details: Mapping[str, object]) -> Markup:
    """Fill a text's placeholders with the escaped details.

    It does what `Markup.format` does, several times faster. Numbers stay numbers, so that their formats work.
    """
    escaped = {name: value if isinstance(value, int | float) else escape(value) for name, value in details.items()}
    return Markup(str.format_map(text, escaped))


def language_in(request: HttpRequest) -> str:
    """Return the language that `?lang=` names, or else the one that the request's cookie or headers ask for."""
    asked = request.GET.get("lang", "")
    return asked if asked in dict(settings.LANGUAGES) else translation.get_language_from_request(request)


@cache_control(max_age=settings.WHITENOISE_MAX_AGE)
def script(request: HttpRequest, language: str) -> Any:
    """Serve one language's JavaScript translation catalogue."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        response: HttpResponse = _catalogue(request)  # type: ignore[assignment]
    return response
