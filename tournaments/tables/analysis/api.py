"""API endpoints for analysing a finished deal or a whole game, and for playing on from a position."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.live import socket_path
from tournaments.common.not_found import NotFound
from tournaments.tables.analysis.reviews import ReviewDetail, get_review
from tournaments.tables.analysis.selectors import get_analysis
from tournaments.tables.analysis.services import hurry, request_analysis, request_review
from tournaments.tables.friendlies import practice
from tournaments.tables.friendlies.api import PracticeSerializer, Sitting
from tournaments.tables.play.selectors import get_table


class EstimateSerializer(StrictSerializer):
    move = serializers.CharField()
    points = serializers.FloatField(help_text="Expected for the side. For a contract, above the table's average.")
    error = serializers.FloatField(help_text="The standard error of its difference from the best move.")


def grade_field() -> serializers.CharField:
    return serializers.CharField(allow_blank=True, help_text="`slip`, `mistake` or `blunder`; empty if it has none.")


class JudgedMoveSerializer(StrictSerializer):
    number = serializers.IntegerField(help_text="Of the move, from 1. Forced moves are left out.")
    seat = serializers.IntegerField()
    move = serializers.CharField()
    estimates = EstimateSerializer(many=True, help_text="Best first.")
    loss = serializers.FloatField()
    mistake = serializers.BooleanField(help_text="False until playouts have confirmed it.")
    grade = grade_field()


class PlayerVerdictSerializer(StrictSerializer):
    seat = serializers.IntegerField()
    decisions = serializers.IntegerField()
    average_loss = serializers.FloatField()
    costliest = JudgedMoveSerializer(many=True, help_text="Up to three, the worst first.")


class AnalysisSerializer(StrictSerializer):
    finished = serializers.BooleanField()
    total = serializers.IntegerField(help_text="How many decisions there will be.")
    decisions = JudgedMoveSerializer(many=True)
    players = PlayerVerdictSerializer(many=True, help_text="Empty until it is finished.")


class PlayerReviewSerializer(StrictSerializer):
    seat = serializers.IntegerField()
    accuracy = serializers.FloatField(
        allow_null=True, help_text="From 0 to 100. Null with no decisions, and for a medium bot or one in today's deal."
    )
    approximate = serializers.BooleanField(help_text="The accuracy is a bot's whose moves have not been checked yet.")
    decisions = serializers.IntegerField()
    bot = serializers.BooleanField(help_text="No person made any of its decisions, so the figures are the bot's.")
    score = serializers.IntegerField(source="total.score", help_text="Its side's points in the review's `deals`.")
    luck = serializers.FloatField(source="total.luck", help_text="What its cards were worth, above the `average`.")
    play = serializers.FloatField(source="total.play", help_text="Its score, above what its cards were worth.")


class MistakeSerializer(StrictSerializer):
    id = serializers.IntegerField(help_text="Its player can retry it under `me/mistakes/`.")
    deal = serializers.IntegerField(source="line.number")
    number = serializers.IntegerField(help_text="Of the move, from 1.")
    seat = serializers.IntegerField()
    move = serializers.CharField()
    better = serializers.CharField()
    loss = serializers.FloatField()
    grade = grade_field()
    reason = serializers.CharField(help_text="One sentence.")


class ReviewSerializer(StrictSerializer):
    finished = serializers.BooleanField(help_text="Every finished deal is analysed, and no move waits to be confirmed.")
    running = serializers.BooleanField(help_text="More is on its way. If neither this nor `finished`, ask for it.")
    deals = serializers.ListField(child=serializers.IntegerField(), help_text="Those behind the figures.")
    average = serializers.FloatField(help_text="What the table's cards were worth in them, on average.")
    players = PlayerReviewSerializer(many=True)
    mistakes = MistakeSerializer(many=True, help_text="Those confirmed so far, in the order played.")
    socket = serializers.SerializerMethodField()

    def get_socket(self, detail: ReviewDetail) -> str:
        """The path of a WebSocket that says when the review changes."""
        return socket_path(*detail.topics)


class PlayOnSerializer(StrictSerializer):
    move = serializers.IntegerField(help_text="How many moves have been made.")
    seat = serializers.IntegerField(required=False, help_text="Unless given, whoever moves next.")
    level = serializers.ChoiceField(list(practice.LEVELS), required=False, help_text="`hard` unless given.")


class GameAnalysis(Endpoint):
    @extend_schema(responses=ReviewSerializer)
    def get(self, request: Request, key: str) -> Response:
        """A game's review, as far as it has got: accuracy, luck and play, and the mistakes."""
        detail = get_review(self.visitor, table := access.table(self.visitor, key))
        if detail.running and not self.visitor.reader:
            hurry(table=table)
        return Response(ReviewSerializer(detail).data)

    @extend_schema(request=None, responses={202: ReviewSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Have every finished deal analysed, with the bots' moves."""
        table = access.table(self.visitor, key)
        request_review(table=table, by=self.requester)
        return Response(ReviewSerializer(get_review(self.visitor, table)).data, 202)


class DealAnalysis(Endpoint):
    @extend_schema(responses=AnalysisSerializer)
    def get(self, request: Request, key: str, number: int) -> Response:
        """A deal's analysis, as far as it has got."""
        detail = get_analysis(access.table(self.visitor, key), number)
        if detail is None:
            raise NotFound(_("Nobody has asked for this deal to be analysed."))
        return Response(AnalysisSerializer(detail).data)

    @extend_schema(request=None, responses={202: AnalysisSerializer})
    def post(self, request: Request, key: str, number: int) -> Response:
        """Have a finished deal analysed, with the bots' moves. It takes a few seconds, and is then stored."""
        table = access.table(self.visitor, key)
        request_analysis(table=table, deal=number, by=self.requester)
        return Response(AnalysisSerializer(get_analysis(table, number)).data, 202)


class PlayOn(Sitting):
    @extend_schema(request=PlayOnSerializer, responses={201: PracticeSerializer})
    def post(self, request: Request, key: str, number: int) -> Response:
        """Start a practice game from a position in a finished deal."""
        source, (token, visitor) = access.table(self.visitor, key), self.as_device()
        table = practice.play_on(
            device=visitor.device, table=source, deal=number, by=self.requester, **self.validated_body(PlayOnSerializer)
        )
        return Response(PracticeSerializer({"token": token, "table": get_table(visitor, table)}).data, 201)
