"""Token authentication for the API."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from engine.translation import gettext as _
from tournaments.common.visitors import Visitor
from tournaments.models import ApiToken, Player, Seat
from tournaments.tokens import digest


class TokenAuthentication(authentication.BaseAuthentication):
    """Authentication by an organizer's or a device's token, in the Authorization header.

    Cookies are ignored, so other sites cannot forge requests.
    """

    def authenticate(self, request: Request) -> tuple[Any, Visitor] | None:
        if "Authorization" not in request.headers:
            return None
        hashed = digest(token_of(request))
        if is_device(hashed):
            return None, Visitor(device=hashed)
        token = ApiToken.objects.select_related("account").filter(digest=hashed).first()
        if token is None:
            raise exceptions.AuthenticationFailed(
                _("That token is unknown or revoked, or its player has signed in on another device.")
            )
        return (None, Visitor(reader=token.account)) if token.read_only else (token.account, Visitor(token.account))

    def authenticate_header(self, request: Request) -> str:
        return "Token"


def is_device(hashed: str) -> bool:
    """Return whether this token digest belongs to a signed-in player's or a seated guest's device."""
    return Player.objects.filter(device=hashed).exists() or Seat.objects.filter(guest=hashed, guest__gt="").exists()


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
