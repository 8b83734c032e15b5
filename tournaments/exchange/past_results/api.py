"""API endpoints that import, list and withdraw a club's results from before Trickbook."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import GAMES
from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer, UploadEndpoint, upload_of
from tournaments.common.api.fields import texts
from tournaments.exchange.parsers.dates import ORDERS
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.past_results import services
from tournaments.exchange.rosters.api import encoding_field
from tournaments.models import Pool
from tournaments.ratings.selectors import past_games_of


class PastOptionsSerializer(StrictSerializer):
    game = serializers.ChoiceField(list(GAMES))
    partners = serializers.BooleanField(default=False)
    date_order = serializers.ChoiceField(list(ORDERS), default=None, help_text="Needed after `ambiguous_dates`.")
    date = serializers.DateField(source="day", default=None, help_text="For a file with no dates.")
    encoding = encoding_field()
    dry_run = serializers.BooleanField(default=False, help_text="Say what would happen, and store nothing.")


class PastImportSerializer(StrictSerializer):
    id = serializers.IntegerField()
    pool = serializers.ChoiceField(Pool.choices)
    games = serializers.IntegerField(source="game_count")
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    at = serializers.DateTimeField()


class PastImportedSerializer(StrictSerializer):
    id = serializers.IntegerField(source="source.pk", allow_null=True, help_text="Null if nothing was stored.")
    added = serializers.IntegerField()
    known = serializers.IntegerField(help_text="Games that had been imported before.")
    newcomers = texts(help_text="The names that were not members yet.")


class SitterSerializer(StrictSerializer):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a bot or a guest.")
    name = serializers.CharField()


class SideSerializer(StrictSerializer):
    players = SitterSerializer(many=True)
    score = serializers.IntegerField()


class PastGameSerializer(StrictSerializer):
    day = serializers.DateField()
    pool = serializers.ChoiceField(Pool.choices, source="source.pool")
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
        """Import rows of date, game, player and score, as the body or as `file`. One bad row refuses them all."""
        club, options = access.organized_club(self.visitor, slug), self.validated_query(PastOptionsSerializer)
        imported = services.import_results(club=club, data=read_file(self.file()), **options)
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
