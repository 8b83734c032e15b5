"""API endpoints for clubs, their organizers and invitations."""

from django.db.models import Count, Q, Value
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access, services
from tournaments.clubs.accounts import services as accounts_services
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import PageField, name_field
from tournaments.common.search import find_rows


class ClubSerializer(StrictSerializer):
    slug = serializers.SlugField(read_only=True)
    name = name_field()
    published = serializers.BooleanField(help_text="Whether outsiders can see the club's pages.")
    time_zone = serializers.CharField(
        max_length=64, help_text="For its pages, like Europe/Warsaw. The API's times are UTC."
    )
    rated_games = serializers.BooleanField(help_text="Whether games outside tournaments can be rated.")
    invented = serializers.BooleanField(read_only=True, help_text="Sample data: its people do not exist.")
    status = serializers.CharField(read_only=True, help_text="`approved`, or with limits `trial` or `suspended`.")
    url = PageField()


class OneTimeLinkSerializer(StrictSerializer):
    link = serializers.CharField()


class AccountSerializer(StrictSerializer):
    id = serializers.IntegerField()
    username = serializers.CharField()
    links = serializers.IntegerField(help_text="How many personal links they made, which removing them revokes.")
    unknown_links = serializers.IntegerField(help_text="How many more they may have made: the maker is not known.")


class RemovalSerializer(StrictSerializer):
    revoke_unknown_links = serializers.BooleanField(
        default=False, help_text="Also revoke the club's personal links whose maker is not known."
    )


class Clubs(Endpoint):
    @extend_schema(responses=ClubSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your clubs, and published ones."""
        return self.page(ClubSerializer, access.visible_clubs(self.visitor))


class ClubDetailView(Endpoint):
    @extend_schema(responses=ClubSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A club."""
        return Response(ClubSerializer(access.club(self.visitor, slug)).data)

    @extend_schema(request=ClubSerializer, responses=ClubSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Rename or publish a club, set its time zone, or turn its rated games on or off."""
        club = access.organized_club(self.visitor, slug)
        services.change_club(club=club, **self.validated_body(ClubSerializer, partial=True))
        return Response(ClubSerializer(club).data)


class ClubInvitations(Endpoint):
    @extend_schema(request=None, responses={201: OneTimeLinkSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """A one-time link for another organizer. It replaces any earlier one."""
        return Response({"link": accounts_services.invite(club=access.organized_club(self.visitor, slug))}, 201)


class Organizers(Endpoint):
    @extend_schema(responses=AccountSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """A club's organizers."""
        club = access.organized_club(self.visitor, slug)
        organizers = club.organizers.annotate(
            links=Count("personal_links", filter=Q(personal_links__player__club=club)),
            unknown_links=Value(accounts_services.links_made_by(None, club).count()),
        )
        return self.page(AccountSerializer, find_rows(organizers, field="username"))


class Organizer(Endpoint):
    @extend_schema(parameters=[RemovalSerializer], responses={204: None})
    def delete(self, request: Request, slug: str, account_id: int) -> Response:
        """Remove an organizer, unless they are the last. Open invitations and the links that they made stop working."""
        club = access.organized_club(self.visitor, slug)
        account = get_object_or_404(club.organizers, pk=account_id)
        accounts_services.remove_organizer(club=club, account=account, **self.validated_query(RemovalSerializer))
        return Response(status=204)
