"""Error pages. Under /api/ they are JSON, and for htmx a line of text."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from engine.translation import gettext as _
from games.records.files import TOO_LARGE
from tournaments.common.web.responses import from_htmx, plain
from tournaments.config import disk


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("The request was malformed.")
    if isinstance(exception, RequestDataTooBig):
        text = _("The request is over {size:g} MB.").format(size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20)
    elif isinstance(exception, DisallowedHost):
        text = _("This site does not answer to that address. Start it with --lan, or set TRICKBOOK_URL to it.")
    return _error(request, 400, "bad_request", _("That did not work"), text)


def too_large(request: HttpRequest) -> HttpResponse:
    return _error(request, 413, "too_large", _("That is too large"), _(TOO_LARGE) + ".")


def stalled(request: HttpRequest) -> HttpResponse:
    """Return the 408 page for an upload that stopped before it was complete."""
    text = _("The upload stopped before it was complete, so nothing was saved. Check your connection and try again.")
    return _error(request, 408, "stalled", _("That did not work"), text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "forbidden", _("You do not have permission for that"), str(exception))


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Return the 403 page for a failed CSRF check."""
    text = _("Reload the page and try again. Trickbook needs cookies to be allowed.")
    return _error(request, 403, "expired", _("This page has expired"), text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("The link may be mistyped or for members only, or its organizer may have replaced or closed it.")
    return _error(request, 404, "not_found", _("Nothing here"), text)


def server_error(request: HttpRequest) -> HttpResponse:
    # Errors outside a view, such as in saving a session, come straight here.
    if disk.is_full(sys.exception()):
        return disk_full(request)
    text = _("The fault is in Trickbook, and has been logged on the server. Try again.")
    return _error(request, 500, "server_error", _("Something went wrong"), text)


def unavailable(request: HttpRequest) -> HttpResponse:
    """Return the 503 page for a database that cannot be reached."""
    text = _("The site cannot reach its database just now. Try again in a moment.")
    return _error(request, 503, "unavailable", _("Something went wrong"), text)


def disk_full(request: HttpRequest) -> HttpResponse:
    text = _("That was not saved: the server’s disk is full or cannot be written to. Tell whoever runs this site.")
    return _error(request, 503, "disk_full", _("Something went wrong"), text)


def _error(request: HttpRequest, status: int, code: str, title: str, text: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": text}, status=status)
    if from_htmx(request):
        return plain(text, status)
    sign_in = reverse("sign_in", query={"next": request.path if request.method == "GET" else "/"})
    context = {"title": title, "text": text, "sign_in": sign_in if status in (403, 404) else None}
    return render(request, "error.html", context, status=status)
