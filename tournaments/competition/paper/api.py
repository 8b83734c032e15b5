"""API endpoints for results from paper."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import TABLE_CODE, StrictSerializer
from tournaments.common.bounds import DEAL, SCORE
from tournaments.competition.paper import past, services
from tournaments.competition.rules.api import SetupSerializer
from tournaments.tables.kitchen.api import players_field
from tournaments.tables.scorepad.api import OnPad, PadSerializer


class PaperTotalsSerializer(StrictSerializer):
    totals = serializers.ListField(
        child=serializers.IntegerField(**SCORE), max_length=7, help_text="By seat, or for pairs by side."
    )
    deals = serializers.IntegerField(required=False, help_text="How many the totals cover, if not all.", **DEAL)


class PaperResultSerializer(PaperTotalsSerializer):
    penalties_included = serializers.BooleanField(
        required=False, help_text="Whether the totals already have the game's penalties off. Needed if it has any."
    )
    reason = serializers.CharField(required=False, allow_blank=True, help_text="Shown if this changes a result.")
    revision = serializers.IntegerField(required=False, help_text="Refuse unless the scorepad's is still this.")


class NewPastGameSerializer(SetupSerializer, PaperTotalsSerializer):
    table_size = None  # type: ignore[assignment]
    date = serializers.DateField(source="day", help_text="The day on which it was played, in the club's time zone.")
    players = players_field(help_text="A member's id or a guest's name, by seat.")
    rated = serializers.BooleanField(default=False, help_text="Every player must then be a member.")


@extend_schema(parameters=[TABLE_CODE])
class Result(OnPad):
    @extend_schema(request=PaperResultSerializer, responses={201: PadSerializer, 200: PadSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Enter a result from paper. An organizer's stands at once, and a player's waits for a rival to confirm it.

        200 if the game has that result already. An organizer's change to a result is a correction."""
        table = access.scored_table(self.visitor, key)
        stored = services.enter_result(table=table, visitor=self.visitor, **self.validated_body(PaperResultSerializer))
        table.refresh_from_db()
        return self.pad(table, 201 if stored else 200)


class ClubResults(OnPad):
    @extend_schema(request=NewPastGameSerializer, responses={201: PadSerializer, 200: PadSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter a past club game, as an organizer, or as one of its players for a rival to confirm.

        200 if the club has a game of that day with the same sides and totals."""
        club, data = access.own_club(self.visitor, slug), self.validated_body(NewPastGameSerializer)
        table, new = past.enter_past_game(club=club, visitor=self.visitor, by=self.requester, **data)
        return self.pad(table, 201 if new else 200)
