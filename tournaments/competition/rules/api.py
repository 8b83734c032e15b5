"""API endpoints for rule presets, and for the rules of a game in words."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.presets import PRESETS
from engine.rules import GAMES
from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import RulesField, texts
from tournaments.competition.rules.selectors import get_rules, rules_at, rules_of
from tournaments.tables.rules.checks import checked_rules


class SetupSerializer(StrictSerializer):
    """A game and its rules: a preset, options, or a preset with some options changed."""

    preset = serializers.ChoiceField(list(PRESETS), required=False)
    game = serializers.ChoiceField(list(GAMES), required=False, help_text="Needed without a preset.")
    rules = RulesField(source="options", required=False)
    table_size = serializers.IntegerField(default=4, help_text="In Planowanie, 2 to 7.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        preset = PRESETS.get(attrs.pop("preset", ""))
        if preset is None and "game" not in attrs:
            raise serializers.ValidationError({"game": [_("Give a game or a preset.")]})
        if preset and attrs.setdefault("game", preset.game) != preset.game:
            raise serializers.ValidationError({"preset": [_("This preset is for {game}.").format(game=preset.game)]})
        return {**attrs, "options": {**(preset.options if preset else {}), **attrs.get("options", {})}}


class PresetSerializer(StrictSerializer):
    name = serializers.CharField()
    title = serializers.CharField()
    game = serializers.CharField()
    rules = RulesField(source="options")


class SectionSerializer(StrictSerializer):
    title = serializers.CharField()
    sentences = texts()


class RulebookSerializer(StrictSerializer):
    game = serializers.CharField(source="rules.game")
    rules = RulesField(help_text="Every option, resolved.")
    deals = serializers.IntegerField(help_text="In one game, at the largest table.")
    minutes = serializers.IntegerField(help_text="A rough guess, for one game.")
    house_rules = texts(help_text="How it differs from the classic game.")
    sections = SectionSerializer(many=True)


class Presets(Endpoint):
    @extend_schema(responses=PresetSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The presets, which are common ways to play."""
        presets = [{**each._asdict(), "name": name, "title": _(each.title)} for name, each in PRESETS.items()]
        return self.page(PresetSerializer, presets)


class RulesPreview(Endpoint):
    @extend_schema(request=SetupSerializer, responses=RulebookSerializer)
    def post(self, request: Request) -> Response:
        """Check a set-up, and see its length and its rules. Nothing is stored."""
        data = self.validated_body(SetupSerializer)
        rules = checked_rules(data["game"], data["options"], data["table_size"])
        return Response(RulebookSerializer(get_rules(rules, [data["table_size"]])).data)


class TournamentRules(Endpoint):
    @extend_schema(responses=RulebookSerializer)
    def get(self, request: Request, key: str) -> Response:
        """The rules in force in a tournament."""
        return Response(RulebookSerializer(rules_of(access.tournament(self.visitor, key))).data)


class TableRules(Endpoint):
    @extend_schema(responses=RulebookSerializer)
    def get(self, request: Request, key: str) -> Response:
        """The rules in force at a table."""
        return Response(RulebookSerializer(rules_at(access.table(self.visitor, key, or_waiting=True))).data)
