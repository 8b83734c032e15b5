"""Base classes for the API's views and serializers."""

import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import IO, Any

from django.http import HttpRequest, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import quotas
from tournaments.clubs.hosting import trials
from tournaments.common.former_members import stored_names
from tournaments.common.visitors import Visitor, address_of
from tournaments.exchange.exports.spreadsheets import CONTENT_TYPES

TABLE_CODE_HEADER = "Table-Code"
TABLE_CODE = OpenApiParameter(
    TABLE_CODE_HEADER, location="header", description="The table's code, with which to write without a token."
)
EXTENSION = OpenApiParameter("extension", location="path", enum=list(CONTENT_TYPES))
SPREADSHEETS = {(200, kind): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()}


class StrictSerializer(serializers.Serializer[Any]):
    """Describes a body. Services do the saving."""

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt field would otherwise be ignored, and the request seem to have worked.
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError({min(unknown)[:40]: [_("There is no such field.")]})
        return super().to_internal_value(data)


class Endpoint(GenericAPIView[Any]):
    # Whether a read-only token reads this as its organizer would, rather than as a member of the club.
    # Set it only where no reply can hold a link, a code, a token or an email.
    holds_no_secrets = False

    # Whether a change here counts against the daily limit of a club on trial. Scoring a game and leaving never do.
    counts_on_trial = True

    # Whether its reply is for people to read, so that a former member's name is translated. Programs get it as stored.
    for_people = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with nullcontext() if self.for_people else stored_names():
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method not in SAFE_METHODS and self.counts_on_trial:
            trials.count_change(self.visitor.account)

    @property
    def visitor(self) -> Visitor:
        auth: object = self.request.auth
        visitor = auth if isinstance(auth, Visitor) else Visitor()
        if visitor.reader:
            return Visitor(visitor.reader) if self.holds_no_secrets else visitor
        code = self.request.headers.get(TABLE_CODE_HEADER, "").strip()
        return replace(visitor, table_codes=(code,)) if code.isalnum() else visitor

    @property
    def requester(self) -> quotas.Requester:
        return quotas.requester(self.visitor, address_of(self.request))

    def validated_body(self, serializer: type[StrictSerializer], partial: bool = False) -> dict[str, Any]:
        return _validated(serializer(data=self.request.data, partial=partial))

    def validated_query(self, serializer: type[StrictSerializer]) -> dict[str, Any]:
        # A misspelt `dry_run` must not be passed over, while a page of a list has parameters of its own.
        fields, query = serializer().fields, self.request.query_params
        given = {
            name: values if isinstance(fields.get(name), serializers.ListField) else values[-1]
            for name, values in query.lists()
            if name in fields or self.request.method != "GET"
        }
        return _validated(serializer(data=given))

    def page(self, serializer: type[StrictSerializer], rows: Any, prepare: Callable[[Any], Any] = list) -> Response:
        """Respond with one page of these rows. `prepare` is applied to that page's rows alone."""
        return self.get_paginated_response(serializer(prepare(self.paginate_queryset(rows)), many=True).data)

    def created_list(self, serializer: type[StrictSerializer], created: Sequence[Any]) -> Response:
        """Respond with a list of things just created, in the same envelope as any other list."""
        results = serializer(created, many=True).data
        return Response({"count": len(created), "next": None, "previous": None, "results": results}, 201)


class FileEndpoint(Endpoint):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The address decides the format, whatever the Accept header says.
        return super().perform_content_negotiation(request, force=True)


class UploadSerializer(StrictSerializer):
    file = serializers.FileField(allow_empty_file=True)


class UploadEndpoint(Endpoint):
    """Takes a file as the whole body, or as an upload called `file`."""

    parser_classes = [MultiPartParser]

    def file(self) -> IO[bytes]:
        uploaded = self.request.content_type.startswith("multipart/")
        return self.validated_body(UploadSerializer)["file"] if uploaded else self.request.stream or io.BytesIO()


def upload_of(content_type: str) -> dict[str, Any]:
    """Describe, for the OpenAPI schema, a file sent as a multipart upload or as a whole body of this type."""
    return {"multipart/form-data": UploadSerializer, content_type: OpenApiTypes.BINARY}


def _validated(serializer: StrictSerializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
