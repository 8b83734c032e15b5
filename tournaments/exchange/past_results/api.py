"""API endpoints that import, list and withdraw a club's results from before Trickbook."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import GAMES
from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer, UploadEndpoint, upload_of
from tournaments.common.api.fields import texts
from tournaments.exchange.api import ImportedSerializer, ImportOptionsSerializer, columns_field, option_field
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.parsers.results.dates import ORDERS
from tournaments.exchange.parsers.results.options import LAYOUTS, PAIRINGS, RANKINGS, ROLES, ZEROS, Options
from tournaments.exchange.past_results import services
from tournaments.models import Pool
from tournaments.ratings.selectors import past_games_of


class PastOptionsSerializer(ImportOptionsSerializer):
    game = serializers.ChoiceField(list(GAMES))
    partners = serializers.BooleanField(default=False)
    layout = option_field(LAYOUTS, "How the sheet holds its games.")
    columns = columns_field("date,,name,score", ROLES)
    rank_by = option_field(RANKINGS, "Whether the highest or lowest score wins, or the numbers are places.")
    pairing = option_field(PAIRINGS, "Which of four players are partners, where no column says.")
    zero = option_field(ZEROS, "What 0 means in a player's column.")
    date_order = option_field(ORDERS, "Whether the day, month or year comes first.")
    date = serializers.DateField(default=None, help_text="For a file with no dates.")


class PastImportSerializer(StrictSerializer):
    id = serializers.IntegerField()
    pool = serializers.ChoiceField(Pool.choices)
    games = serializers.IntegerField(source="game_count")
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    at = serializers.DateTimeField()


class ScoreField(serializers.FloatField):
    """A score, which is written without a fraction if it is whole."""

    def to_representation(self, value: float) -> Any:
        return value


class ReadSideSerializer(StrictSerializer):
    names = texts()
    score = ScoreField()
    place = serializers.IntegerField()


class ReadGameSerializer(StrictSerializer):
    day = serializers.DateField()
    rank_by = serializers.ChoiceField(list(RANKINGS))
    sides = ReadSideSerializer(many=True, help_text="Best first.")


class PastImportedSerializer(ImportedSerializer):
    id = serializers.IntegerField(source="source.pk", allow_null=True, help_text="Null if nothing was stored.")
    added = serializers.IntegerField()
    known = serializers.IntegerField(help_text="Games that had been imported before.")
    newcomers = texts(help_text="The names that were not members yet.")
    first_games = ReadGameSerializer(many=True, help_text="The first few that are new, as they are stored.")


class SitterSerializer(StrictSerializer):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a bot or a guest.")
    name = serializers.CharField()


class SideSerializer(StrictSerializer):
    players = SitterSerializer(many=True)
    score = ScoreField(help_text="The place, in an imported game that is ranked by `places`.")
    place = serializers.IntegerField()


class PastGameSerializer(StrictSerializer):
    day = serializers.DateField()
    pool = serializers.ChoiceField(Pool.choices, source="source.pool")
    rank_by = serializers.ChoiceField(list(RANKINGS))
    sides = SideSerializer(many=True, help_text="Best first.")


class PastImports(UploadEndpoint):
    holds_no_secrets = True

    @extend_schema(responses=PastImportSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The imports of past results, latest first."""
        return self.page(PastImportSerializer, access.organized_club(self.visitor, slug).past_imports.all())

    @extend_schema(
        parameters=[PastOptionsSerializer],
        request=upload_of("application/octet-stream"),
        responses={201: PastImportedSerializer, 200: PastImportedSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Import a spreadsheet of games' final scores, as the body or as `file`. One bad row refuses them all."""
        club, given = access.organized_club(self.visitor, slug), self.validated_query(PastOptionsSerializer)
        options = Options.of(given)
        layouts = services.find_layouts(club=club, data=read_file(self.file()), options=options)
        imported = services.import_results(
            club=club, layouts=layouts, options=options, answers=Answers.of(given), dry_run=given["dry_run"]
        )
        return Response(PastImportedSerializer(imported).data, 201 if imported.source else 200)


class PastImportDetailView(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, import_id: int) -> Response:
        """Withdraw the games that an import added, and rate again without them."""
        services.withdraw(
            source=get_object_or_404(access.organized_club(self.visitor, slug).past_imports, pk=import_id)
        )
        return Response(status=204)


class PastGames(Endpoint):
    @extend_schema(responses=PastGameSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The imported games, which are totals only, latest first."""
        return self.page(PastGameSerializer, past_games_of(access.club(self.visitor, slug)))
