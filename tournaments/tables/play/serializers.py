"""Serializers for a table and a replay. They read only from selectors' results, which hold no hidden hand."""

from inspect import get_annotations
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from rest_framework import serializers

from engine.views import View
from games.variants import VARIANTS
from tournaments.common.api.base import StrictSerializer
from tournaments.common.api.fields import PageField, RulesField, numbers, texts
from tournaments.common.live import socket_path
from tournaments.competition.rounds.api import ProgressSerializer
from tournaments.tables.play.reactions import reaction_topics
from tournaments.tables.play.selectors import TableDetail


class TrickSerializer(StrictSerializer):
    leader = serializers.IntegerField()
    cards = texts(help_text="In the order played.")
    winner = serializers.IntegerField(help_text="In an open trick, who is taking it so far.")


class GamePart(StrictSerializer):
    """Null unless the view is of the game that its field is named after."""

    def get_attribute(self, instance: View) -> View | None:
        return instance if instance.rules.game == self.field_name else None


def _serializer_for(kind: type, name: str, base: type[StrictSerializer]) -> Any:
    """Build a serializer class for the fields that `kind` itself declares, other than a view's rules."""
    fields = {field: _field_for(hint) for field, hint in get_annotations(kind).items() if field != "rules"}
    return type(f"{name}Serializer", (base,), fields)


def _field_for(hint: Any, **options: Any) -> Any:
    """Build the field for an int, a str, a tuple of one type or a NamedTuple. Each may be optional or `Annotated`."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _field_for(args[0], help_text=args[1], **options)
    if NoneType in args:
        return _field_for(args[0], allow_null=True, **options)
    if origin is tuple:
        return serializers.ListField(child=_field_for(args[0]), **options)
    plain = {int: serializers.IntegerField, str: serializers.CharField}
    return (plain.get(hint) or _serializer_for(hint, hint.__name__, StrictSerializer))(**options)


class ViewSerializer(StrictSerializer):
    seat = serializers.IntegerField(allow_null=True, help_text="Whose view. Null for a spectator's.")
    hand = texts()
    legal = texts(help_text="Empty unless this seat is on turn.")
    turn = serializers.IntegerField(allow_null=True)
    phase = serializers.ChoiceField(["bid", "contract", "double", "tricks", "layout", "over"])
    held = numbers(help_text="By seat: cards in hand.")
    taken = numbers(help_text="By seat: tricks.")
    tricks = TrickSerializer(many=True)
    trick = TrickSerializer(allow_null=True)
    vars().update(
        (game, _serializer_for(variant.view_class, game.title(), GamePart)(source="*", allow_null=True))
        for game, variant in sorted(VARIANTS.items())
    )


class SeatSerializer(StrictSerializer):
    number = serializers.IntegerField()
    name = serializers.CharField()
    entrant = serializers.IntegerField(allow_null=True, help_text="Null for a bot's seat, and outside a tournament.")
    total = serializers.IntegerField()
    bot = serializers.BooleanField(help_text="Whether the bot is making its moves.")
    would_end = serializers.BooleanField(help_text="Its player has agreed to end this rated friendly now.")


class RatingChangeSerializer(StrictSerializer):
    seat = serializers.IntegerField()
    rating = serializers.IntegerField(help_text="After the game.")
    change = serializers.IntegerField()


class GameOverSerializer(StrictSerializer):
    ratings = RatingChangeSerializer(many=True, help_text="Empty unless it has been rated.")
    pending = serializers.BooleanField(help_text="The club's ratings are being worked out.")
    rematch = serializers.CharField(source="rematch.table.key", default=None, help_text="Its key, once asked for.")


class HandoverSerializer(StrictSerializer):
    id = serializers.IntegerField()
    seat = serializers.IntegerField()
    state = serializers.ChoiceField(["asked", "agreed", "refused"])
    waiting_for = numbers()
    first = serializers.BooleanField(help_text="Its player had not signed in before.")
    redeal = serializers.BooleanField(
        help_text="A device that has never moved for its player has had the hand, so agreeing voids the deal."
    )


class MoveClockSerializer(StrictSerializer):
    seat = serializers.IntegerField()
    deadline = serializers.DateTimeField(help_text="When the bot moves for them. It includes their bank.")
    banks = serializers.ListField(child=serializers.FloatField(), help_text="Seconds, by seat, before this move.")


class TableSerializer(StrictSerializer):
    id = serializers.IntegerField(source="table.pk")
    key = serializers.CharField(source="table.key")
    url = PageField(source="table")
    game = serializers.CharField(source="rules.game")
    rules = RulesField()
    seq = serializers.IntegerField(source="game.seq", help_text="Send it back with your move.")
    progress = ProgressSerializer(source="game")
    seats = SeatSerializer(many=True)
    me = serializers.IntegerField(allow_null=True, help_text="Your seat.")
    real_cards = serializers.BooleanField(source="table.real_cards")
    ends_at = serializers.DateTimeField(source="table.ends_at", allow_null=True)
    withheld = serializers.BooleanField(help_text="You have a seat, but this device has not been given this deal.")
    elsewhere = serializers.BooleanField(help_text="This device does not hold your seat. `play-here/` asks for it.")
    handovers = HandoverSerializer(many=True)
    view = ViewSerializer(allow_null=True, help_text="Null once the game is over, with real cards, and if sealed.")
    sealed = serializers.BooleanField(help_text="A duplicate deal is in play, and you have no hand in it here.")
    clock = MoveClockSerializer(allow_null=True, help_text="Null unless a person's move is being timed.")
    rated = serializers.BooleanField(source="table.rated", help_text="Outside a tournament: it is played for ratings.")
    overdue = serializers.IntegerField(allow_null=True, help_text="In a friendly: a seat to hand to the bot as absent.")
    outcome = GameOverSerializer(allow_null=True, help_text="Null until the game is over, and unless you played.")
    socket = serializers.SerializerMethodField()
    reactions_socket = serializers.SerializerMethodField()

    def get_socket(self, detail: TableDetail) -> str:
        """The path of a WebSocket that says when the table changes."""
        return socket_path(detail.table)

    def get_reactions_socket(self, detail: TableDetail) -> str | None:
        """The path of a WebSocket for the players' reactions. Null unless you have a seat and they are on."""
        topics = reaction_topics(detail)
        return socket_path(*topics) if topics else None


def by_side_field() -> serializers.BooleanField:
    return serializers.BooleanField(
        help_text="Only the pairs' results are known: the tally has `sides`, and a pair's points are on its first seat."
    )


class DealSerializer(StrictSerializer):
    number = serializers.IntegerField()
    first = serializers.IntegerField(help_text="The dealer, or the Kingdom's owner.")
    size = serializers.IntegerField()
    kingdom = serializers.IntegerField(allow_null=True)
    tally = serializers.DictField(help_text="As in a game record.")
    by_side = by_side_field()
    points = numbers()
    totals = numbers(help_text="Without penalties.")
    voided = serializers.BooleanField()


class StepSerializer(StrictSerializer):
    number = serializers.IntegerField()
    seat = serializers.IntegerField()
    move = serializers.CharField()


class OutcomeSerializer(StrictSerializer):
    table = serializers.CharField(source="table.key")
    tally = serializers.DictField()
    names = texts(help_text="By side, like the points and percentages.")
    points = numbers()
    percentages = serializers.ListField(child=serializers.FloatField())


class ReplaySerializer(StrictSerializer):
    comparison = OutcomeSerializer(many=True, help_text="In duplicate: this deal at up to 30 tables, this one first.")
    deal = DealSerializer(source="line")
    steps = StepSerializer(many=True)
    move = serializers.IntegerField(help_text="How many of the steps have been made.")
    hands = serializers.ListField(child=texts(allow_null=True), help_text="Null for those that `seat` could not see.")
    view = ViewSerializer(allow_null=True, help_text="Null for a deal scored from a tally.")


class EventSerializer(StrictSerializer):
    seq = serializers.IntegerField()
    deal = serializers.IntegerField()
    type = serializers.CharField()
    seat = serializers.IntegerField(allow_null=True)
    move = serializers.CharField(allow_blank=True)
    data = serializers.DictField(allow_null=True)  # type: ignore[assignment]
    by_bot = serializers.BooleanField()
    at = serializers.DateTimeField()
