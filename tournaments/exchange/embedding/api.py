"""The API endpoint for the standings as a table that makes sense by itself."""

from django.conf import settings
from django.http import HttpResponseBase
from django.utils import translation
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import FileEndpoint, StrictSerializer
from tournaments.exchange.embedding.files import FORMATS, download_table
from tournaments.exchange.embedding.selectors import StandingsTable
from tournaments.exchange.exports.spreadsheets import CONTENT_TYPES


class TableOptionsSerializer(StrictSerializer):
    lang = serializers.ChoiceField(settings.LANGUAGES, default=None, help_text="Unless given, by `Accept-Language`.")
    after = serializers.IntegerField(default=None, help_text="As they stood after this round.")
    stage = serializers.IntegerField(default=None, min_value=0, help_text="Just this stage, or with 0 everyone.")
    top = serializers.IntegerField(default=None, min_value=1, max_value=limits.ENTRANTS, help_text="How many places.")


class StandingsTableFile(FileEndpoint):
    for_people = True

    @extend_schema(
        operation_id="tournaments_standings_table",
        parameters=[OpenApiParameter("extension", location="path", enum=FORMATS), TableOptionsSerializer],
        responses={(200, CONTENT_TYPES[each]): OpenApiTypes.BINARY for each in FORMATS},
    )
    def get(self, request: Request, key: str, extension: str) -> HttpResponseBase:
        """The standings for print, with a title, translated headings and notes. It is laid out for people."""
        tournament, options = access.tournament(self.visitor, key), self.validated_query(TableOptionsSerializer)
        with translation.override(options.pop("lang") or translation.get_language()):
            return download_table(StandingsTable(tournament, **options), extension)
