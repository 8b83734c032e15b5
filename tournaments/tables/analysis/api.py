"""API endpoints for analysing a finished deal, and for playing on from one of its positions."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.not_found import NotFound
from tournaments.tables.analysis.selectors import get_analysis
from tournaments.tables.analysis.services import request_analysis
from tournaments.tables.friendlies import practice
from tournaments.tables.friendlies.api import PracticeSerializer, Sitting
from tournaments.tables.play.selectors import get_table


class EstimateSerializer(StrictSerializer):
    move = serializers.CharField()
    points = serializers.FloatField(help_text="Expected for the side. For a contract, above the table's average.")
    error = serializers.FloatField(help_text="The standard error of its difference from the best move.")


class JudgedMoveSerializer(StrictSerializer):
    number = serializers.IntegerField(help_text="Of the move, from 1. Forced moves are left out.")
    seat = serializers.IntegerField()
    move = serializers.CharField()
    estimates = EstimateSerializer(many=True, help_text="Best first.")
    loss = serializers.FloatField()
    mistake = serializers.BooleanField()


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


class PlayOnSerializer(StrictSerializer):
    move = serializers.IntegerField(help_text="How many moves have been made.")
    seat = serializers.IntegerField(required=False, help_text="Unless given, whoever moves next.")
    level = serializers.ChoiceField(list(practice.LEVELS), required=False, help_text="`hard` unless given.")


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
        """Have a finished deal analysed. It takes several seconds, and is then stored."""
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
