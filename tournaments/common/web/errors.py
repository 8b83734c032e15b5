"""Error pages. Under /api/ they are JSON, and for htmx a line of text."""

import sys
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from engine.words import say
from games.records.files import TOO_LARGE
from tournaments.common.web.responses import from_htmx, plain
from tournaments.config import disk


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = say("The request was malformed.")
    if isinstance(exception, RequestDataTooBig):
        text = say("The request is over {size:g} MB.", size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20)
    elif isinstance(exception, DisallowedHost):
        text = say("This site does not answer to that address. Start it with --lan, or set TRICKBOOK_URL to it.")
    return _error(request, 400, "bad_request", say("That did not work"), text)


def too_large(request: HttpRequest) -> HttpResponse:
    return _error(request, 413, "too_large", say("That is too large"), say(TOO_LARGE) + ".")


def stalled(request: HttpRequest) -> HttpResponse:
    text = say("The upload stopped before it was complete, so nothing was saved. Check your connection and try again.")
    return _error(request, 408, "stalled", say("That did not work"), text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "forbidden", say("That is not yours to do"), str(exception))


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = say("Reload the page and try again. Trickbook needs cookies to be allowed.")
    return _error(request, 403, "expired", say("This page has expired"), text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = say("The link may be mistyped or for members only, or its organizer may have replaced or closed it.")
    return _error(request, 404, "not_found", say("Nothing here"), text)


def server_error(request: HttpRequest) -> HttpResponse:
    # Errors outside a view, such as in saving a session, come straight here.
    if disk.is_full(sys.exception()):
        return disk_full(request)
    text = say("The fault is in Trickbook, and has been logged on the server. Try again.")
    return _error(request, 500, "server_error", say("Something went wrong"), text)


def unavailable(request: HttpRequest) -> HttpResponse:
    text = say("The site cannot reach its database just now. Try again in a moment.")
    return _error(request, 503, "unavailable", say("Something went wrong"), text)


def disk_full(request: HttpRequest) -> HttpResponse:
    text = say("That was not saved: the server’s disk is full or cannot be written to. Tell whoever runs this site.")
    return _error(request, 503, "disk_full", say("Something went wrong"), text)


def _error(request: HttpRequest, status: int, code: str, title: str, text: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": text}, status=status)
    if from_htmx(request):
        return plain(text, status)
    sign_in = f"{reverse('sign_in')}?{urlencode({'next': request.path if request.method == 'GET' else '/'})}"
    context = {"title": title, "text": text, "sign_in": sign_in if status in (403, 404) else None}
    return render(request, "error.html", context, status=status)
