"""Clubs."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import access
from tournaments.api.base import Endpoint, Shape
from tournaments.api.fields import PageField, name_field
from tournaments.services import accounts, clubs


class ClubSerializer(Shape):
    slug = serializers.SlugField(read_only=True)
    name = name_field()
    published = serializers.BooleanField(help_text="Whether outsiders can see the club's pages.")
    time_zone = serializers.CharField(
        max_length=64, help_text="For its pages, like Europe/Warsaw. The API's times are UTC."
    )
    invented = serializers.BooleanField(read_only=True, help_text="Sample data: its people do not exist.")
    url = PageField()


class InvitationLinkSerializer(Shape):
    link = serializers.URLField()


class Clubs(Endpoint):
    @extend_schema(responses=ClubSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your clubs, and published ones."""
        return self.page(ClubSerializer, access.visible_clubs(self.visitor))


class ClubDetail(Endpoint):
    @extend_schema(responses=ClubSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A club."""
        return Response(ClubSerializer(access.club(self.visitor, slug)).data)

    @extend_schema(request=ClubSerializer, responses=ClubSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Rename or publish a club, or set its time zone."""
        club = access.organized_club(self.visitor, slug)
        clubs.change_club(club=club, **self.read(ClubSerializer, partial=True))
        return Response(ClubSerializer(club).data)


class ClubInvitations(Endpoint):
    @extend_schema(request=None, responses={201: InvitationLinkSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """A one-time link for another organizer. It replaces any earlier one."""
        return Response({"link": accounts.invite(club=access.organized_club(self.visitor, slug))}, 201)
