"""API endpoints for a league's games, who has met whom, and the suggested table."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import numbers
from tournaments.competition.leagues import services
from tournaments.competition.leagues.selectors import League
from tournaments.competition.rounds.api import TableSummarySerializer


class NewLeagueGameSerializer(StrictSerializer):
    entrants = numbers(max_length=20, help_text="By seat. Partners sit opposite each other.")
    real_cards = serializers.BooleanField(required=False, help_text="Unless given, as the tournament is set.")


class WhoseSerializer(StrictSerializer):
    entrant = serializers.IntegerField(default=None, min_value=1, max_value=2**62)


class PresentSerializer(WhoseSerializer):
    present = numbers(
        default=None, max_length=limits.ENTRANTS, help_text="The entrants to choose from. Unless given, everyone."
    )


class OpponentSerializer(StrictSerializer):
    entrant = serializers.IntegerField()
    name = serializers.CharField()
    met = serializers.IntegerField(help_text="Games together, including any that is running or unconfirmed.")
    playing = serializers.BooleanField(help_text="In a running game.")


class SuggestionSerializer(StrictSerializer):
    entrants = numbers()
    repeats = serializers.IntegerField(help_text="Earlier meetings among them.")


class LeagueEndpoint(Endpoint):
    def entrant(self, league: League, given: int | None) -> int | None:
        """Return the id of the entrant that was asked about, or else of the visitor's own, if they have one."""
        return get_object_or_404(league.tournament.entrants, pk=given).pk if given else league.entrant_of(self.visitor)


class LeagueGames(Endpoint):
    @extend_schema(parameters=[WhoseSerializer], responses=TableSummarySerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """A league's games, or those of one entrant, latest first."""
        league = League.of(access.tournament(self.visitor, key))
        return self.page(TableSummarySerializer, league.games(**self.validated_query(WhoseSerializer)))

    @extend_schema(request=NewLeagueGameSerializer, responses={201: TableSummarySerializer})
    def post(self, request: Request, key: str) -> Response:
        """Start a league game, as one of its entrants or as an organizer."""
        tournament = access.tournament(self.visitor, key)
        table = services.start_game(
            tournament=tournament, visitor=self.visitor, **self.validated_body(NewLeagueGameSerializer)
        )
        return Response(TableSummarySerializer(table).data, 201)


class Opponents(LeagueEndpoint):
    @extend_schema(parameters=[WhoseSerializer], responses=OpponentSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """Whom an entrant, by default your own, can play in a league. Those not yet met come first."""
        league = League.of(access.tournament(self.visitor, key))
        entrant = self.entrant(league, self.validated_query(WhoseSerializer)["entrant"])
        return self.page(OpponentSerializer, league.opponents(entrant))


class SuggestedTable(LeagueEndpoint):
    @extend_schema(request=PresentSerializer, responses=SuggestionSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Suggest a table from those present, with `entrant` at it, by default your own. Nothing is stored."""
        league, asked = League.of(access.tournament(self.visitor, key)), self.validated_body(PresentSerializer)
        found = league.suggestion(asked["present"], self.entrant(league, asked["entrant"]))
        return Response(SuggestionSerializer(found).data)


class CancelGame(Endpoint):
    @extend_schema(request=None, responses=TableSummarySerializer)
    def post(self, request: Request, key: str) -> Response:
        """Cancel a league game. A player's request stops and disputes it instead if its sheet has a deal."""
        services.cancel_game(table=access.table(self.visitor, key), visitor=self.visitor)
        return Response(TableSummarySerializer(access.table(self.visitor, key)).data)
