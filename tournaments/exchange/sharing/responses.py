"""Answering a request for a poster's picture or text."""

from collections.abc import Callable
from hashlib import sha256
from time import time
from typing import Final

from django.core.cache import cache, caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.cache import get_conditional_response

from engine.translation import gettext as _
from tournaments import __version__
from tournaments.common import limits
from tournaments.common.address import absolute
from tournaments.common.errors import Busy
from tournaments.common.visitors import address_of
from tournaments.common.web.languages import language_in
from tournaments.exchange.sharing import pictures
from tournaments.exchange.sharing.messages import message_of
from tournaments.exchange.sharing.posters import Poster

CONTENT_TYPES: Final = {"png": "image/png", "txt": "text/plain; charset=utf-8"}


def with_language(path: str, **more: str) -> str:
    """Add the present language to a path. Whatever fetches a link for its preview has no language of its own."""
    language = translation.get_language()
    query = "&".join(f"{key}={value}" for key, value in {**more, "lang": language}.items() if value != "en")
    return f"{path}{'&' if '?' in path else '?'}{query}" if query else path


def respond(
    request: HttpRequest, make: Callable[[], Poster], extension: str, preview: bool = False
) -> HttpResponseBase:
    """Respond with a poster as `png` or `txt`.

    The poster is read afresh each time, and a picture is kept under a digest of it. So nothing needs to tell the cache
    of a correction, an erasure or a replaced link.
    """
    with translation.override(language := language_in(request)):
        poster = make()
        link = absolute(with_language(poster.path))
        digest = sha256(repr((__version__, language, extension, preview, link, poster)).encode()).hexdigest()[:32]
        response = get_conditional_response(request, etag=f'"{digest}"')
        if response is None:
            content = _picture(request, poster, preview, digest) if extension == "png" else message_of(poster, link)
            response = HttpResponse(content, CONTENT_TYPES[extension])
    response["ETag"] = f'"{digest}"'
    response["Cache-Control"] = "private, no-cache"
    response["Content-Language"] = language
    response["X-Robots-Tag"] = "noindex"
    response["Trickbook-Page"], response["Trickbook-Pages"] = poster.page, poster.pages
    return response


def _picture(request: HttpRequest, poster: Poster, preview: bool, digest: str) -> bytes:
    if (png := caches["pictures"].get(digest)) is None:
        _count_drawing(request)
        png = pictures.png_of(pictures.lay_out_preview(poster) if preview else pictures.lay_out(poster))
        caches["pictures"].set(digest, png)
    return png


def _count_drawing(request: HttpRequest) -> None:
    """Raise `Busy` once this process has drawn too many pictures this minute, for this address or for everyone.

    The count is kept in memory, so that looking at a picture never writes to the database.
    """
    minute, second = divmod(int(time()), 60)
    for who, most in zip((address_of(request), "everyone"), limits.NEW_PICTURES, strict=True):
        cache.add(key := f"pictures:{minute}:{who}", 0, 120)
        if cache.incr(key) > most:
            raise Busy(_("Too many pictures have been asked for. Try again in a minute."), wait=60 - second)
