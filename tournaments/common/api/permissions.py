"""The one check that keeps a read-only token from writing."""

from typing import Any

from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from engine.translation import gettext as _
from tournaments.common.api.authentication import token_of
from tournaments.common.errors import Refused
from tournaments.common.visitors import Visitor
from tournaments.models import ApiToken
from tournaments.tokens import digest


class ReadOnlyToken(Refused):
    """A refusal of what only a token that can write may do."""

    status = 403

    def __init__(self) -> None:
        text = _("This token is read-only. It cannot change anything, or read links, codes, emails or the archive.")
        super().__init__(text, code="read_only_token")


class ReadOnlyTokensOnlyRead(BasePermission):
    """Refuses a read-only token every method that can write, except the one that revokes it."""

    def has_permission(self, request: Request, view: Any) -> bool:
        writes = request.method not in SAFE_METHODS and request.method != getattr(view, "revoking_method", None)
        if writes and _is_read_only(request):
            raise ReadOnlyToken
        return True


def _is_read_only(request: Request) -> bool:
    auth: object = request.auth
    if isinstance(auth, Visitor):
        return auth.reader is not None
    # A view that needs no token has not looked this one up.
    sent = "Authorization" in request.headers
    return sent and ApiToken.objects.filter(digest=digest(token_of(request)), read_only=True).exists()
