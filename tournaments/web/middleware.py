from collections.abc import Callable

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware import common
from django.utils.deprecation import MiddlewareMixin

from games.records.files import MAX_FILE_BYTES
from tournaments.web import errors

# Room for the form around a file.
_FORM_BYTES = 10_000

View = Callable[[HttpRequest], HttpResponse]


class _SameMethodRedirect(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    """After a 301 for a missing slash, clients turn a POST into a GET that seems to succeed."""

    response_redirect_class = _SameMethodRedirect


def refuse_oversized(get_response: View) -> View:
    """Before any of the body is read: Django would first copy an upload of any size to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > MAX_FILE_BYTES + _FORM_BYTES:
            return errors.too_large(request)
        return get_response(request)

    return middleware


def no_store(get_response: View) -> View:
    """Replies hold hands and personal links, which no cache may keep."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class DatabaseOutage(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        lost = isinstance(exception, OperationalError | InterfaceError) and not (
            connection.connection and connection.is_usable()
        )
        return errors.unavailable(request) if lost else None
