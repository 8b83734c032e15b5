"""Rounds, their tables, and the standings."""

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import access
from tournaments.api.base import Endpoint, FileEndpoint, Shape
from tournaments.api.fields import PageField, numbers
from tournaments.files.standings import CONTENT_TYPES, download_standings, plain_rows
from tournaments.models import Round, Table
from tournaments.services import rounds
from tournaments.sights import lists
from tournaments.sights.results import standings_of


class StartSerializer(Shape):
    draw = serializers.IntegerField(required=False, help_text="Refuse unless the preview is still this one.")


class RoundSerializer(Shape):
    draw = serializers.IntegerField(source="pk", help_text="Changes when the round is drawn again.")
    number = serializers.IntegerField()
    started_at = serializers.DateTimeField(allow_null=True, help_text="Null while it is a preview.")
    repeats = serializers.IntegerField(help_text="Meetings between entrants who have met before.")
    sitting_out = serializers.SerializerMethodField()

    def get_sitting_out(self, round: Round) -> list[int]:
        """Entrant ids."""
        return [entrant.pk for entrant in round.sitting_out.all()]


class SeatingSerializer(Shape):
    number = serializers.IntegerField()
    name = serializers.CharField()
    entrant = serializers.IntegerField(source="entrant_id", allow_null=True)
    player = serializers.IntegerField(source="player_id", allow_null=True)


class ProgressSerializer(Shape):
    deal = serializers.IntegerField()
    deal_count = serializers.IntegerField()
    deals_finished = serializers.IntegerField()
    turn = serializers.IntegerField(allow_null=True)
    totals = numbers(help_text="By seat.")
    moved_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)


class TableSummarySerializer(Shape):
    key = serializers.CharField()
    url = PageField()
    kind = serializers.ChoiceField(Table.Kind.choices)
    tournament = serializers.CharField(source="tournament.key", allow_null=True)
    round = serializers.IntegerField(source="round.number", allow_null=True)
    number = serializers.IntegerField()
    seats = SeatingSerializer(many=True)
    progress = ProgressSerializer(source="game", allow_null=True, help_text="Null until the cards are dealt.")


class StandingSerializer(Shape):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.FloatField()
    score = serializers.IntegerField()
    games = serializers.IntegerField()
    above_mean = serializers.FloatField()
    wins = serializers.IntegerField()
    opponents_points = serializers.FloatField()


class Rounds(Endpoint):
    @extend_schema(responses=RoundSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The rounds that have started and, for organizers, the preview."""
        found = access.rounds(self.visitor, access.tournament(self.visitor, key))
        return self.page(RoundSerializer, found.prefetch_related("sitting_out"))

    @extend_schema(request=None, responses={201: RoundSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Draw the next round as a preview, replacing any earlier preview."""
        round = rounds.draw_round(tournament=access.organized_tournament(self.visitor, key))
        return Response(RoundSerializer(round).data, 201)


class StartRound(Endpoint):
    @extend_schema(request=StartSerializer, responses=RoundSerializer)
    def post(self, request: Request, key: str, number: int) -> Response:
        """Deal at every table of the preview. Safe to repeat."""
        tournament = access.organized_tournament(self.visitor, key)
        round = rounds.start_round(
            tournament=tournament, number=number, by=self.visitor.account, **self.read(StartSerializer)
        )
        return Response(RoundSerializer(round).data)


class RoundTables(Endpoint):
    @extend_schema(responses=TableSummarySerializer(many=True))
    def get(self, request: Request, key: str, number: int) -> Response:
        """A round's seating, and each table's progress."""
        found = access.rounds(self.visitor, access.tournament(self.visitor, key))
        return self.page(TableSummarySerializer, lists.tables_of(get_object_or_404(found, number=number)))


class MyTables(Endpoint):
    @extend_schema(responses=TableSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """The tables at which this device has a seat, latest first."""
        return self.page(TableSummarySerializer, lists.tables_held_by(self.visitor))


class Standings(Endpoint):
    @extend_schema(responses=StandingSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The standings, from the tables that have finished."""
        return self.page(StandingSerializer, plain_rows(standings_of(access.tournament(self.visitor, key))))


class StandingsFile(FileEndpoint):
    @extend_schema(
        operation_id="tournaments_standings_export",
        parameters=[OpenApiParameter("extension", location="path", enum=list(CONTENT_TYPES))],
        responses={(200, kind): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()},
    )
    def get(self, request: Request, key: str, extension: str) -> HttpResponseBase:
        """The standings as a file."""
        return download_standings(access.tournament(self.visitor, key), extension)
