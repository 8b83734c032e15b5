"""A club's leaderboards."""

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import EXTENSION, SPREADSHEETS, Endpoint, FileEndpoint, StrictSerializer
from tournaments.exchange.exports.club import download_ratings
from tournaments.models import Pool
from tournaments.ratings.selectors import leaderboard


class PoolSerializer(StrictSerializer):
    pool = serializers.ChoiceField(Pool.choices)


class SkillSerializer(StrictSerializer):
    rating = serializers.IntegerField(source="skill.rating", help_text="1000 + 40 × `ordinal`.")
    provisional = serializers.BooleanField(source="skill.provisional")
    ordinal = serializers.FloatField()
    mu = serializers.FloatField()
    sigma = serializers.FloatField()
    games = serializers.IntegerField()


class RatingSerializer(SkillSerializer):
    rank = serializers.IntegerField()
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")


class Ratings(Endpoint):
    @extend_schema(parameters=[PoolSerializer], responses=RatingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The leaderboard, best first."""
        club = access.club(self.visitor, slug)
        return self.page(RatingSerializer, leaderboard(club, self.validated_query(PoolSerializer)["pool"]))


class RatingsFile(FileEndpoint):
    @extend_schema(operation_id="clubs_ratings_export", parameters=[EXTENSION, PoolSerializer], responses=SPREADSHEETS)
    def get(self, request: Request, slug: str, extension: str) -> HttpResponseBase:
        """The leaderboard as a file."""
        return download_ratings(
            access.club(self.visitor, slug), self.validated_query(PoolSerializer)["pool"], extension
        )
