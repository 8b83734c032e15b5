"""API endpoints for changing and resetting an organizer's password."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.clubs.accounts import passwords
from tournaments.clubs.api import OneTimeLinkSerializer
from tournaments.clubs.members import services as members_services
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import name_field, password_field


class PasswordChangeSerializer(StrictSerializer):
    old_password = password_field()
    password = password_field()


class ResetRequestSerializer(StrictSerializer):
    username = name_field()


class PasswordResetSerializer(OneTimeLinkSerializer):
    password = password_field()


class Password(Endpoint):
    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def put(self, request: Request) -> Response:
        """Change your password, which signs your browsers out."""
        account = access.require_account(self.visitor)
        passwords.change_password(account=account, **self.validated_body(PasswordChangeSerializer))
        return Response(status=204)


class PasswordResets(Endpoint):
    @extend_schema(request=ResetRequestSerializer, responses={201: OneTimeLinkSerializer})
    def post(self, request: Request) -> Response:
        """A one-time link with which an organizer chooses a new password. For the site's first account."""
        access.require_site_owner(self.visitor)
        return Response({"link": passwords.reset_link(**self.validated_body(ResetRequestSerializer))}, 201)

    @extend_schema(request=PasswordResetSerializer, responses={204: None})
    def put(self, request: Request) -> Response:
        """Choose a new password with a reset link. It revokes all the account's tokens."""
        data = self.validated_body(PasswordResetSerializer)
        passwords.reset_password(token=members_services.token_in(data["link"]), password=data["password"])
        return Response(status=204)
