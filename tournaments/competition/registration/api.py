"""API endpoints for self-registration, and for organizers to open it and approve applications."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.members.services import token_in
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import name_field
from tournaments.competition.entrants import attendance
from tournaments.competition.registration import services
from tournaments.competition.registration.queue import Queue
from tournaments.competition.registration.selectors import (
    get_applications,
    get_registration_tournament,
    registration_link,
)
from tournaments.models import Entrant, Tournament
from tournaments.tokens import digest, new_token


def queue_field() -> serializers.IntegerField:
    """Return a serializer field for a position on the waiting list."""
    return serializers.IntegerField(allow_null=True, help_text="The position on the waiting list, from 1.")


class OpeningSerializer(StrictSerializer):
    open = serializers.BooleanField()
    link = serializers.URLField(read_only=True, allow_null=True)


class RegistrationSerializer(StrictSerializer):
    link = serializers.CharField()
    name = name_field(required=False, help_text="Not needed from a device that is a member of the club.")
    partner = name_field(required=False, help_text='Not needed if `name` has both, as "A & B".')
    team = name_field(required=False, allow_blank=True, help_text="A pair's team name.")


class RegisteredSerializer(StrictSerializer):
    token = serializers.CharField(allow_null=True, help_text="A new device's, if you sent none.")
    tournament = serializers.CharField()
    entrant = serializers.IntegerField(allow_null=True, help_text="Null while an organizer has to approve.")
    status = serializers.CharField(help_text="The entrant's, or `pending`.")
    queue = queue_field()


class ApplicationSerializer(StrictSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    partner = serializers.CharField(allow_blank=True)
    team = serializers.CharField(allow_blank=True)
    takes_over = serializers.BooleanField(help_text="Approving makes the device a member that it is not now.")
    signs_out = serializers.BooleanField(help_text="That member is signed in on another device.")
    holds_place = serializers.BooleanField(help_text="One of the capped places is kept for them meanwhile.")
    queue = queue_field()


class ApprovalSerializer(StrictSerializer):
    approve = serializers.BooleanField()


class Opening(Endpoint):
    @extend_schema(responses=OpeningSerializer)
    def get(self, request: Request, key: str) -> Response:
        """The link by which people register. For organizers."""
        return self._opening(access.organized_tournament(self.visitor, key))

    @extend_schema(request=OpeningSerializer, responses=OpeningSerializer)
    def put(self, request: Request, key: str) -> Response:
        """Open or close registration. Opening it again makes a new link."""
        tournament = access.organized_tournament(self.visitor, key)
        services.set_open(tournament=tournament, by=self.visitor.account, **self.validated_body(OpeningSerializer))
        return self._opening(tournament)

    def _opening(self, tournament: Tournament) -> Response:
        link = registration_link(tournament)
        return Response(OpeningSerializer({"open": bool(link), "link": link}).data)


class Registrations(Endpoint):
    @extend_schema(request=RegistrationSerializer, responses={201: RegisteredSerializer, 202: RegisteredSerializer})
    def post(self, request: Request) -> Response:
        """Register with a link. A member's name gets a 202, and the token works once an organizer has approved."""
        data = self.validated_body(RegistrationSerializer)
        tournament = get_registration_tournament(self.visitor, token_in(data.pop("link")))
        token = None if self.visitor.device else new_token()
        device = self.visitor.device or digest(token or "")
        found = services.register(tournament=tournament, device=device, by=self.requester, **data)
        accounts_services.remember_device(account=self.visitor.account, device=device)
        entered = {"entrant": found.pk, "status": found.status} if isinstance(found, Entrant) else None
        body = {"token": token, "tournament": tournament.key, **(entered or {"entrant": None, "status": "pending"})}
        return Response(
            RegisteredSerializer({**body, "queue": Queue(tournament).positions.get(found)}).data,
            201 if entered else 202,
        )


class Cancellation(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, key: str) -> Response:
        """Give up this device's place, before it has been in a round."""
        attendance.cancel(entrant=access.own_entrant(self.visitor, key))
        return Response(status=204)


class Applications(Endpoint):
    @extend_schema(responses=ApplicationSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """Registrations in members' names, which wait for an organizer."""
        return self.page(ApplicationSerializer, get_applications(access.organized_tournament(self.visitor, key)))


class Approval(Endpoint):
    @extend_schema(request=ApprovalSerializer, responses={204: None})
    def post(self, request: Request, key: str, application_id: int) -> Response:
        """Approve or refuse a registration in a member's name."""
        found = get_object_or_404(access.organized_tournament(self.visitor, key).applications, pk=application_id)
        services.answer(application=found, by=self.visitor.account, **self.validated_body(ApprovalSerializer))
        return Response(status=204)
