"""API endpoints for a group link: an organizer's, and those by which a device picks a name."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs.accounts.services import remember_device
from tournaments.common import limits
from tournaments.common.address import absolute
from tournaments.common.api.authentication import is_device, token_of
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import name_field, numbers
from tournaments.common.visitors import address_of
from tournaments.competition.group_links import selectors, services
from tournaments.competition.registration.selectors import registration_link
from tournaments.models import Account, GroupLink, SignInRequest
from tournaments.tokens import digest, new_token


def id_field() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**63 - 1)


def doubts_field(help_text: str, required: bool = True) -> serializers.ListField:
    choices = serializers.ChoiceField([each.value for each in selectors.Doubt])
    return serializers.ListField(child=choices, help_text=help_text, required=required)


class GroupLinkSerializer(StrictSerializer):
    on = serializers.BooleanField()
    link = serializers.URLField(read_only=True, allow_null=True, help_text="Null while it does not work.")


class WaitingRequestSerializer(StrictSerializer):
    id = serializers.IntegerField()
    player = serializers.IntegerField()
    name = serializers.CharField()
    code = serializers.CharField(help_text="The asking device shows the same one.")
    asked_at = serializers.DateTimeField()
    doubts = doubts_field("Reasons to look twice.")
    now_is = serializers.CharField(allow_blank=True, help_text="With `other_player`, who the device is now.")


class RequestsAnswerSerializer(StrictSerializer):
    ids = serializers.ListField(child=id_field(), max_length=limits.REQUESTS_AT_ONCE)
    approve = serializers.BooleanField()
    despite = doubts_field("The doubts that you accept. With several ids, only `signed_in`.", required=False)


class SkippedRequestSerializer(StrictSerializer):
    id = serializers.IntegerField()
    reason = serializers.CharField()


class AnsweredRequestsSerializer(StrictSerializer):
    answered = numbers()
    skipped = SkippedRequestSerializer(many=True)


class OpenedLinkSerializer(StrictSerializer):
    club = serializers.CharField(help_text="Its name.")
    tournament = serializers.CharField(allow_null=True, help_text="Its name, or null for a club's link.")
    registration = serializers.URLField(allow_null=True, help_text="For those who are not on the list, while open.")


class NameSearchSerializer(StrictSerializer):
    q = name_field(required=False, allow_blank=True, help_text="Words of a name or a team name, accents apart.")


class ListedNameSerializer(StrictSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    partner = serializers.CharField(allow_blank=True)
    team = serializers.CharField(allow_blank=True)


class PickSerializer(StrictSerializer):
    player = id_field()


class OwnRequestSerializer(StrictSerializer):
    player = serializers.IntegerField(source="player_id", allow_null=True)
    code = serializers.CharField(allow_blank=True, help_text="The organizer sees the same one.")
    status = serializers.CharField(help_text="`waiting`, `approved`, `refused`, or `none`, as when it has expired.")


class NewRequestSerializer(OwnRequestSerializer):
    token = serializers.CharField(help_text="The device's. It works elsewhere once the request is approved.")


class Link(Endpoint):
    @extend_schema(responses=GroupLinkSerializer)
    def get(self, request: Request, **owner: str) -> Response:
        """Get the one link by which everyone asks to sign in."""
        return self._described(selectors.organized_link(self.visitor, **owner))

    @extend_schema(request=GroupLinkSerializer, responses=GroupLinkSerializer)
    def put(self, request: Request, **owner: str) -> Response:
        """Turn the group link on or off.

        Turning it on again makes a new link.
        """
        link = selectors.organized_link(self.visitor, **owner)
        services.set_on(link=link, **self.validated_body(GroupLinkSerializer))
        return self._described(link)

    @extend_schema(request=None, responses={201: GroupLinkSerializer})
    def post(self, request: Request, **owner: str) -> Response:
        """Replace the group link, and drop its requests."""
        link = selectors.organized_link(self.visitor, **owner)
        services.replace(link=link)
        return self._described(link, 201)

    def _described(self, link: GroupLink, status: int = 200) -> Response:
        url = absolute(link.get_absolute_url()) if link.works else None
        return Response(GroupLinkSerializer({"on": link.on, "link": url}).data, status)


class Requests(Endpoint):
    @extend_schema(responses=WaitingRequestSerializer(many=True))
    def get(self, request: Request, **owner: str) -> Response:
        """List those who wait to be let in, oldest first."""
        link = selectors.organized_link(self.visitor, **owner)
        return self.page(WaitingRequestSerializer, selectors.get_requests(link))

    @extend_schema(request=RequestsAnswerSerializer, responses=AnsweredRequestsSerializer)
    def post(self, request: Request, **owner: str) -> Response:
        """Let in or refuse the requests with these ids.

        One that has a doubt outside `despite` is not let in, and goes on waiting.
        """
        link = selectors.organized_link(self.visitor, **owner)
        data = self.validated_body(RequestsAnswerSerializer)
        if data.pop("approve"):
            outcome = services.let_in(link=link, **data)
        else:
            outcome = services.refuse(link=link, ids=data["ids"])
        return Response(AnsweredRequestsSerializer(outcome).data)


class LinkHolderEndpoint(Endpoint):
    # The link is the proof, and a waiting device's token is not yet anyone's.
    authentication_classes = []


class OpenedLink(LinkHolderEndpoint):
    @extend_schema(responses=OpenedLinkSerializer)
    def get(self, request: Request, token: str) -> Response:
        """See what a group link is for."""
        link = selectors.get_link(token)
        about = {
            "club": link.club.name,
            "tournament": link.tournament and link.tournament.name,
            "registration": link.tournament and registration_link(link.tournament),
        }
        return Response(OpenedLinkSerializer(about).data)


class Names(LinkHolderEndpoint):
    @extend_schema(parameters=[NameSearchSerializer], responses=ListedNameSerializer(many=True))
    def get(self, request: Request, token: str) -> Response:
        """List the names to pick from."""
        link, search = selectors.get_link(token), self.validated_query(NameSearchSerializer).get("q", "")
        return self.page(ListedNameSerializer, selectors.get_names(link, search))


class OwnRequest(LinkHolderEndpoint):
    @extend_schema(request=PickSerializer, responses={202: NewRequestSerializer})
    def post(self, request: Request, token: str) -> Response:
        """Pick a name, and ask to be let in.

        Send the token from an earlier pick to change it, or a device's token to sign that device in.
        """
        link, player_id = selectors.get_link(token), self.validated_body(PickSerializer)["player"]
        own = self._token()
        account = Account.objects.filter(tokens__digest=digest(own), tokens__read_only=False).first()
        if not (is_device(digest(own)) or SignInRequest.objects.filter(device=digest(own)).exists()):
            own = new_token()
        asked = services.ask(link=link, player_id=player_id, device=digest(own), address=address_of(request))
        remember_device(account=account, device=asked.device)
        return Response({**OwnRequestSerializer(asked).data, "token": own}, 202)

    @extend_schema(responses=OwnRequestSerializer)
    def get(self, request: Request, token: str) -> Response:
        """See whether this token's request has been answered."""
        asked = selectors.request_of(selectors.get_link(token), digest(self._token()))
        return Response(OwnRequestSerializer(asked or {"player_id": None, "code": "", "status": "none"}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, token: str) -> Response:
        """Take this token's request back."""
        services.withdraw(link=selectors.get_link(token), device=digest(self._token()))
        return Response(status=204)

    def _token(self) -> str:
        return token_of(self.request) if "Authorization" in self.request.headers else ""
