"""The templates' and scripts' side of translation."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog
from markupsafe import Markup

from engine import words

_catalogue = JavaScriptCatalog.as_view(packages=["tournaments"])


def say(text: str, /, **details: object) -> Markup:
    """A text may hold markup, and its details are escaped. Never pass users' text as the text."""
    said = Markup(words.say(text))
    return said.format(**details) if details else said


def say_count(one: str, many: str, count: int, /, **details: object) -> Markup:
    return Markup(words.plural(one, many, count)).format(count=count, **details)


@cache_control(max_age=settings.WHITENOISE_MAX_AGE)
def script(request: HttpRequest, language: str) -> Any:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        response: HttpResponse = _catalogue(request)  # type: ignore[assignment]
    return response
