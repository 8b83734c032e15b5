"""API endpoints for listing a member's devices and signing them out."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.clubs.devices import services
from tournaments.clubs.devices.selectors import devices_of
from tournaments.common.api.base import Endpoint, StrictSerializer


class SignedInDeviceSerializer(StrictSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="label", help_text="Such as `iPhone, Safari`.")
    used_at = serializers.DateTimeField(allow_null=True, help_text="When it last read something, to a few minutes.")
    current = serializers.BooleanField(help_text="It is the one that made this request.")
    playing = serializers.BooleanField(help_text="It holds the member's seat in an online game.")


class PlayerDevices(Endpoint):
    @extend_schema(responses=SignedInDeviceSerializer(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """List the devices on which a member is signed in. For that member or an organizer."""
        player = access.own_or_organized_player(self.visitor, player_id)
        return self.page(SignedInDeviceSerializer, devices_of(player, self.visitor))

    @extend_schema(responses={204: None}, operation_id="players_devices_destroy_others")
    def delete(self, request: Request, player_id: int) -> Response:
        """Sign a member out of every device but this one. Their links go on working."""
        services.sign_out_others(player=access.own_or_organized_player(self.visitor, player_id), visitor=self.visitor)
        return Response(status=204)


class PlayerDevice(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int, device_id: int) -> Response:
        """Sign one of a member's devices out. For that member or an organizer."""
        player = access.own_or_organized_player(self.visitor, player_id)
        services.sign_out_device(player=player, device_id=device_id, visitor=self.visitor)
        return Response(status=204)
