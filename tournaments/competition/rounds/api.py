"""API endpoints for drawing, starting and withdrawing rounds, and for listing their tables."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import PageField, numbers
from tournaments.competition.rounds import previews, services
from tournaments.models import Round, Table
from tournaments.tables.selectors import tables_held_by, tables_of


class StartSerializer(StrictSerializer):
    draw = serializers.IntegerField(required=False, help_text="Refuse unless the preview is still this one.")


class SwapSerializer(StartSerializer):
    entrants = numbers(min_length=2, max_length=2)


class UnmetSerializer(StrictSerializer):
    moved = numbers(help_text="Entrants who are not at their fixed table.")
    stranded = numbers(help_text="Sitting out because their group is too small for a table.")
    out_of_turn = numbers(help_text="Sitting out again before everyone in their group has.")
    together = serializers.ListField(child=numbers(), help_text="Pairs who were to be kept apart.")
    again = serializers.ListField(child=numbers(), help_text="The first 30 of the repeat meetings.")


class RoundSerializer(StrictSerializer):
    id = serializers.IntegerField(help_text="Fixed once it has started.")
    draw = serializers.IntegerField(source="pk", help_text="Changes when the round is drawn again.")
    number = serializers.IntegerField()
    stage = serializers.IntegerField(source="stage.number")
    by_lot = numbers(source="plan.by_lot", help_text="Those whom the cut before it split by lot, the luckiest first.")
    started_at = serializers.DateTimeField(allow_null=True, help_text="Null while it is a preview.")
    ends_at = serializers.DateTimeField(allow_null=True)
    repeats = serializers.IntegerField(help_text="Meetings between entrants who have met before.")
    sitting_out = serializers.SerializerMethodField()

    def get_sitting_out(self, round: Round) -> list[int]:
        """Entrant ids."""
        return [entrant.pk for entrant in round.sitting_out.all()]


class PreviewSerializer(RoundSerializer):
    unmet = UnmetSerializer(source="plan.unmet")


class SeatingSerializer(StrictSerializer):
    number = serializers.IntegerField()
    name = serializers.CharField()
    team = serializers.CharField(source="entrant.team", default="", help_text="Its pair's team name, if it has one.")
    entrant = serializers.IntegerField(source="entrant_id", allow_null=True)
    player = serializers.IntegerField(source="player_id", allow_null=True)


class ProgressSerializer(StrictSerializer):
    deal = serializers.IntegerField()
    deal_count = serializers.IntegerField()
    deals_finished = serializers.IntegerField()
    turn = serializers.IntegerField(allow_null=True)
    waiting = serializers.BooleanField(source="sealed", help_text="In duplicate: it waits for the other tables.")
    totals = numbers(help_text="By seat.")
    totals_only = serializers.BooleanField()
    forfeited = numbers(help_text="Seats.")
    moved_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)


class TableSummarySerializer(StrictSerializer):
    id = serializers.IntegerField(help_text="Unlike its key, it opens nothing and is never replaced.")
    key = serializers.CharField()
    url = PageField()
    kind = serializers.ChoiceField(Table.Kind.choices)
    tournament = serializers.CharField(source="tournament.key", allow_null=True)
    round = serializers.IntegerField(source="round.number", allow_null=True)
    round_id = serializers.IntegerField(allow_null=True)
    number = serializers.IntegerField()
    group = serializers.IntegerField(allow_null=True, help_text="From 0.")
    match = serializers.IntegerField(allow_null=True, help_text="Its number in the bracket.")
    real_cards = serializers.BooleanField()
    rated = serializers.BooleanField(help_text="Outside a tournament: whether it is played for ratings.")
    voided_at = serializers.DateTimeField(allow_null=True, help_text="When an organizer voided this club game.")
    verdict = serializers.ChoiceField(
        Table.Confirmation.values, allow_blank=True, help_text="Of a game scored by hand."
    )
    ends_at = serializers.DateTimeField(allow_null=True, help_text="With its extra time.")
    stop_at = serializers.DateTimeField(allow_null=True, help_text="When its last deal or Kingdom was called.")
    called_at = serializers.DateTimeField(allow_null=True, help_text="Since when it has been calling the organizer.")
    seats = SeatingSerializer(many=True)
    progress = ProgressSerializer(source="game", allow_null=True, help_text="Null until the cards are dealt.")


class Rounds(Endpoint):
    @extend_schema(responses=RoundSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The rounds that have started and, for organizers, the preview."""
        found = access.rounds(self.visitor, access.tournament(self.visitor, key))
        return self.page(
            RoundSerializer, found.select_related("stage", "plan").defer("plan__ahead").prefetch_related("sitting_out")
        )

    @extend_schema(request=None, responses={201: PreviewSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Draw the next round as a preview, replacing any earlier preview."""
        round = previews.draw_round(tournament=access.organized_tournament(self.visitor, key), by=self.visitor.account)
        return Response(PreviewSerializer(round).data, 201)


class RoundDetailView(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str, number: int) -> Response:
        """Withdraw the latest round, if nothing has been played in it."""
        tournament = access.organized_tournament(self.visitor, key)
        services.withdraw_round(tournament=tournament, number=number, by=self.visitor.account)
        return Response(status=204)


class Swap(Endpoint):
    @extend_schema(request=SwapSerializer, responses=PreviewSerializer)
    def post(self, request: Request, key: str, number: int) -> Response:
        """Swap two entrants in the preview. In a stage's first round they swap seeds, even across the cut."""
        tournament = access.organized_tournament(self.visitor, key)
        round = previews.swap(
            tournament=tournament, number=number, by=self.visitor.account, **self.validated_body(SwapSerializer)
        )
        return Response(PreviewSerializer(round).data)


class StartRound(Endpoint):
    @extend_schema(request=StartSerializer, responses=RoundSerializer)
    def post(self, request: Request, key: str, number: int) -> Response:
        """Deal at every table of the preview. Safe to repeat."""
        tournament = access.organized_tournament(self.visitor, key)
        round = services.start_round(
            tournament=tournament, number=number, by=self.visitor.account, **self.validated_body(StartSerializer)
        )
        return Response(RoundSerializer(round).data)


class RoundTables(Endpoint):
    @extend_schema(responses=TableSummarySerializer(many=True))
    def get(self, request: Request, key: str, number: int) -> Response:
        """A round's seating, and each table's progress."""
        found = access.rounds(self.visitor, access.tournament(self.visitor, key))
        return self.page(TableSummarySerializer, tables_of(get_object_or_404(found, number=number)))


class MyTables(Endpoint):
    @extend_schema(responses=TableSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """The tables at which this device has a seat: tournament games running or to be confirmed, then the latest."""
        return self.page(TableSummarySerializer, tables_held_by(self.visitor))
