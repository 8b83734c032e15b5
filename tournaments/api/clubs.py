"""Clubs, their members and their ratings."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import access
from tournaments.api.base import Endpoint, Shape
from tournaments.api.fields import PageField, name_field
from tournaments.models import Player, Pool
from tournaments.services import accounts, clubs, members
from tournaments.sights.lists import leaderboard


class ClubSerializer(Shape):
    slug = serializers.SlugField(read_only=True)
    name = name_field()
    published = serializers.BooleanField(help_text="Whether outsiders can see the club's pages.")
    time_zone = serializers.CharField(
        max_length=64, help_text="For its pages, like Europe/Warsaw. The API's times are UTC."
    )
    invented = serializers.BooleanField(read_only=True, help_text="Sample data: its people do not exist.")
    url = PageField()


class PlayerSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = name_field()
    club = serializers.SlugField(source="club.slug", read_only=True)


class MemberSerializer(PlayerSerializer):
    signed_in = serializers.SerializerMethodField()

    def get_signed_in(self, player: Player) -> bool:
        return bool(player.device)


class LinkSerializer(Shape):
    player = PlayerSerializer()
    link = serializers.URLField(help_text="Shown only once.")


class InvitationLinkSerializer(Shape):
    link = serializers.URLField()


class PoolSerializer(Shape):
    pool = serializers.ChoiceField(Pool.choices)


class RatingSerializer(Shape):
    rank = serializers.IntegerField()
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")
    ordinal = serializers.FloatField()
    mu = serializers.FloatField()
    sigma = serializers.FloatField()
    games = serializers.IntegerField()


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


class Members(Endpoint):
    @extend_schema(responses=MemberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The club's members. For its organizers."""
        return self.page(MemberSerializer, access.organized_club(self.visitor, slug).players.all())


class Ratings(Endpoint):
    @extend_schema(parameters=[PoolSerializer], responses=RatingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The leaderboard, best first."""
        club = access.club(self.visitor, slug)
        return self.page(RatingSerializer, leaderboard(club, self.query(PoolSerializer)["pool"]))


class Member(Endpoint):
    @extend_schema(request=PlayerSerializer, responses=MemberSerializer)
    def patch(self, request: Request, player_id: int) -> Response:
        """Rename a player."""
        player = access.organized_player(self.visitor, player_id)
        members.rename(player=player, **self.read(PlayerSerializer))
        return Response(MemberSerializer(player).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Delete a member who is in no tournament or game."""
        members.delete_member(player=access.organized_player(self.visitor, player_id))
        return Response(status=204)


class MemberLinks(Endpoint):
    @extend_schema(request=None, responses={201: LinkSerializer})
    def post(self, request: Request, player_id: int) -> Response:
        """Make a personal link. Earlier ones go on working."""
        player = access.organized_player(self.visitor, player_id)
        (link,) = members.issue_links(players=[player])
        return Response(LinkSerializer({"player": player, "link": link}).data, 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Revoke all of a player's links, and sign their device out."""
        members.revoke_links(player=access.organized_player(self.visitor, player_id))
        return Response(status=204)
