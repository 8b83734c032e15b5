"""League tables over chosen tournaments."""

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import EXTENSION, SPREADSHEETS, Endpoint, FileEndpoint, StrictSerializer
from tournaments.common.api.fields import PageField, name_field, numbers, texts
from tournaments.common.bounds import BOUNDS
from tournaments.exchange.exports.club import season_report
from tournaments.exchange.exports.downloads import download_report
from tournaments.models import Season
from tournaments.ratings.seasons.selectors import get_season
from tournaments.ratings.seasons.services import delete_season, save_season


class SeasonSerializer(StrictSerializer):
    id = serializers.IntegerField(read_only=True)
    name = name_field()
    place_points = numbers(required=False, help_text="For first place, second, and so on.")
    other_points = serializers.IntegerField(
        required=False, help_text="For every place after those.", **BOUNDS["other_points"]
    )
    best = serializers.IntegerField(
        required=False, allow_null=True, help_text="How many results count. Null for all.", **BOUNDS["best"]
    )
    url = PageField()


class SeasonSetupSerializer(SeasonSerializer):
    tournaments = texts(required=False, help_text="Their keys. Outsiders are shown only the listed ones.")


class PlacingSerializer(StrictSerializer):
    tournament = serializers.CharField(help_text="Its name.")
    rank = serializers.IntegerField()
    points = serializers.FloatField()
    counts = serializers.BooleanField()


class LeagueRowSerializer(StrictSerializer):
    rank = serializers.IntegerField()
    player = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.FloatField()
    placings = PlacingSerializer(many=True)


class _SeasonEndpoint(Endpoint):
    def show(self, season: Season, status: int = 200) -> Response:
        keys = (
            access.listed_tournaments(self.visitor).filter(seasons=season).order_by("pk").values_list("key", flat=True)
        )
        return Response({**SeasonSerializer(season).data, "tournaments": list(keys)}, status)


class Seasons(_SeasonEndpoint):
    @extend_schema(responses=SeasonSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The club's seasons, latest first."""
        return self.page(SeasonSerializer, access.club(self.visitor, slug).seasons.all())

    @extend_schema(request=SeasonSetupSerializer, responses={201: SeasonSetupSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a season."""
        season = Season(club=access.organized_club(self.visitor, slug))
        return self.show(save_season(season=season, **self.validated_body(SeasonSetupSerializer)), 201)


class SeasonDetailView(_SeasonEndpoint):
    @extend_schema(responses=SeasonSetupSerializer)
    def get(self, request: Request, slug: str, season_id: int) -> Response:
        """A season's settings."""
        return self.show(access.season(access.club(self.visitor, slug), season_id))

    @extend_schema(request=SeasonSetupSerializer, responses=SeasonSetupSerializer)
    def patch(self, request: Request, slug: str, season_id: int) -> Response:
        """Change a season's name, points or tournaments."""
        season = access.season(access.organized_club(self.visitor, slug), season_id)
        return self.show(save_season(season=season, **self.validated_body(SeasonSetupSerializer, partial=True)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, season_id: int) -> Response:
        """Delete a season. Its tournaments stay."""
        delete_season(season=access.season(access.organized_club(self.visitor, slug), season_id))
        return Response(status=204)


class SeasonTable(Endpoint):
    @extend_schema(responses=LeagueRowSerializer(many=True))
    def get(self, request: Request, slug: str, season_id: int) -> Response:
        """The league table, from the tournaments whose standings are published."""
        detail = get_season(access.season(access.club(self.visitor, slug), season_id))
        return self.page(
            LeagueRowSerializer,
            detail.rows,
            lambda page: [
                {
                    **row._asdict(),
                    "name": detail.names[row.player],
                    "placings": [
                        each._replace(tournament=detail.tournaments[each.tournament].name) for each in row.placings
                    ],
                }
                for row in page
            ],
        )


class SeasonFile(FileEndpoint):
    @extend_schema(operation_id="clubs_seasons_export", parameters=[EXTENSION], responses=SPREADSHEETS)
    def get(self, request: Request, slug: str, season_id: int, extension: str) -> HttpResponseBase:
        """The league table as a file."""
        season = access.season(access.club(self.visitor, slug), season_id)
        return download_report(season_report(season), season.name, extension)
