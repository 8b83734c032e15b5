"""Who is behind a request, and the cookie by which a browser is known as a device."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse

from tournaments.clubs import quotas
from tournaments.clubs.accounts.services import remember_device
from tournaments.common.visitors import Visitor, address_of
from tournaments.tokens import digest, new_token

DEVICE_COOKIE = "trickbook_device"
_TABLE_CODES_COOKIE = "trickbook_table_codes"
# More than one, since an earlier table's deals may still be unsent.
_MOST_TABLE_CODES = 8
# The longest that browsers keep a cookie.
_COOKIE_SECONDS = 400 * 24 * 3600

View = Callable[..., HttpResponse]


def visitor_of(request: HttpRequest) -> Visitor:
    token = request.COOKIES.get(DEVICE_COOKIE)
    visitor = Visitor(request.user, digest(token) if token else "", table_codes=_table_codes(request))
    # Only organizers have a session, so this costs players no query.
    if token and SESSION_KEY in request.session and request.session.get("device") != visitor.device:
        remember_device(account=visitor.account, device=visitor.device)
        request.session["device"] = visitor.device
    return visitor


def requester_of(request: HttpRequest) -> quotas.Requester:
    """Return whom this request is counted against in quotas."""
    return quotas.requester(visitor_of(request), address_of(request))


def needs_device(view: View) -> View:
    """Decorate a view so that the browser has a device cookie, making one if needed.

    The cookie is set on GET too, so that a double tap or a lost reply signs in with one and the same device.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        token = request.COOKIES[DEVICE_COOKIE] = request.COOKIES.get(DEVICE_COOKIE) or new_token()
        response = view(request, **kwargs)
        set_lasting_cookie(response, DEVICE_COOKIE, token)
        return response

    return wrapper


def _table_codes(request: HttpRequest) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z0-9]{16}", request.COOKIES.get(_TABLE_CODES_COOKIE, ""))[:_MOST_TABLE_CODES])


def add_table_code(request: HttpRequest, response: HttpResponse, code: str) -> None:
    """Have the browser keep a table's code, in place of its oldest if it has too many."""
    kept = [*dict.fromkeys((code, *_table_codes(request)))][:_MOST_TABLE_CODES]
    set_lasting_cookie(response, _TABLE_CODES_COOKIE, ".".join(kept))


def set_lasting_cookie(response: HttpResponse, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")
