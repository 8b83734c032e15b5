"""Serializer fields that several endpoints share."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from engine.options import Option, options_of
from engine.rules import GAMES, all_options
from tournaments.common import limits
from tournaments.common.address import absolute


def password_field() -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, max_length=limits.PASSWORD_LENGTH)


def name_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=limits.NAME_LENGTH, **options)


def numbers(**options: Any) -> serializers.ListField:
    """Build a field for a list of integers."""
    return serializers.ListField(child=serializers.IntegerField(), **options)


def texts(**options: Any) -> serializers.ListField:
    """Build a field for a list of strings."""
    return serializers.ListField(child=serializers.CharField(), **options)


def _option_schema(option: Option) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": "boolean", "description": option.label, "default": option.default}
    if option.bounds:
        schema.update(type="integer", minimum=option.bounds[0], maximum=option.bounds[1])
    if option.choices:
        schema.update(type="string", enum=list(option.choices))
    return schema


@extend_schema_field(
    {
        "anyOf": [
            {
                "title": rules.title,
                "type": "object",
                "properties": {name: _option_schema(option) for name, option in options_of(rules).items()},
                "additionalProperties": False,
            }
            for rules in GAMES.values()
        ]
    }
)
class RulesField(serializers.DictField):
    """A field for a game's options, by name. The engine validates them."""

    def to_representation(self, value: Any) -> Any:
        return value if isinstance(value, dict) else all_options(value)


@extend_schema_field({"type": "string", "format": "uri"})
class PageField(serializers.ReadOnlyField):
    """A read-only field for the absolute URL of an object's page."""

    def __init__(self, source: str = "*", **options: Any) -> None:
        super().__init__(source=source, **options)

    def to_representation(self, value: Any) -> str:
        return absolute(value.get_absolute_url())
