"""API endpoints for kitchen tables: keeping score of a game with real cards outside any tournament."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import Endpoint
from tournaments.common.errors import Refused
from tournaments.common.visitors import Visitor
from tournaments.competition.rounds.api import TableSummarySerializer
from tournaments.models import Club, Table
from tournaments.tables.kitchen import selectors, services, voiding
from tournaments.tables.kitchen.forms import MOST_SEATS


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string", "maxLength": limits.NAME_LENGTH}]})
class PlayerField(serializers.Field[Any, Any, Any, Any]):
    """A field for a member's id, or a guest's name."""

    def to_internal_value(self, data: Any) -> int | str:
        # An id sent in quotes would otherwise seat a guest called "12".
        if (isinstance(data, str) and not data.strip().isdecimal()) or (type(data) is int and 0 < data < 2**53):
            return data
        raise serializers.ValidationError(_("Give a member’s id, or a guest’s name."))


def players_field(**options: Any) -> serializers.ListField:
    """Build the field for who sits in each seat."""
    return serializers.ListField(child=PlayerField(), max_length=MOST_SEATS, **options)


class KeepingScore(Endpoint):
    def keep_score(self, club: Club | None, visitor: Visitor, data: dict[str, Any]) -> Table:
        """Open a kitchen table from a validated body, whose `players` give the table's size."""
        if "table_size" in self.request.data and data["table_size"] != len(data["players"]):
            raise Refused(_("Name one player for each seat."), field="players")
        how = {name: data[name] for name in ("game", "options", "players", "rated") if name in data}
        return services.keep_score(club=club, visitor=visitor, by=self.requester, **how)


class Unsettled(Endpoint):
    holds_no_secrets = True

    @extend_schema(responses=TableSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The games with real cards that are disputed or call an organizer, then the unconfirmed. For organizers."""
        club = access.organized_club(self.visitor, slug)
        return self.page(TableSummarySerializer, selectors.unsettled(Club.objects.filter(pk=club.pk)))


class Void(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, key: str) -> Response:
        """Void a club's game outside any tournament, as an organizer. One that is still on is ended."""
        voiding.set_void(table=access.table(self.visitor, key), visitor=self.visitor, void=True)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        """Let a voided game count again, as an organizer."""
        voiding.set_void(table=access.table(self.visitor, key), visitor=self.visitor, void=False)
        return Response(status=204)
