"""API endpoints for playing at a table, and for reviewing its finished deals."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.review import public_events
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import name_field
from tournaments.competition.corrections import forfeits
from tournaments.exchange.records.services import remove_import
from tournaments.models import Table
from tournaments.tables.play import bots, reactions, services
from tournaments.tables.play.hints import hint_for
from tournaments.tables.play.selectors import get_table
from tournaments.tables.play.serializers import DealSerializer, EventSerializer, ReplaySerializer, TableSerializer
from tournaments.tables.play.sheet import sheet_of
from tournaments.tables.replay.selectors import get_replay
from tournaments.tables.seats import devices, handovers


class MoveSerializer(StrictSerializer):
    move = serializers.CharField(max_length=40, help_text="`AS`, `3`, `queens`, `pass` or `double:QH,QS`.")
    seq = serializers.IntegerField(source="seen_seq", min_value=0, help_text="The table's `seq` when you chose.")
    request_id = serializers.CharField(
        required=False, max_length=limits.REQUEST_ID_LENGTH, help_text="Usable once in a game."
    )


class HintSerializer(StrictSerializer):
    move = serializers.CharField()
    seq = serializers.IntegerField(help_text="The position that it is for. Send both to `moves/` to follow it.")


class ReactionSerializer(StrictSerializer):
    reaction = serializers.ChoiceField(list(reactions.REACTIONS))


class BotSerializer(StrictSerializer):
    bot = serializers.BooleanField()


class ForfeitSerializer(StrictSerializer):
    then = serializers.ChoiceField(list(forfeits.CONTINUATIONS), help_text="Who finishes the game, if anyone.")
    substitute = name_field(required=False)


class AnswerSerializer(StrictSerializer):
    agree = serializers.BooleanField()


class PositionSerializer(StrictSerializer):
    move = serializers.IntegerField(default=0, help_text="How many moves have been made.")
    seat = serializers.IntegerField(default=None, help_text="Show only what this seat could see.")


class AtTable(Endpoint):
    def respond(self, table: Table) -> Response:
        return Response(TableSerializer(handovers.open_table(table=table, visitor=self.visitor)).data)


class TableDetailView(AtTable):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request, key: str) -> Response:
        """The table as you may see it: with a hand only if this device holds the seat."""
        return self.respond(access.table(self.visitor, key))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        """Remove an imported game from its club, as an organizer."""
        remove_import(table=access.table(self.visitor, key), visitor=self.visitor)
        return Response(status=204)


class Moves(AtTable):
    @extend_schema(request=MoveSerializer, responses={201: TableSerializer, 200: TableSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Make a move. A repeat stores nothing and answers 200; 400 is illegal; 409 is stale or out of turn."""
        table = access.table(self.visitor, key)
        detail, stored = services.make_move(table=table, visitor=self.visitor, **self.validated_body(MoveSerializer))
        return Response(TableSerializer(detail).data, 201 if stored else 200)


class Hint(Endpoint):
    @extend_schema(responses=HintSerializer)
    def get(self, request: Request, key: str) -> Response:
        """What the bot would do in your place. Only in a practice game, on your turn."""
        detail = get_table(self.visitor, access.table(self.visitor, key))
        return Response(HintSerializer({"move": hint_for(detail), "seq": detail.game.seq}).data)


class Reactions(Endpoint):
    @extend_schema(request=ReactionSerializer, responses={204: None})
    def post(self, request: Request, key: str) -> Response:
        """Send a preset reaction to the players at your table. They hear it on `reactions_socket`. It is not stored."""
        table = access.table(self.visitor, key)
        reactions.react(table=table, visitor=self.visitor, **self.validated_body(ReactionSerializer))
        return Response(status=204)


class SeatDetailView(AtTable):
    @extend_schema(request=BotSerializer, responses=TableSerializer)
    def patch(self, request: Request, key: str, number: int) -> Response:
        """Hand a seat to the bot, as an organizer or host; they or its player can take it back."""
        table = access.table(self.visitor, key)
        bots.set_bot(table=table, number=number, visitor=self.visitor, **self.validated_body(BotSerializer))
        return self.respond(table)


class Forfeit(AtTable):
    @extend_schema(request=ForfeitSerializer, responses=TableSerializer)
    def post(self, request: Request, key: str, number: int) -> Response:
        """The seat's entrant has left or never came, and earns what an absence would. For organizers."""
        table = access.managed_table(self.visitor, key)
        forfeits.forfeit(table=table, number=number, by=self.visitor.account, **self.validated_body(ForfeitSerializer))
        return self.respond(table)


class End(AtTable):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, key: str) -> Response:
        """End a table early, as an organizer, a host or a kitchen table's player. Its finished deals stand."""
        table = access.table_to_end(self.visitor, key)
        services.end_table(table=table, by=self.visitor.account)
        return self.respond(table)


class PlayHere(AtTable):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Move your seat to this device. If another has had the hand, it is withheld until the others agree."""
        table = access.table(self.visitor, key)
        devices.play_here(table=table, visitor=self.visitor)
        return self.respond(table)


class HandoverAnswer(AtTable):
    @extend_schema(request=AnswerSerializer, responses=TableSerializer)
    def post(self, request: Request, key: str, handover_id: int) -> Response:
        """Say whether a player's new device may have the deal in progress; or with `redeal`, a new one."""
        table = access.table(self.visitor, key)
        devices.answer_handover(
            table=table, handover_id=handover_id, visitor=self.visitor, **self.validated_body(AnswerSerializer)
        )
        return self.respond(table)


class Deals(Endpoint):
    @extend_schema(responses=DealSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The score sheet."""
        return self.page(DealSerializer, sheet_of(access.table(self.visitor, key).game_id))


class Replay(Endpoint):
    @extend_schema(parameters=[PositionSerializer], responses=ReplaySerializer)
    def get(self, request: Request, key: str, number: int) -> Response:
        """A finished deal's moves, and the position after any of them."""
        table = access.table(self.visitor, key)
        return Response(ReplaySerializer(get_replay(table, number, **self.validated_query(PositionSerializer))).data)


class Events(Endpoint):
    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The log, without any unfinished deal."""
        return self.page(EventSerializer, public_events(access.table(self.visitor, key).started_game_id))
