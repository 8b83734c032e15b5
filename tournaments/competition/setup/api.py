"""API endpoints for creating, changing, copying, publishing and discarding tournaments, and for their history."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import GAMES
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import PageField, RulesField, name_field, numbers
from tournaments.common.bounds import BOUNDS
from tournaments.common.live import socket_path
from tournaments.competition.desk.selectors import describe_entries, history_of
from tournaments.competition.formats.api import stages_field
from tournaments.competition.results import publishing
from tournaments.competition.rounds import autopilot
from tournaments.competition.rules.api import SetupSerializer
from tournaments.competition.setup import copies, services
from tournaments.competition.standings.points import RANKINGS, TIE_BREAKS
from tournaments.models import Tournament


def _number(name: str, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, **BOUNDS[name], **options)


def _text(most: int) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=most, help_text="Plain text.")


class SettingsSerializer(StrictSerializer):
    name = name_field()
    description = _text(limits.DESCRIPTION_LENGTH)
    venue = _text(limits.VENUE_LENGTH)
    prizes = _text(limits.PRIZES_LENGTH)
    starts_on = serializers.DateField(required=False, allow_null=True, help_text="Its first day. It starts nothing.")
    ends_on = serializers.DateField(required=False, allow_null=True, help_text="Its last day.")
    rules = RulesField(source="options", required=False)
    rounds = serializers.IntegerField(
        source="round_count",
        required=False,
        help_text="3 unless given. It sets the current stage's, and shows all but a knockout's.",
    )
    table_size = serializers.IntegerField(required=False, help_text="Preferred, in Planowanie. 4 unless given.")
    listed = serializers.BooleanField(required=False, help_text="Whether outsiders can find it without its link.")
    ranking = serializers.ChoiceField(list(RANKINGS), required=False)
    place_points = numbers(required=False, max_length=7, help_text="With `places`: from first place down.")
    tie_breaks = serializers.ListField(child=serializers.ChoiceField(list(TIE_BREAKS)), required=False, max_length=10)
    check_in = serializers.BooleanField(required=False, help_text="Whether entrants are drawn only once checked in.")
    real_cards = serializers.BooleanField(required=False, help_text="How each new table starts.")
    round_minutes = _number("round_minutes", allow_null=True)
    cap = _number("cap", allow_null=True, help_text="On those who register.")
    fill_with_bots = serializers.BooleanField(required=False, help_text="In Trix, in place of sitting out.")
    starts_at = serializers.DateTimeField(required=False, allow_null=True, help_text="Round 1 starts by itself.")
    grace_minutes = _number("grace_minutes", help_text="For those not checked in by then.")
    break_seconds = _number(
        "break_seconds", allow_null=True, help_text="Later rounds, and publishing, follow by themselves."
    )
    move_seconds = _number("move_seconds", allow_null=True, help_text="Null for no move clock.")
    bank_seconds = _number("bank_seconds", help_text="Each player's, for a game.")


class NewTournamentSerializer(SetupSerializer, SettingsSerializer):
    club = serializers.SlugField()
    stages = stages_field(required=False, help_text="In place of `rounds`.")


class CopySerializer(StrictSerializer):
    name = name_field(required=False, help_text="The original's, unless given.")
    same_entrants = serializers.BooleanField(default=False)


class TournamentSerializer(SettingsSerializer):
    id = serializers.IntegerField(help_text="For the `standings` command.")
    key = serializers.CharField(help_text="Names it in the API. Whoever knows it can follow the tournament.")
    url = PageField()
    club = serializers.SlugField(source="club.slug")
    game = serializers.ChoiceField(list(GAMES))
    stages = stages_field(source="plans")
    announcement = serializers.CharField(allow_blank=True)
    paused = serializers.BooleanField(help_text="Its schedule waits, since a round was withdrawn or it was reopened.")
    holdup = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()
    published_at = serializers.DateTimeField(allow_null=True)
    discarded_at = serializers.DateTimeField(allow_null=True)
    socket = serializers.SerializerMethodField()

    def get_holdup(self, tournament: Tournament) -> str | None:
        """Why it cannot go on by itself."""
        return autopilot.cause_of_holdup(tournament)

    def get_socket(self, tournament: Tournament) -> str:
        """The path of a WebSocket that says when the tournament changes."""
        return socket_path(tournament)


class ClubFilterSerializer(StrictSerializer):
    club = serializers.SlugField(required=False)


class HistorySerializer(StrictSerializer):
    at = serializers.DateTimeField()
    action = serializers.CharField()
    text = serializers.CharField()
    by = serializers.CharField(allow_null=True)


class Tournaments(Endpoint):
    @extend_schema(parameters=[ClubFilterSerializer], responses=TournamentSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your clubs' tournaments and listed ones, latest first."""
        found = access.listed_tournaments(self.visitor).prefetch_related("stages")
        slug = self.validated_query(ClubFilterSerializer).get("club")
        return self.page(TournamentSerializer, found.filter(club__slug=slug) if slug else found)

    @extend_schema(request=NewTournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Create a tournament."""
        account = access.require_account(self.visitor)
        data = self.validated_body(NewTournamentSerializer)
        club = access.organized_club(self.visitor, data.pop("club"))
        return Response(TournamentSerializer(services.create_tournament(club=club, by=account, **data)).data, 201)


class TournamentDetailView(Endpoint):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, key: str) -> Response:
        """A tournament."""
        return Response(TournamentSerializer(access.tournament(self.visitor, key)).data)

    @extend_schema(request=SettingsSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, key: str) -> Response:
        """Change a tournament's settings. `rules` replaces all the options, and is fixed once round 1 starts."""
        tournament = access.organized_tournament(self.visitor, key)
        changes = self.validated_body(SettingsSerializer, partial=True)
        services.change_tournament(tournament=tournament, by=self.visitor.account, **changes)
        return Response(TournamentSerializer(tournament).data)


class Copy(Endpoint):
    @extend_schema(request=CopySerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Create another tournament with this one's whole set-up."""
        original = access.organized_tournament(self.visitor, key)
        copy = copies.copy_tournament(original=original, by=self.visitor.account, **self.validated_body(CopySerializer))
        return Response(TournamentSerializer(copy).data, 201)


class Publish(Endpoint):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Publish the final standings, as a new edition. It closes the tournament."""
        tournament = access.organized_tournament(self.visitor, key)
        publishing.publish(tournament=tournament, by=self.visitor.account)
        return Response(TournamentSerializer(tournament).data)


class Reopen(Endpoint):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Open a published tournament again. Its editions stay."""
        tournament = access.organized_tournament(self.visitor, key)
        publishing.reopen(tournament=tournament, by=self.visitor.account)
        return Response(TournamentSerializer(tournament).data)


class Discard(Endpoint):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Discard a tournament, which hides it and takes it out of the ratings."""
        tournament = access.organized_tournament(self.visitor, key)
        services.set_discarded(tournament=tournament, by=self.visitor.account, discarded=True)
        return Response(TournamentSerializer(tournament).data)


class Restore(Endpoint):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Restore a discarded tournament."""
        tournament = access.organized_tournament(self.visitor, key)
        services.set_discarded(tournament=tournament, by=self.visitor.account, discarded=False)
        return Response(TournamentSerializer(tournament).data)


class History(Endpoint):
    holds_no_secrets = True

    @extend_schema(responses=HistorySerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """What organizers did, and who changed device, latest first. For organizers."""
        return self.page(
            HistorySerializer, history_of(access.organized_tournament(self.visitor, key)), describe_entries
        )
