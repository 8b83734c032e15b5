"""What a player's page shows, for anyone who can see their club."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.exchange.parsers.results.options import RANKINGS
from tournaments.exchange.past_results.api import SideSerializer
from tournaments.models import Pool, Table
from tournaments.ratings.api import PoolSerializer, SkillSerializer
from tournaments.ratings.players import player_stats
from tournaments.ratings.players.accuracy import accuracy_of
from tournaments.ratings.players.selectors import Career, PlayedGame, Rivalry, get_career, names_in, names_of


class PoolRatingSerializer(SkillSerializer):
    pool = serializers.ChoiceField(Pool.choices)


class PlayedGameSerializer(StrictSerializer):
    at = serializers.DateTimeField(help_text="For an imported game, the start of its day in UTC.")
    tournament = serializers.CharField(source="tournament.name", allow_null=True, help_text="Null outside one.")
    kind = serializers.ChoiceField([*Table.Kind.values, "past"], help_text="Its table's, or `past` if imported.")
    table = serializers.CharField(source="key", allow_null=True, help_text="Null for outsiders, unless it is listed.")
    has_replay = serializers.BooleanField()
    place = serializers.IntegerField()
    rank_by = serializers.ChoiceField(
        list(RANKINGS), help_text="`highest`, unless an imported game's file said otherwise."
    )
    sides = SideSerializer(many=True)
    rating = serializers.IntegerField(allow_null=True, help_text="After it. Null if it was not rated.")
    change = serializers.IntegerField(allow_null=True)


class FinishSerializer(StrictSerializer):
    key = serializers.CharField(allow_null=True, help_text="Null for outsiders, unless it is listed.")
    name = serializers.CharField(source="tournament.name")
    rank = serializers.IntegerField(allow_null=True, help_text="Null until its standings are published.")
    entrants = serializers.IntegerField(source="field", allow_null=True)


class RivalrySerializer(StrictSerializer):
    player = serializers.IntegerField()
    name = serializers.CharField()
    games = serializers.IntegerField()
    ahead = serializers.IntegerField(help_text="Games finished ahead of this opponent.")
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class BiddingSerializer(StrictSerializer):
    size = serializers.IntegerField(help_text="Cards in the hand.")
    deals = serializers.IntegerField()
    exact = serializers.IntegerField()
    over = serializers.IntegerField(help_text="Deals with more tricks bid than taken.")
    under = serializers.IntegerField()


class ContractAverageSerializer(StrictSerializer):
    contract = serializers.CharField()
    deals = serializers.IntegerField()
    average = serializers.FloatField()
    club_average = serializers.FloatField()


class GameAccuracySerializer(StrictSerializer):
    at = serializers.DateTimeField()
    decisions = serializers.IntegerField()
    accuracy = serializers.FloatField()


class DealAccuracySerializer(StrictSerializer):
    contract = serializers.CharField(allow_null=True, help_text="Null in a game that has none.")
    size = serializers.IntegerField(help_text="Cards in the hand.")
    decisions = serializers.IntegerField()
    accuracy = serializers.FloatField()


class AccuracyRecordSerializer(StrictSerializer):
    accuracy = serializers.FloatField(allow_null=True, help_text="From 0 to 100. Null with no analysed game.")
    decisions = serializers.IntegerField()
    game_count = serializers.IntegerField()
    games = GameAccuracySerializer(many=True, help_text="The latest 100, oldest first.")
    kinds = DealAccuracySerializer(many=True, help_text="By contract, or else by hand size.")


class _CareerEndpoint(Endpoint):
    def career(self, player_id: int) -> Career:
        return get_career(self.visitor, player_id, self.validated_query(PoolSerializer)["pool"])


class PlayerRatings(Endpoint):
    @extend_schema(responses=PoolRatingSerializer(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """A player's rating in each pool."""
        return self.page(PoolRatingSerializer, access.player(self.visitor, player_id).ratings.order_by("pool"))


class Games(_CareerEndpoint):
    @extend_schema(parameters=[PoolSerializer], responses=PlayedGameSerializer(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """A player's finished tournament games and imported results, latest first, with the change of rating."""

        def named(games: Sequence[PlayedGame]) -> list[dict[str, Any]]:
            names = names_in(games)
            return [
                {
                    **game._asdict(),
                    "place": game.places[game.mine],
                    "sides": [
                        {
                            "players": [{"id": each or None, "name": names[each]} for each in side],
                            "score": score,
                            "place": place,
                        }
                        for side, score, place in zip(game.sides, game.scores, game.places, strict=True)
                    ],
                }
                for game in games
            ]

        return self.page(PlayedGameSerializer, self.career(player_id).games, named)


class Finishes(_CareerEndpoint):
    @extend_schema(parameters=[PoolSerializer], responses=FinishSerializer(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """A player's tournaments and places, latest first."""
        career = self.career(player_id)
        return self.page(FinishSerializer, career.entries(), career.finishes)


class Rivalries(_CareerEndpoint):
    @extend_schema(parameters=[PoolSerializer], responses=RivalrySerializer(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """How a player has fared against each opponent, most games first."""

        def named(rivalries: Sequence[Rivalry]) -> list[dict[str, Any]]:
            names = names_of([each.player for each in rivalries])
            return [{**each._asdict(), "name": names[each.player]} for each in rivalries]

        return self.page(RivalrySerializer, self.career(player_id).rivalries(), named)


class PlayerAccuracy(_CareerEndpoint):
    @extend_schema(parameters=[PoolSerializer], responses=AccuracyRecordSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        """A player's accuracy by game, and by contract or hand size. Their own devices also get their practice."""
        career = self.career(player_id)
        return Response(AccuracyRecordSerializer(accuracy_of(career, self.visitor.signed_in_as(career.player))).data)


class BiddingStats(Endpoint):
    @extend_schema(responses=BiddingSerializer(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """A player's Planowanie bids, by hand size."""
        return self.page(BiddingSerializer, player_stats.bidding(get_career(self.visitor, player_id, Pool.default())))


class ContractAverages(_CareerEndpoint):
    @extend_schema(parameters=[PoolSerializer], responses=ContractAverageSerializer(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """A player's points a deal in each Trix contract, beside the club's."""
        return self.page(ContractAverageSerializer, player_stats.contract_averages(self.career(player_id)))
