"""API endpoints that import game records, and download records, event logs and a club's archive."""

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import FileEndpoint, StrictSerializer, UploadEndpoint, upload_of
from tournaments.common.api.fields import PageField
from tournaments.exchange.exports.archive import download_archive
from tournaments.exchange.exports.games import JSON_LINES, download_events, download_record, download_records
from tournaments.exchange.records.services import import_games

_LINES = {(200, JSON_LINES): OpenApiTypes.BINARY}


class AddedSerializer(StrictSerializer):
    key = serializers.CharField()
    url = PageField()


class ImportedSerializer(StrictSerializer):
    added = AddedSerializer(many=True, help_text="The new tables, in the file's order.")
    known = serializers.IntegerField(help_text="Records of games that the club already had.")
    played_here = serializers.IntegerField(help_text="Those of the known ones that are of games played in the club.")
    cut_short = serializers.IntegerField(help_text="Added games whose last deal is unfinished, and has no replay.")


class Imports(UploadEndpoint):
    @extend_schema(request=upload_of(JSON_LINES), responses={201: ImportedSerializer, 200: ImportedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Import records, sent as the body or as an upload called `file`. One bad record refuses them all."""
        club = access.organized_club(self.visitor, slug)
        imported = import_games(club=club, file=self.file())
        return Response(ImportedSerializer(imported).data, 201 if imported.added else 200)


class TableRecord(FileEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, key: str) -> HttpResponseBase:
        """The game's record, with its finished deals."""
        return download_record(access.table(self.visitor, key))


class TableEvents(FileEndpoint):
    @extend_schema(responses=_LINES)
    def get(self, request: Request, key: str) -> HttpResponseBase:
        """The game's log as JSON Lines, without any unfinished deal."""
        return download_events(access.table(self.visitor, key))


class TournamentRecords(FileEndpoint):
    @extend_schema(responses=_LINES)
    def get(self, request: Request, key: str) -> HttpResponseBase:
        """The records of a tournament's finished games, one a line."""
        return download_records(access.tournament(self.visitor, key))


class TournamentEvents(FileEndpoint):
    @extend_schema(responses=_LINES)
    def get(self, request: Request, key: str) -> HttpResponseBase:
        """A tournament's games' logs as JSON Lines, without any unfinished deal."""
        return download_events(access.tournament(self.visitor, key))


class ClubRecords(FileEndpoint):
    @extend_schema(responses=_LINES)
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """The records of a club's finished friendly games and its imported ones. For members."""
        return download_records(access.own_club(self.visitor, slug))


class Archive(FileEndpoint):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """Everything that the club has, members' emails included. For its organizers."""
        return download_archive(access.organized_club(self.visitor, slug))
