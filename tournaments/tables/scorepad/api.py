"""API endpoints for the scorepad, which scores games played with real cards."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import TABLE_CODE, Endpoint, StrictSerializer
from tournaments.common.api.fields import numbers
from tournaments.common.bounds import DEAL
from tournaments.models import Table
from tournaments.tables.play.serializers import by_side_field
from tournaments.tables.scorepad import services
from tournaments.tables.scorepad.selectors import get_pad

_DAY = 24 * 3600


class FormSerializer(StrictSerializer):
    by = serializers.ChoiceField(
        ["seat", "side"], default="seat", help_text="With `side`, a game of partners gives `forms` and tallies by side."
    )


class TallySerializer(StrictSerializer):
    deal = serializers.IntegerField(**DEAL)
    tally = serializers.DictField(help_text="As in a game record. Trix's first deal adds `first`, who held the 7♥.")


class DraftSerializer(TallySerializer):
    revision = serializers.IntegerField(required=False, help_text="The scorepad's, when the deal was entered.")


class EntrySerializer(DraftSerializer):
    request_id = serializers.CharField(
        required=False, max_length=limits.REQUEST_ID_LENGTH, help_text="Makes it safe to send again."
    )
    replaces = serializers.DictField(required=False, help_text="To mend a deal: the tally that it has now.")
    age = serializers.FloatField(
        required=False, min_value=0, help_text="Seconds since it was entered. It cannot precede the previous deal."
    )

    def validate_age(self, age: float) -> float:
        return min(age, 30 * _DAY)


class VerdictSerializer(StrictSerializer):
    seq = serializers.IntegerField(help_text="The scorepad's, when you checked it.")
    agree = serializers.BooleanField()


class PadSeatSerializer(StrictSerializer):
    name = serializers.CharField()
    short = serializers.CharField()
    total = serializers.IntegerField()
    forfeited = serializers.BooleanField()
    empty = serializers.BooleanField(help_text="Nobody is playing it, so its counts are 0.")
    left_in = serializers.IntegerField(allow_null=True, help_text="The deal in which its player left, if not replaced.")


class PlannedDealSerializer(StrictSerializer):
    number = serializers.IntegerField()
    size = serializers.IntegerField()
    kingdom = serializers.IntegerField(allow_null=True)
    turn = serializers.IntegerField(help_text="Its dealer or owner is so many seats after `first`.")
    form = serializers.CharField(help_text="Its key in `forms`.")


class PadLineSerializer(TallySerializer):
    by_side = by_side_field()
    points = numbers()
    voided = serializers.BooleanField()
    may = serializers.ChoiceField(["mend", "correct"], allow_blank=True, help_text="How you can change it.")


class PenaltySerializer(StrictSerializer):
    seat = serializers.IntegerField()
    points = serializers.IntegerField(help_text="Added to its total.")


class SeatSwapSerializer(StrictSerializer):
    revision = serializers.IntegerField(help_text="The scorepad's, just after it.")
    order = numbers(help_text="For each seat, the one that its player moved to.")
    scores_follow = serializers.BooleanField(help_text="Whether the sheet's columns moved too. If so, move yours.")


class LateDealSerializer(StrictSerializer):
    deal = serializers.IntegerField()
    finished_at = serializers.DateTimeField(help_text="As its `age` claims, within what is possible.")
    received_at = serializers.DateTimeField()


class PadSerializer(StrictSerializer):
    key = serializers.CharField()
    seq = serializers.IntegerField()
    revision = serializers.IntegerField(
        help_text="Changes when the organizer changes seats, voids the deal or switches to online."
    )
    seat_swaps = SeatSwapSerializer(many=True, help_text="Wrong-seats corrections within this table, in order.")
    seats = PadSeatSerializer(many=True)
    me = serializers.IntegerField(allow_null=True)
    partners = serializers.BooleanField()
    first = serializers.IntegerField(allow_null=True, help_text="Null until Trix's first deal says.")
    deals = PlannedDealSerializer(many=True)
    forms = serializers.DictField(child=serializers.ListField(child=serializers.DictField()))
    sheet = PadLineSerializer(many=True)
    penalties = PenaltySerializer(many=True)
    totals_only = serializers.BooleanField()
    draft = TallySerializer(allow_null=True, help_text="The bids or contract of the deal being played.")
    over = serializers.BooleanField()
    verdict = serializers.ChoiceField(Table.Confirmation.values, allow_blank=True)
    rated = serializers.BooleanField(help_text="Whether it is played for ratings.")
    voided = serializers.BooleanField(help_text="An organizer has voided this club game.")
    confirmed_by = numbers(help_text="Seats whose side has confirmed the sheet as it is now, if one was not enough.")
    written_by_code = serializers.BooleanField(help_text="With the table's code, so that two sides must confirm it.")
    late_deals = LateDealSerializer(many=True, help_text="Sent after the last deal was called, but dated before.")
    writable = serializers.BooleanField(help_text="Whether you can add the next deal.")


class OnPad(Endpoint):
    counts_on_trial = False

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # Checked first, so that a bad query stores nothing.
        self.by_side = "by" in request.query_params and self.validated_query(FormSerializer)["by"] == "side"

    def pad(self, table: Table, status: int = 200) -> Response:
        return Response(PadSerializer(get_pad(self.visitor, table, self.by_side)).data, status)


@extend_schema(parameters=[FormSerializer, TABLE_CODE])
class Scorepad(OnPad):
    @extend_schema(responses=PadSerializer)
    def get(self, request: Request, key: str) -> Response:
        """A table's sheet, its schedule of deals, and what to ask for each."""
        return self.pad(access.scored_table(self.visitor, key))

    @extend_schema(request=EntrySerializer, responses={201: PadSerializer, 200: PadSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Enter or mend a deal. 200 if the sheet has it already; 409 `differs` if it has something else."""
        table = access.scored_table(self.visitor, key)
        stored = services.enter_deal(table=table, visitor=self.visitor, **self.validated_body(EntrySerializer))
        return self.pad(table, 201 if stored else 200)


@extend_schema(parameters=[FormSerializer, TABLE_CODE])
class Draft(OnPad):
    @extend_schema(request=DraftSerializer, responses=PadSerializer)
    def put(self, request: Request, key: str) -> Response:
        """Show the table the bids, or the contract, of the deal being played."""
        table = access.scored_table(self.visitor, key)
        services.share_draft(table=table, visitor=self.visitor, **self.validated_body(DraftSerializer))
        return self.pad(table)


@extend_schema(parameters=[FormSerializer])
class Verdict(OnPad):
    @extend_schema(request=VerdictSerializer, responses=PadSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Confirm the result, as an organizer or a side that did not write it; or dispute it, as any player.

        If every side with a phone wrote some of it, or the table's code did, it stays `unconfirmed` until two sides
        have confirmed."""
        table = access.scored_table(self.visitor, key)
        services.give_verdict(table=table, visitor=self.visitor, **self.validated_body(VerdictSerializer))
        return self.pad(table)


class ConfirmAll(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, key: str) -> Response:
        """Confirm every waiting result that nobody has disputed."""
        services.confirm_all(tournament=access.organized_tournament(self.visitor, key), by=self.visitor.account)
        return Response(status=204)
