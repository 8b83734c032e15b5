"""API endpoints for today's deal. It is played, like any game, at `/api/tables/{key}/`."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.tables.daily import services
from tournaments.tables.daily.selectors import daily_games, get_day_at, get_days, get_today, plays_of
from tournaments.tables.play.serializers import TableSerializer
from tournaments.tables.seats import handovers


class DailyResultSerializer(StrictSerializer):
    place = serializers.IntegerField()
    player = serializers.IntegerField()
    name = serializers.CharField()
    table = serializers.CharField(help_text="Its key.")
    points = serializers.IntegerField()
    percentage = serializers.FloatField(allow_null=True, help_text="As in duplicate. Null until two have finished.")


class DailyMarkSerializer(StrictSerializer):
    points = serializers.IntegerField(source="bot_points")
    table = serializers.CharField(source="bot_table", help_text="Its key.")


class DailyDealSerializer(StrictSerializer):
    game = serializers.CharField()
    day = serializers.DateField(help_text="In the club's time zone.")
    players = serializers.IntegerField(help_text="How many members have finished it.")
    state = serializers.CharField(help_text="For you: `new`, `playing` or `finished`.")
    table = serializers.CharField(source="table.key", default=None, help_text="Your table's key, once you have begun.")
    result = DailyResultSerializer(source="mine", allow_null=True, help_text="Yours. Null until you have finished.")
    bot = DailyMarkSerializer(source="results", allow_null=True, help_text="The bot's own play of your seat, likewise.")
    message = serializers.CharField(allow_null=True, help_text="Your result for a chat, giving nothing away. Likewise.")


class TodaysDeals(Endpoint):
    @extend_schema(responses=DailyDealSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Today's deal of each game. For members."""
        return self.page(DailyDealSerializer, get_today(self.visitor, access.own_club(self.visitor, slug)))


class PlayTodaysDeal(Endpoint):
    @extend_schema(
        request=None,
        parameters=[OpenApiParameter("game", location="path", enum=list(daily_games()))],
        responses={201: TableSerializer, 200: TableSerializer},
    )
    def post(self, request: Request, slug: str, game: str) -> Response:
        """Begin today's deal, with a member's device's token. Asking again answers 200, with the same table."""
        club = access.own_club(self.visitor, slug)
        table, new = services.play(club=club, game=game, visitor=self.visitor, by=self.requester)
        detail = handovers.open_table(table=table, visitor=self.visitor)
        return Response(TableSerializer(detail).data, 201 if new else 200)


class MyDailyDeals(Endpoint):
    @extend_schema(responses=DailyDealSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The club's deals of the day that you have begun, latest first."""
        plays = plays_of(self.visitor).filter(deal__club=access.own_club(self.visitor, slug))
        return self.page(DailyDealSerializer, plays, get_days)


class DailyResults(Endpoint):
    @extend_schema(responses=DailyResultSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The club's results in this table's deal of the day, best first. For those who have finished it."""
        results = get_day_at(self.visitor, access.table(self.visitor, key)).results
        assert results
        return self.page(DailyResultSerializer, results.lines)
