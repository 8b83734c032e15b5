"""Who is behind a request, and the cookie by which a browser is known as a device."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tournaments.tokens import digest, new_token
from tournaments.visitors import Visitor

DEVICE_COOKIE = "trickbook_device"
# The longest that browsers keep a cookie.
_COOKIE_SECONDS = 400 * 24 * 3600

View = Callable[..., HttpResponse]


def visitor_of(request: HttpRequest) -> Visitor:
    token = request.COOKIES.get(DEVICE_COOKIE)
    return Visitor(request.user, digest(token) if token else "")


def needs_device(view: View) -> View:
    """Sets the cookie on GET too, so that a double tap or a lost reply claims with one and the same device."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        token = request.COOKIES[DEVICE_COOKIE] = request.COOKIES.get(DEVICE_COOKIE) or new_token()
        response = view(request, **kwargs)
        response.set_cookie(
            DEVICE_COOKIE, token, _COOKIE_SECONDS, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
        )
        return response

    return wrapper
