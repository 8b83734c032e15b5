"""API endpoints for games outside tournaments: practice games and friendly tables."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.accounts import services as accounts_services
from tournaments.common.api.authentication import token_of
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import PageField, RulesField, name_field
from tournaments.common.live import socket_path
from tournaments.common.visitors import Visitor
from tournaments.competition.rounds.api import TableSummarySerializer
from tournaments.competition.rules.api import SetupSerializer
from tournaments.models import Table
from tournaments.tables.friendlies import hosts, leaving, practice, rematches, services
from tournaments.tables.friendlies.selectors import LobbyDetail, get_lobby
from tournaments.tables.kitchen.api import KeepingScore, players_field
from tournaments.tables.kitchen.forms import MOST_SEATS
from tournaments.tables.play.selectors import get_table
from tournaments.tables.play.serializers import TableSerializer
from tournaments.tables.selectors import games_of
from tournaments.tokens import digest, new_token


class PlayingSerializer(StrictSerializer):
    token = serializers.CharField(help_text="Play with this. It is the request's own, if that was a device's.")


class PracticeSerializer(PlayingSerializer):
    table = TableSerializer()


class NewPracticeSerializer(SetupSerializer):
    level = serializers.ChoiceField(list(practice.LEVELS), required=False, help_text="`easy` unless given.")


class SitterSerializer(StrictSerializer):
    name = name_field(default="", help_text="Needed unless the token is a club member's.")


class NewFriendlySerializer(SetupSerializer, SitterSerializer):
    rated = serializers.BooleanField(default=False, help_text="Every player must then be a member.")
    real_cards = serializers.BooleanField(default=False, help_text="Keep score on the scorepad, and not play online.")
    players = players_field(required=False, help_text="With real cards: a member's id or a guest's name, by seat.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["real_cards"] != ("players" in attrs):
            raise serializers.ValidationError({"players": [_("Give `real_cards` and `players` together.")]})
        return super().validate(attrs)


class NewSheetSerializer(SetupSerializer):
    players = serializers.ListField(child=name_field(), max_length=MOST_SEATS, help_text="Their names, by seat.")


class LobbySeatSerializer(StrictSerializer):
    number = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    empty = serializers.BooleanField()
    reserved = serializers.BooleanField(help_text="In a rematch: it is kept for whoever had it in the game before.")


class LobbySerializer(StrictSerializer):
    key = serializers.CharField(source="table.key")
    url = PageField(source="table", help_text="The link to share.")
    game = serializers.CharField(source="rules.game")
    rules = RulesField()
    seats = LobbySeatSerializer(many=True)
    me = serializers.IntegerField(allow_null=True)
    rated = serializers.BooleanField(help_text="Sitting down agrees to it. It can be turned off, but never on.")
    host = serializers.IntegerField(source="table.host", help_text="The host's seat.")
    host_due = serializers.DateTimeField(allow_null=True, help_text="When another player can take over as host.")
    started = serializers.BooleanField(help_text="Once it has, play at `/api/tables/{key}/`.")
    socket = serializers.SerializerMethodField()

    def get_socket(self, detail: LobbyDetail) -> str:
        return socket_path(detail.table)


class UnratedSerializer(StrictSerializer):
    rated = serializers.BooleanField(help_text="Only `false`.")

    def validate_rated(self, rated: bool) -> bool:
        if rated:
            raise serializers.ValidationError(_("A game can be made rated only when its table is opened."))
        return rated


class SeatedSerializer(PlayingSerializer):
    lobby = LobbySerializer()


class OpenedSerializer(StrictSerializer):
    key = serializers.CharField(source="table.key")
    url = PageField(source="table", help_text="The link to share.")
    rated = serializers.BooleanField(source="table.rated")
    token = serializers.CharField(required=False, help_text="Play or write with it. None for a club's real cards.")
    lobby = LobbySerializer(required=False, help_text="Online only.")


class RematchSerializer(StrictSerializer):
    key = serializers.CharField()
    url = PageField(source="*")
    rated = serializers.BooleanField()
    started = serializers.SerializerMethodField(help_text="Until it has, see `/api/tables/{key}/lobby/`.")

    def get_started(self, table: Table) -> bool:
        return table.game_id is not None


class VoteSerializer(StrictSerializer):
    agree = serializers.BooleanField()


class Sitting(Endpoint):
    def as_device(self) -> tuple[str, Visitor]:
        """The request's own token, if it comes from a device; otherwise a new device's."""
        token = token_of(self.request) if self.visitor.device else new_token()
        accounts_services.remember_device(account=self.visitor.account, device=digest(token))
        return token, Visitor(self.visitor.user, digest(token))


class Practice(Sitting):
    @extend_schema(request=NewPracticeSerializer, responses={201: PracticeSerializer})
    def post(self, request: Request) -> Response:
        """Start an unrated game against bots."""
        token, visitor = self.as_device()
        table = practice.start_practice(
            device=visitor.device, by=self.requester, **self.validated_body(NewPracticeSerializer)
        )
        return Response(PracticeSerializer({"token": token, "table": get_table(visitor, table)}).data, 201)


class ClubTables(Sitting, KeepingScore):
    @extend_schema(responses=TableSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The club's games outside tournaments, latest first. For members."""
        games = games_of(access.own_club(self.visitor, slug))
        # Until the deal, a table's key lets anyone take a seat.
        return self.page(TableSummarySerializer, games.exclude(game=None) if self.visitor.reader else games)

    @extend_schema(request=NewFriendlySerializer, responses={201: OpenedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Open a friendly table as its host in seat 0, or keep score of a game with real cards. For members.

        An organizer can keep score without being one of the players."""
        club, data = access.own_club(self.visitor, slug), self.validated_body(NewFriendlySerializer)
        if data.pop("real_cards"):
            table = self.keep_score(club, self.visitor, data)
            return Response(OpenedSerializer({"table": table}).data, 201)
        token, visitor = self.as_device()
        table = services.open_table(club=club, visitor=visitor, **data)
        opened = {"table": table, "token": token, "lobby": get_lobby(visitor, table)}
        return Response(OpenedSerializer(opened).data, 201)


class VisitorsTables(Sitting, KeepingScore):
    @extend_schema(request=NewSheetSerializer, responses={201: OpenedSerializer})
    def post(self, request: Request) -> Response:
        """Keep score of a game with real cards in no club, unrated. Anyone with its `url` can follow the sheet."""
        data, (token, visitor) = self.validated_body(NewSheetSerializer), self.as_device()
        return Response(OpenedSerializer({"table": self.keep_score(None, visitor, data), "token": token}).data, 201)


class Lobby(Endpoint):
    @extend_schema(responses=LobbySerializer)
    def get(self, request: Request, key: str) -> Response:
        """A friendly table's seats."""
        return Response(LobbySerializer(get_lobby(self.visitor, access.friendly_table(self.visitor, key))).data)

    @extend_schema(request=UnratedSerializer, responses=LobbySerializer)
    def patch(self, request: Request, key: str) -> Response:
        """Before the deal, make the game unrated, as host."""
        table = access.friendly_table(self.visitor, key)
        self.validated_body(UnratedSerializer)
        services.make_unrated(table=table, visitor=self.visitor)
        return Response(LobbySerializer(get_lobby(self.visitor, table)).data)


class LobbyHost(Endpoint):
    @extend_schema(request=None, responses=LobbySerializer)
    def post(self, request: Request, key: str) -> Response:
        """Before the deal, ask to be host, and ask again after `host_due` to take over. The host sends it to stay."""
        table = access.friendly_table(self.visitor, key)
        hosts.ask_to_host(table=table, visitor=self.visitor)
        return Response(LobbySerializer(get_lobby(self.visitor, table)).data)


class LobbySeat(Sitting):
    @extend_schema(request=SitterSerializer, responses=SeatedSerializer)
    def post(self, request: Request, key: str, number: int) -> Response:
        """Take an empty seat. Filling the last one deals the cards."""
        table, (token, visitor) = access.friendly_table(self.visitor, key), self.as_device()
        services.sit_down(table=table, number=number, visitor=visitor, **self.validated_body(SitterSerializer))
        return Response(SeatedSerializer({"token": token, "lobby": get_lobby(visitor, table)}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str, number: int) -> Response:
        """Before the deal, leave your seat or, as host, free any. Freeing the host's closes the table."""
        services.clear_seat(table=access.friendly_table(self.visitor, key), number=number, visitor=self.visitor)
        return Response(status=204)


class LobbyBot(Endpoint):
    @extend_schema(request=None, responses=LobbySerializer)
    def post(self, request: Request, key: str, number: int) -> Response:
        """Put a bot in an empty seat, as host."""
        table = access.friendly_table(self.visitor, key)
        services.seat_bot(table=table, number=number, visitor=self.visitor)
        return Response(LobbySerializer(get_lobby(self.visitor, table)).data)


class Rematch(Endpoint):
    @extend_schema(request=None, responses=RematchSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Ask for a finished game's rematch, or agree to it. Each of its players gets the same new table."""
        again = rematches.rematch(table=access.table(self.visitor, key), visitor=self.visitor, by=self.requester)
        return Response(RematchSerializer(again).data)


class Leave(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, key: str) -> Response:
        """Leave a friendly table, or decline a rematch. After the deal, the bot plays on for you."""
        leaving.leave(table=access.friendly_table(self.visitor, key), visitor=self.visitor)
        return Response(status=204)


class VoteToEnd(Endpoint):
    @extend_schema(request=VoteSerializer, responses=TableSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Say whether to end a rated friendly now. It ends once every player has agreed during one deal."""
        table = access.table(self.visitor, key)
        leaving.vote_to_end(table=table, visitor=self.visitor, **self.validated_body(VoteSerializer))
        return Response(TableSerializer(get_table(self.visitor, table)).data)
