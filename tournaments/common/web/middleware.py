"""Middleware for missing slashes, unreadable request bodies, caching and database outages."""

import logging
import sqlite3
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware import common
from django.utils.deprecation import MiddlewareMixin

from tournaments.common.web import errors
from tournaments.config import disk
from tournaments.ops.connections import bodies

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]


class _SameMethodRedirect(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    """Django's CommonMiddleware, but redirecting with a 308, which keeps the request's method.

    After a 301 for a missing slash, clients turn a POST into a GET that seems to succeed.
    """

    response_redirect_class = _SameMethodRedirect


def refuse_unread(get_response: View) -> View:
    """Answers, in the visitor's language, a request whose body is too large or could not be received."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > bodies.MOST_BYTES:
            return errors.too_large(request)
        if failure := request.META.get("asgi.scope", {}).get(bodies.FAILURE):
            return errors.stalled(request) if isinstance(failure, TimeoutError) else _disk_full(request, failure)
        return get_response(request)

    return middleware


def no_store(get_response: View) -> View:
    """Add `Cache-Control: no-store` to responses that have no such header.

    Responses hold hands and personal links, which no cache may keep.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class DatabaseOutage(MiddlewareMixin):
    """Middleware that answers 503 when the disk is full, or the database is unreachable or stays locked."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if disk.is_full(exception):
            return _disk_full(request, exception)
        lost = isinstance(exception, OperationalError | InterfaceError) and not (
            connection.connection and connection.is_usable()
        )
        if busy := getattr(exception.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            logger.error("Another program has kept the database locked for too long")
        return errors.unavailable(request) if lost or busy else None


def _disk_full(request: HttpRequest, cause: Exception) -> HttpResponse:
    logger.error("The disk is full or cannot be written to, so changes are refused: %s", cause)
    return errors.disk_full(request)
