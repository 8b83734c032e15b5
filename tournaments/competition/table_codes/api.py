"""API endpoints for a real-cards table's QR code."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import TABLE_CODE_HEADER, Endpoint, StrictSerializer
from tournaments.common.api.fields import PageField
from tournaments.common.visitors import Visitor
from tournaments.models import Fixture, Table, Tournament
from tournaments.tables.scorepad import codes
from tournaments.tables.scorepad.api import PadSerializer
from tournaments.tables.scorepad.selectors import get_pad


class CodeRequestSerializer(StrictSerializer):
    replace = serializers.BooleanField(default=False, help_text="Stop the present code from writing, and make another.")


class TableCodeSerializer(StrictSerializer):
    code = serializers.CharField(source="key", help_text=f"For the `{TABLE_CODE_HEADER}` header.")
    url = PageField(help_text="What the QR code holds.")


class ScanSerializer(StrictSerializer):
    link = serializers.CharField(max_length=300, help_text="What the QR code holds, or the code alone.")


class _CodeEndpoint(Endpoint):
    # A POST even to read it, so that a read-only token never gets a way to write.
    @transaction.atomic
    def give(self, tournament: Tournament, owner: Table | Fixture) -> Response:
        replace = self.validated_body(CodeRequestSerializer)["replace"]
        code = codes.code_of(tournament=tournament, owner=owner)
        if replace:
            code = codes.replace_code(tournament=tournament, code=code, by=self.visitor.account)
        return Response(TableCodeSerializer(code).data)


class CodeOfTable(_CodeEndpoint):
    @extend_schema(request=CodeRequestSerializer, responses=TableCodeSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Get or replace a real-cards table's code, as an organizer."""
        table = access.organized_table(self.visitor, key)
        return self.give(table.of_tournament, table)


class CodeOfFixture(_CodeEndpoint):
    @extend_schema(request=CodeRequestSerializer, responses=TableCodeSerializer)
    def post(self, request: Request, key: str, fixture_id: int) -> Response:
        """Get or replace a match's code, even before it starts, as an organizer."""
        tournament = access.organized_tournament(self.visitor, key)
        return self.give(tournament, get_object_or_404(tournament.fixtures, pk=fixture_id))


class Scan(Endpoint):
    @extend_schema(request=ScanSerializer, responses=PadSerializer)
    def post(self, request: Request) -> Response:
        """Find the scorepad on which a table's code writes.

        409 `code_closed` says why it does not write now."""
        code = codes.find_code(self.validated_body(ScanSerializer)["link"].rstrip("/").rpartition("/")[2])
        codes.require_writing(code)
        assert code.present_table
        return Response(PadSerializer(get_pad(Visitor(table_codes=(code.key,)), code.present_table)).data)
