"""API endpoints for moving a guest's seat to another device."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.tables.friendlies.api import SeatedSerializer, Sitting
from tournaments.tables.friendlies.selectors import get_lobby
from tournaments.tables.seats import guests


class SeatLinkSerializer(StrictSerializer):
    code = serializers.CharField(help_text="Send it to `reclaim/` from the new device.")
    url = serializers.CharField(help_text="The same, for a browser.")
    own = serializers.BooleanField(help_text="You hold the seat. Anyone else's link never shows the deal in progress.")


class ReclaimSerializer(StrictSerializer):
    code = serializers.CharField(max_length=100, help_text="From the seat's `link/`.")


class SeatLink(Endpoint):
    @extend_schema(responses=SeatLinkSerializer)
    def get(self, request: Request, key: str, number: int) -> Response:
        """The link that moves a guest's seat to another device, once. For that guest, the host or an organizer."""
        table = access.friendly_table(self.visitor, key)
        return Response(SeatLinkSerializer(guests.seat_link(table=table, number=number, visitor=self.visitor)).data)


class Reclaim(Sitting):
    @extend_schema(request=ReclaimSerializer, responses=SeatedSerializer)
    def post(self, request: Request, key: str, number: int) -> Response:
        """Move a guest's seat to this device. The hand in progress is withheld until the others agree."""
        table, (token, visitor) = access.friendly_table(self.visitor, key), self.as_device()
        guests.reclaim(table=table, number=number, visitor=visitor, **self.validated_body(ReclaimSerializer))
        return Response(SeatedSerializer({"token": token, "lobby": get_lobby(visitor, table)}).data)
