"""API endpoints for running a round: real cards or online play, the clock, calls for an organizer and announcements."""

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.competition.desk import round_clock
from tournaments.competition.desk.calls import CAUSES, calling_tables, describe_calls
from tournaments.competition.rounds.api import TableSummarySerializer
from tournaments.models import Table
from tournaments.tables.play import announcements
from tournaments.tables.scorepad import switching
from tournaments.tables.selectors import with_seats


class DirectionSerializer(StrictSerializer):
    real_cards = serializers.BooleanField(help_text="An online deal in which someone has moved is played out first.")
    more_minutes = serializers.IntegerField(help_text="Extra time. Less than 0 takes some away.")
    stopping = serializers.BooleanField(help_text="End with the deal, or in Trix the Kingdom, being played.")


class CallSerializer(StrictSerializer):
    calling = serializers.BooleanField()


class CallReasonSerializer(StrictSerializer):
    cause = serializers.ChoiceField([cause for cause, __ in CAUSES.values()])
    player = serializers.IntegerField(allow_null=True, help_text="Who called, disputed or stopped the game.")
    deal = serializers.IntegerField(allow_null=True, help_text="The one that arrived after the game was ended.")
    text = serializers.CharField()


class WaitingCallSerializer(StrictSerializer):
    table = TableSummarySerializer()
    reasons = CallReasonSerializer(many=True)


class ClockSerializer(StrictSerializer):
    minutes = serializers.IntegerField(allow_null=True, help_text="From now. Null takes the clock away.")
    more = serializers.BooleanField(
        default=False, help_text="Add the minutes instead, or with less than 0 take them off."
    )


class AnnouncementSerializer(StrictSerializer):
    text = serializers.CharField(allow_blank=True, help_text="Empty takes it down.")


def _summary(table: Table) -> Response:
    return Response(TableSummarySerializer(with_seats(Table.objects.filter(pk=table.pk)).get()).data)


class Direction(Endpoint):
    @extend_schema(request=DirectionSerializer, responses=TableSummarySerializer)
    def patch(self, request: Request, key: str) -> Response:
        """Switch a tournament table between real cards and online, give it time, or call its last deal."""
        table, by = access.organized_table(self.visitor, key), self.visitor.account
        changes = self.validated_body(DirectionSerializer, partial=True)
        with transaction.atomic():
            if "real_cards" in changes:
                switching.set_real_cards(table=table, by=by, real_cards=changes["real_cards"])
            if "more_minutes" in changes:
                round_clock.add_time(table=table, by=by, minutes=changes["more_minutes"])
            if "stopping" in changes:
                round_clock.set_stopping(table=table, by=by, stopping=changes["stopping"])
        return _summary(table)


class Call(Endpoint):
    @extend_schema(request=CallSerializer, responses=TableSummarySerializer)
    def put(self, request: Request, key: str) -> Response:
        """Call the organizer, as a player. They, or any player there, can end the call."""
        table = access.scored_table(self.visitor, key)
        announcements.call_organizer(table=table, visitor=self.visitor, **self.validated_body(CallSerializer))
        return _summary(table)


class Calls(Endpoint):
    @extend_schema(responses=WaitingCallSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The tables that are calling or disputed, with who and why. For organizers."""
        tournament = access.organized_tournament(self.visitor, key)
        return self.page(WaitingCallSerializer, calling_tables(tournament), describe_calls)


class Clock(Endpoint):
    @extend_schema(request=ClockSerializer, responses={204: None})
    def post(self, request: Request, key: str) -> Response:
        """Set the latest round's clock. Tables keep their extra time."""
        tournament = access.organized_tournament(self.visitor, key)
        round_clock.set_clock(tournament=tournament, by=self.visitor.account, **self.validated_body(ClockSerializer))
        return Response(status=204)


class Stop(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, key: str) -> Response:
        """Call the last deal or Kingdom at every table that has no extra time left."""
        round_clock.stop_round(tournament=access.organized_tournament(self.visitor, key), by=self.visitor.account)
        return Response(status=204)


class Announcement(Endpoint):
    @extend_schema(request=AnnouncementSerializer, responses={204: None})
    def put(self, request: Request, key: str) -> Response:
        """Show a line on every player's page and the projector."""
        tournament = access.organized_tournament(self.visitor, key)
        announcements.announce(
            tournament=tournament, by=self.visitor.account, **self.validated_body(AnnouncementSerializer)
        )
        return Response(status=204)
