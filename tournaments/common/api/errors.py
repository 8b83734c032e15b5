"""The API's exception handler.

Every error is `{"code", "detail"}`, with `fields` where particular ones are at fault, or a file's `rows`.
A question about a file also has the `choices` that answer it.
"""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from engine.translation import gettext as _
from tournaments.common.api.permissions import ReadOnlyToken
from tournaments.common.errors import Busy, Refused
from tournaments.common.not_found import NotFound
from tournaments.exchange.parsers.faults import BadRows, Question

# The API's names for what services call otherwise.
_FIELDS = {"round_count": "rounds", "seeds": "entrants"}


def handle(error: Exception, context: Any) -> Response | None:
    """Turn a refusal, or one of Django's or DRF's exceptions, into an error response. Return None for any other."""
    if isinstance(error, PermissionDenied) and getattr(context["request"].auth, "reader", None):
        error = ReadOnlyToken()
    if isinstance(error, Refused):
        fields = {"fields": {_FIELDS.get(error.field, error.field): [str(error)]}} if error.field else {}
        rows = {"rows": error.rows} if isinstance(error, BadRows) else {}
        choices = {"choices": [each._asdict() for each in error.choices]} if isinstance(error, Question) else {}
        headers = {"Retry-After": str(error.wait)} if isinstance(error, Busy) else {}
        return Response(
            {"code": error.code, "detail": str(error), **(rows or fields), **choices}, error.status, headers=headers
        )
    if isinstance(error, PermissionDenied):
        anonymous = context["request"].auth is None
        error = (exceptions.NotAuthenticated if anonymous else exceptions.PermissionDenied)(str(error))
    if isinstance(error, Http404):
        # Django's own wording names the model, and would tell a hidden thing from a missing one.
        text = str(error) if isinstance(error, NotFound) else _("There is nothing here that you can see.")
        error = exceptions.NotFound(text)
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.ValidationError):
        detail = " ".join(f"{field}: {_first(messages)}" for field, messages in response.data.items())
        response.data = {"code": "invalid", "detail": detail, "fields": response.data}
    elif response and isinstance(error, exceptions.APIException):
        response.data = {"code": error.get_codes(), "detail": str(error.detail)}
        if response.status_code == 401:
            response["WWW-Authenticate"] = "Token"
    return response


def _first(messages: Any) -> str:
    while not isinstance(messages, str):
        messages = next(iter(messages.values() if isinstance(messages, dict) else messages))
    return messages
