"""API endpoints for getting a token as an organizer or a player, seeing whose it is, and showing the sample club."""

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.accounts import passwords, services
from tournaments.clubs.api import ClubSerializer
from tournaments.clubs.members import services as members_services
from tournaments.clubs.members import signing_out
from tournaments.clubs.members.api import PlayerSerializer
from tournaments.common.api.authentication import is_device, token_of
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import name_field, password_field
from tournaments.common.visitors import address_of
from tournaments.maintenance import demo
from tournaments.models import Account
from tournaments.tables.seats import devices
from tournaments.tokens import digest, new_token


class CredentialsSerializer(StrictSerializer):
    username = name_field()
    password = password_field()


class NewTokenSerializer(CredentialsSerializer):
    read_only = serializers.BooleanField(  # type: ignore[assignment]
        default=False, help_text="Whether it can only read, and then no links, codes, emails or archive."
    )


class AcceptanceSerializer(CredentialsSerializer):
    link = serializers.CharField(help_text="The one-time link from the site's owner, an organizer or a command.")
    club_name = name_field(default="", help_text="Needed where the link creates a club.")


class TokenSerializer(StrictSerializer):
    token = serializers.CharField(help_text="Shown only once.")


class OrganizerSerializer(TokenSerializer):
    club = ClubSerializer()


class ClaimSerializer(StrictSerializer):
    link = serializers.CharField(help_text="A personal link.")
    carry_on = serializers.BooleanField(
        default=True, help_text="Also ask for the player's seats in games being played, unless they use a browser."
    )


class DeviceSerializer(TokenSerializer):
    player = PlayerSerializer()


class MeSerializer(StrictSerializer):
    username = serializers.CharField(allow_null=True)
    read_only = serializers.BooleanField()  # type: ignore[assignment]
    organizes = ClubSerializer(many=True)
    plays_as = PlayerSerializer(many=True)


class DemoSerializer(StrictSerializer):
    shown = serializers.BooleanField()


class Invitations(Endpoint):
    @extend_schema(request=AcceptanceSerializer, responses={201: OrganizerSerializer})
    def post(self, request: Request) -> Response:
        """Become a club's organizer with a one-time link, as a new account or an existing one."""
        data = self.validated_body(AcceptanceSerializer)
        link, club_name = members_services.token_in(data.pop("link")), data.pop("club_name")
        services.find_invitation(link)
        account = passwords.account_with(**data, address=address_of(request)) or services.new_account(**data)
        club = services.accept_invitation(token=link, account=account, club_name=club_name)
        services.remember_device(account=account, device=self.visitor.device)
        return Response(OrganizerSerializer({"token": services.issue_token(account=account), "club": club}).data, 201)


class Tokens(Endpoint):
    # Whoever finds a leaked token, even a read-only one, can put an end to it.
    revoking_method = "DELETE"
    counts_on_trial = False

    @extend_schema(request=NewTokenSerializer, responses={201: TokenSerializer})
    def post(self, request: Request) -> Response:
        """Get an organizer's token, which may be read-only."""
        data = self.validated_body(NewTokenSerializer)
        read_only = data.pop("read_only")
        account = passwords.account_with(**data, address=address_of(request))
        if account is None:
            raise exceptions.AuthenticationFailed(_("That name and password do not match."))
        services.remember_device(account=account, device=self.visitor.device)
        return Response({"token": services.issue_token(account=account, read_only=read_only)}, 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Revoke the token that this request carries, or sign its device out."""
        services.revoke_token(token=token_of(request))
        if self.visitor.device:
            signing_out.forget(device=self.visitor.device)
        return Response(status=204)


class Devices(Endpoint):
    # The link is the proof, and a token that has been signed out may be used to return.
    authentication_classes = []

    @extend_schema(request=ClaimSerializer, responses={201: DeviceSerializer})
    def post(self, request: Request) -> Response:
        """Sign in as a player, whose other devices stay signed in. To move a hand in mid-deal, the table must agree."""
        data = self.validated_body(ClaimSerializer)
        player = members_services.player_for_link(data["link"], address_of(request))
        token = token_of(request) if "Authorization" in request.headers else ""
        account = Account.objects.filter(tokens__digest=digest(token)).first()
        if not (is_device(digest(token)) or player.sign_ins.filter(device=digest(token)).exists()):
            token = new_token()
        devices.claim(player=player, device=digest(token), carry_on=data["carry_on"])
        services.remember_device(account=account, device=digest(token))
        return Response(DeviceSerializer({"token": token, "player": player}).data, 201)


class Me(Endpoint):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Whose token this is."""
        if request.auth is None:
            raise exceptions.NotAuthenticated
        account = self.visitor.account or self.visitor.reader
        me = {
            "username": account.username if account else None,
            "read_only": self.visitor.reader is not None,
            "organizes": account.clubs.all() if account else [],
            "plays_as": access.players_on(self.visitor).select_related("club"),
        }
        return Response(MeSerializer(me).data)


class Demo(Endpoint):
    @extend_schema(request=DemoSerializer, responses=DemoSerializer)
    def put(self, request: Request) -> Response:
        """Hide or show the sample club. For the site's first account."""
        access.require_site_owner(self.visitor)
        data = self.validated_body(DemoSerializer)
        demo.show_demo(**data)
        return Response(data)
