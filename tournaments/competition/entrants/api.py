"""API endpoints for adding, changing, checking in, substituting and removing entrants."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import name_field, numbers
from tournaments.common.paging import RowsInOrder
from tournaments.competition import selectors as competition_selectors
from tournaments.competition.entrants import attendance, seating_constraints, services, teams, withdrawing
from tournaments.competition.registration.api import queue_field
from tournaments.competition.registration.queue import Queue
from tournaments.models import Entrant

Status = Entrant.Status


class NamesSerializer(StrictSerializer):
    names = serializers.ListField(
        child=serializers.CharField(), help_text='A name each. For pairs, "A / B" or "A & B", or "Team: A & B".'
    )


class PersonSerializer(StrictSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class EntrantSerializer(PersonSerializer):
    team = serializers.CharField(allow_blank=True, help_text="A pair's team name, if it has one.")
    players = PersonSerializer(many=True, help_text="Who plays now.")
    status = serializers.ChoiceField(Status.values, help_text="Only those who are `present` are drawn.")
    seed = serializers.IntegerField(allow_null=True, help_text="For stages seeded by hand.")


class ListedEntrantSerializer(EntrantSerializer):
    queue = queue_field()


class ChangeSerializer(StrictSerializer):
    status = serializers.ChoiceField(Status.values)
    then = serializers.ChoiceField(
        withdrawing.OUTCOMES,
        help_text="With `withdrawn`: what becomes of their game, if any. All but `finish`, the default, forfeit it.",
    )
    team = name_field(allow_blank=True, help_text="A pair's team name. Empty for none.")
    fixed_table = serializers.IntegerField(allow_null=True)
    apart = numbers(max_length=limits.KEPT_APART, help_text="All the entrants to keep this one apart from.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "then" in attrs and attrs.get("status") != Status.WITHDRAWN:
            raise serializers.ValidationError({"then": [_("This goes only with the status `withdrawn`.")]})
        return attrs


class GameInProgressSerializer(StrictSerializer):
    table = serializers.CharField(source="table.key")
    seats = numbers()
    outcomes = serializers.ListField(
        child=serializers.ChoiceField(withdrawing.OUTCOMES), help_text="What `then` can be, the likeliest first."
    )


class EntrySerializer(EntrantSerializer):
    fixed_table = serializers.IntegerField(allow_null=True)
    apart = serializers.SerializerMethodField()
    playing = serializers.SerializerMethodField(help_text="The game that would be left waiting if they went home now.")

    @extend_schema_field(GameInProgressSerializer(allow_null=True))
    def get_playing(self, entrant: Entrant) -> dict[str, Any] | None:
        found = withdrawing.game_in_progress(entrant)
        return GameInProgressSerializer(found).data if found else None

    def get_apart(self, entrant: Entrant) -> list[int]:
        return list(competition_selectors.kept_apart_from(entrant).values_list("pk", flat=True))


class SubstituteSerializer(StrictSerializer):
    name = name_field(help_text="A member's, or someone new.")
    player = serializers.IntegerField(required=False, help_text="Which of a pair is replaced.")


class ReplacementSerializer(StrictSerializer):
    entrant = serializers.IntegerField(required=False, help_text="Unless given, the next in line.")


class CheckInSerializer(StrictSerializer):
    everyone = serializers.BooleanField(default=False, help_text="For organizers.")


class EntrantSearchSerializer(StrictSerializer):
    q = name_field(required=False, allow_blank=True, help_text="Words of their names or team name, accents apart.")


class Entrants(Endpoint):
    @extend_schema(parameters=[EntrantSearchSerializer], responses=ListedEntrantSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """Who is entered, in order of entering, which is also the waiting list's."""
        tournament = access.tournament(self.visitor, key)
        entrants: Any = competition_selectors.entrants_of(tournament).order_by("registered_at", "pk")
        if search := self.validated_query(EntrantSearchSerializer).get("q"):
            entrants = RowsInOrder(entrants, [*competition_selectors.find_entrants(tournament, search)])
        return self.page(ListedEntrantSerializer, entrants, Queue(tournament).numbered)

    @extend_schema(request=NamesSerializer, responses={201: EntrantSerializer(many=True)})
    def post(self, request: Request, key: str) -> Response:
        """Enter names. Those already entered are passed over; the reply is one page with all the new ones."""
        tournament = access.organized_tournament(self.visitor, key)
        names = "\n".join(" ".join(name.splitlines()) for name in self.validated_body(NamesSerializer)["names"])
        return self.created_list(
            EntrantSerializer, services.enter(tournament=tournament, by=self.visitor.account, names=names)
        )


class EntrantDetailView(Endpoint):
    @extend_schema(responses=EntrySerializer)
    def get(self, request: Request, key: str, entrant_id: int) -> Response:
        """An entrant, with what is asked of their seating. For organizers."""
        return Response(EntrySerializer(access.organized_entrant(self.visitor, key, entrant_id)).data)

    @extend_schema(request=ChangeSerializer, responses=EntrySerializer)
    def patch(self, request: Request, key: str, entrant_id: int) -> Response:
        """Check them in, withdraw, bring back or disqualify them; name a team; fix their table; keep them apart."""
        entrant, by = access.organized_entrant(self.visitor, key, entrant_id), self.visitor.account
        changes = self.validated_body(ChangeSerializer, partial=True)
        with transaction.atomic():
            if "then" in changes:
                withdrawing.withdraw(entrant=entrant, by=by, then=changes["then"])
            elif "status" in changes:
                attendance.set_status(entrant=entrant, by=by, status=changes["status"])
            if "team" in changes:
                teams.set_team(entrant=entrant, by=by, team=changes["team"])
            if "fixed_table" in changes:
                seating_constraints.fix_table(entrant=entrant, by=by, number=changes["fixed_table"])
            if "apart" in changes:
                seating_constraints.keep_apart(entrant=entrant, by=by, others=changes["apart"])
        return Response(EntrySerializer(entrant).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str, entrant_id: int) -> Response:
        """Remove an entrant who has not been in a round."""
        services.remove(entrant=access.organized_entrant(self.visitor, key, entrant_id), by=self.visitor.account)
        return Response(status=204)


class Substitute(Endpoint):
    @extend_schema(request=SubstituteSerializer, responses=EntrySerializer)
    def post(self, request: Request, key: str, entrant_id: int) -> Response:
        """Have someone else play for the entrant, which keeps its results. Naming the first player undoes it."""
        entrant, data = (
            access.organized_entrant(self.visitor, key, entrant_id),
            self.validated_body(SubstituteSerializer),
        )
        player = data.get("player", 0 if entrant.partner_id else entrant.player_id)
        attendance.substitute(entrant=entrant, by=self.visitor.account, player_id=player, name=data["name"])
        return Response(EntrySerializer(entrant).data)


class Replace(Endpoint):
    @extend_schema(request=ReplacementSerializer, responses=EntrySerializer)
    def post(self, request: Request, key: str, entrant_id: int) -> Response:
        """Withdraw a qualifier, and give their place in the stage being played to someone who is out."""
        leaver = access.organized_entrant(self.visitor, key, entrant_id)
        attendance.replace_qualifier(
            leaver=leaver, by=self.visitor.account, **self.validated_body(ReplacementSerializer)
        )
        return Response(EntrySerializer(leaver).data)


class CheckIn(Endpoint):
    @extend_schema(request=CheckInSerializer, responses={204: None})
    def post(self, request: Request, key: str) -> Response:
        """Check in this device's player, or everyone who is still expected."""
        if self.validated_body(CheckInSerializer)["everyone"]:
            tournament = access.organized_tournament(self.visitor, key)
            attendance.check_everyone_in(tournament=tournament, by=self.visitor.account)
        else:
            entrant = access.own_entrant(self.visitor, key)
            attendance.set_status(entrant=entrant, by=None, status=Status.PRESENT, only_from=Status.EXPECTED)
        return Response(status=204)
