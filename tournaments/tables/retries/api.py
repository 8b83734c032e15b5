"""API endpoints for retrying one's own mistakes."""

from django.db.models import F
from django.db.models.functions import Coalesce
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import RulesField
from tournaments.tables.analysis.api import grade_field
from tournaments.tables.play.serializers import ViewSerializer
from tournaments.tables.retries import services
from tournaments.tables.retries.selectors import get_answer, get_position, mistakes_of, own_mistake, unsolved


class OwnMistakeSerializer(StrictSerializer):
    id = serializers.IntegerField()
    table = serializers.CharField(source="table_key")
    deal = serializers.IntegerField()
    grade = grade_field()
    tries = serializers.IntegerField()


class RetryPositionSerializer(StrictSerializer):
    id = serializers.IntegerField()
    table = serializers.CharField(source="table.key")
    deal = serializers.IntegerField(source="plan.number")
    game = serializers.CharField(source="rules.game")
    rules = RulesField()
    view = ViewSerializer(help_text="Your seat's, just before the move.")


class TrySerializer(StrictSerializer):
    move = serializers.CharField(max_length=64, help_text="One of `view.legal`.")


class MoveLossSerializer(StrictSerializer):
    move = serializers.CharField()
    loss = serializers.FloatField()
    right = serializers.BooleanField()


class RetryResultSerializer(StrictSerializer):
    move = serializers.CharField(help_text="Your answer.")
    right = serializers.BooleanField(help_text="If not, the mistake goes to the end of your list.")
    tries = serializers.IntegerField()
    options = MoveLossSerializer(many=True, help_text="Best first.")
    number = serializers.IntegerField(help_text="Of the move in its deal, from 1.")
    made = serializers.CharField(help_text="The move that you made in the game.")
    better = serializers.CharField()
    grade = grade_field()
    reason = serializers.CharField(help_text="Why `better` beats `made`.")


class MyMistakes(Endpoint):
    @extend_schema(responses=OwnMistakeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """This device's player's mistakes that they have yet to get right, in the order in which to try them."""
        mistakes = unsolved(mistakes_of(self.visitor)).annotate(
            table_key=F("analysis__table__key"), deal=F("analysis__deal"), tries=Coalesce("retry__tries", 0)
        )
        return self.page(OwnMistakeSerializer, mistakes)


class MyMistake(Endpoint):
    @extend_schema(responses=RetryPositionSerializer)
    def get(self, request: Request, mistake_id: int) -> Response:
        """The position before one of your mistakes, with the answer hidden."""
        position = get_position(self.visitor, own_mistake(self.visitor, mistake_id))
        return Response(RetryPositionSerializer(position).data)

    @extend_schema(request=TrySerializer, responses=RetryResultSerializer)
    def post(self, request: Request, mistake_id: int) -> Response:
        """Try a move in that position, and learn how it did."""
        position = get_position(self.visitor, mistake := own_mistake(self.visitor, mistake_id))
        services.answer(mistake=mistake, position=position, **self.validated_body(TrySerializer))
        return Response(RetryResultSerializer(get_answer(mistake, position)).data)
