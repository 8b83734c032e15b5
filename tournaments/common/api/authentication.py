"""Token authentication for the API."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from engine.translation import gettext as _
from games.lookups import look_up
from tournaments.clubs.devices.usage import note_use
from tournaments.common.visitors import Visitor
from tournaments.models import ApiToken, Seat, SignIn
from tournaments.tokens import digest


class TokenAuthentication(authentication.BaseAuthentication):
    """Authentication by an organizer's or a device's token, in the Authorization header.

    Cookies are ignored, so other sites cannot forge requests.
    """

    def authenticate(self, request: Request) -> tuple[Any, Visitor] | None:
        if "Authorization" not in request.headers:
            return None
        hashed = digest(token_of(request))
        sign_ins = look_up(SignIn, "device", hashed)
        if is_device(hashed, sign_ins):
            # Never on a move, which must stay cheap.
            if request.method == "GET":
                note_use(request, sign_ins, browser=False)
            return None, Visitor(device=hashed)
        token = ApiToken.objects.select_related("account").filter(digest=hashed).first()
        if token is None:
            why = sign_ins[-1].explanation if sign_ins else _("That token is unknown or revoked.")
            raise exceptions.AuthenticationFailed(why)
        return (None, Visitor(reader=token.account)) if token.read_only else (token.account, Visitor(token.account))

    def authenticate_header(self, request: Request) -> str:
        return "Token"


def is_device(hashed: str, sign_ins: Iterable[SignIn] | None = None) -> bool:
    """Return whether this token digest belongs to a signed-in player's or a seated guest's device."""
    found = look_up(SignIn, "device", hashed) if sign_ins is None else sign_ins
    return any(not each.ended_at for each in found) or Seat.objects.filter(guest=hashed, guest__gt="").exists()


def token_of(request: Request) -> str:
    """Return the token in the request's Authorization header, whose scheme must be Token or Bearer."""
    scheme, __, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() not in ("token", "bearer"):
        raise exceptions.AuthenticationFailed(_("Send the header as `Authorization: Token …`."))
    return token.strip()


class TokenScheme(OpenApiAuthenticationExtension):
    """The description of `TokenAuthentication` in the OpenAPI schema."""

    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "`Token …` and `Bearer …` both work."}
