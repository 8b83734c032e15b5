"""API endpoints for creating a club, and for the site's owner: its settings, clubs and invitations."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs import api as clubs_api
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.hosting import selectors, services
from tournaments.common import limits
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import name_field
from tournaments.common.errors import Refused
from tournaments.common.visitors import address_of
from tournaments.models import Club, SiteSettings


class NewClubSerializer(StrictSerializer):
    club_name = name_field()
    time_zone = serializers.CharField(max_length=64, required=False, help_text="Like Europe/Warsaw.")
    username = name_field(required=False, help_text="For a new account, with no organizer's token.")
    password = serializers.CharField(trim_whitespace=False, max_length=limits.PASSWORD_LENGTH, required=False)


class CreatedClubSerializer(StrictSerializer):
    club = clubs_api.ClubSerializer()
    token = serializers.CharField(allow_null=True, help_text="A new account's, shown only once.")


class SiteSerializer(StrictSerializer):
    club_creation = serializers.ChoiceField(
        SiteSettings.ClubCreation.values, help_text="Who can create a club with no invitation."
    )


class ClubStatusSerializer(StrictSerializer):
    status = serializers.ChoiceField(Club.Status.values)


class HostedClubSerializer(ClubStatusSerializer):
    slug = serializers.SlugField()
    name = serializers.CharField()
    organizers = serializers.ListField(child=serializers.CharField(), source="listed_organizers")
    members = serializers.IntegerField(source="member_count")
    tournaments = serializers.IntegerField(source="tournament_count")


class ClubInvitationSerializer(StrictSerializer):
    id = serializers.IntegerField(read_only=True)
    note = name_field(default="", allow_blank=True, help_text="Whom it is for. Only the site's owner sees it.")
    expires_at = serializers.DateTimeField(read_only=True)


class NewClubInvitationSerializer(ClubInvitationSerializer):
    link = serializers.CharField(help_text="Shown only once. `POST /api/invitations/` uses it.")


class Clubs(clubs_api.Clubs):
    @extend_schema(request=NewClubSerializer, responses={201: CreatedClubSerializer})
    def post(self, request: Request) -> Response:
        """Create a club, where the site allows it. With no organizer's token, create an account too."""
        account, address = self.visitor.account, address_of(request)
        selectors.require_may_create_club(account)
        data = self.validated_body(NewClubSerializer)
        for field in ("username", "password"):
            if (field in data) == bool(account):
                raise Refused(_("Give either an organizer’s token, or a new sign-in name and password."), field=field)
        if account is None:
            services.count_try(address=address)
            account = accounts_services.new_account(username=data["username"], password=data["password"])
        zone = data.get("time_zone")
        club = services.start_club(account=account, name=data["club_name"], address=address, time_zone=zone)
        accounts_services.remember_device(account=account, device=self.visitor.device)
        token = None if self.visitor.account else accounts_services.issue_token(account=account)
        return Response(CreatedClubSerializer({"club": club, "token": token}).data, 201)


class Site(Endpoint):
    @extend_schema(responses=SiteSerializer)
    def get(self, request: Request) -> Response:
        """See who can create a club on this site."""
        return Response(SiteSerializer(SiteSettings.load()).data)

    @extend_schema(request=SiteSerializer, responses=SiteSerializer)
    def put(self, request: Request) -> Response:
        """Choose who can create a club. For the site's first account."""
        access.require_site_owner(self.visitor)
        services.set_club_creation(**self.validated_body(SiteSerializer))
        return self.get(request)


class HostedClubs(Endpoint):
    @extend_schema(responses=HostedClubSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the site's clubs, those on trial first. For the site's first account."""
        access.require_site_owner(self.visitor)
        return self.page(HostedClubSerializer, selectors.hosted_clubs())


class HostedClubStatus(Endpoint):
    @extend_schema(request=ClubStatusSerializer, responses=HostedClubSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Approve a club, suspend it or put it on trial. For the site's first account."""
        access.require_site_owner(self.visitor)
        club = get_object_or_404(selectors.hosted_clubs(), slug=slug)
        services.set_status(club=club, **self.validated_body(ClubStatusSerializer))
        return Response(HostedClubSerializer(club).data)


class SiteInvitations(Endpoint):
    @extend_schema(responses=ClubInvitationSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the open invitations to create a club. For the site's first account."""
        access.require_site_owner(self.visitor)
        return self.page(ClubInvitationSerializer, selectors.open_invitations())

    @extend_schema(request=ClubInvitationSerializer, responses={201: NewClubInvitationSerializer})
    def post(self, request: Request) -> Response:
        """Make a one-time link with which someone creates a club. For the site's first account."""
        access.require_site_owner(self.visitor)
        invitation, link = services.invite_club(**self.validated_body(ClubInvitationSerializer))
        return Response({**ClubInvitationSerializer(invitation).data, "link": link}, 201)


class SiteInvitation(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, invitation_id: int) -> Response:
        """Cancel an invitation to create a club. For the site's first account."""
        access.require_site_owner(self.visitor)
        services.cancel_invitation(invitation_id=get_object_or_404(selectors.open_invitations(), pk=invitation_id).pk)
        return Response(status=204)
