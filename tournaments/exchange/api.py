"""The options and the parts of a reply that the API's two spreadsheet importers share."""

from collections.abc import Iterable

from rest_framework import serializers

from tournaments.common.api.base import StrictSerializer
from tournaments.common.api.fields import texts
from tournaments.exchange.near_names import NEAR


def columns_field(example: str, roles: Iterable[str]) -> serializers.CharField:
    help_text = f"Which column is which, like `{example}`. Each is empty or: {', '.join(roles)}."
    return serializers.CharField(default=None, help_text=help_text)


def option_field(values: Iterable[str], help_text: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(values), default=None, help_text=help_text)


class ImportOptionsSerializer(StrictSerializer):
    dry_run = serializers.BooleanField(default=False, help_text="Say what would happen, and store nothing.")
    header = serializers.BooleanField(default=None, allow_null=True, help_text="Whether the file has a header row.")
    sheet = serializers.CharField(default=None, max_length=200, help_text="Which of a workbook's to take.")
    encoding = serializers.CharField(default=None, max_length=40, help_text="A text file's, such as `cp1250`.")
    same = texts(
        default=list, help_text="`spelling=name` takes one of `near_names` for that person. It can be repeated."
    )
    near = option_field(NEAR, "The answer for all other near names.")


class LayoutSerializer(StrictSerializer):
    sheet = serializers.CharField(source="grid.title", help_text="Empty for a text file.")
    encoding = serializers.CharField(source="grid.encoding", help_text="Empty for a workbook.")
    layout = serializers.CharField(source="kind", help_text="Empty for a roster.")
    columns = serializers.CharField(source="listed")


class NearNameSerializer(StrictSerializer):
    name = serializers.CharField(help_text="As in the file.")
    like = texts(help_text="The members' or the file's other names that differ only in accents, hamza or punctuation.")
    same_as = serializers.CharField(allow_null=True, help_text="Null if unanswered, or empty: it is a new member.")


class ImportedSerializer(StrictSerializer):
    read = LayoutSerializer(many=True, source="layouts", help_text="How each sheet was understood.")
    notes = texts(help_text="Whatever looks odd.")
    near_names = NearNameSerializer(many=True, source="near.found")
