"""API endpoints for replacing the share link of a tournament or a table."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import PageField
from tournaments.competition.share_links import services


class ViewingLinkSerializer(StrictSerializer):
    key = serializers.CharField()
    url = PageField()


class TournamentKey(Endpoint):
    @extend_schema(request=None, responses={201: ViewingLinkSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Give a tournament and its tables new keys. The old ones then work only for the club's members."""
        tournament = access.organized_tournament(self.visitor, key)
        services.replace_tournament_link(tournament=tournament)
        return Response(ViewingLinkSerializer(tournament).data, 201)


class TableKey(Endpoint):
    @extend_schema(request=None, responses={201: ViewingLinkSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Give a table outside a tournament a new key. The old one then works only for its players and club."""
        table = access.hosted_table(self.visitor, key)
        services.replace_table_links(tables=[table])
        return Response(ViewingLinkSerializer(table).data, 201)
