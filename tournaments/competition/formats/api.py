"""API endpoints for a tournament's stages, ready-made formats and seeds."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import numbers, texts
from tournaments.common.bounds import HEADCOUNT
from tournaments.competition.draw.stages import FORMATS, SEEDINGS, StagePlan
from tournaments.competition.formats import services
from tournaments.competition.formats.selectors import USUAL_MINUTES, get_stages, offers
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Tournament


def _count(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, **HEADCOUNT, **options)


class StageSerializer(StrictSerializer):
    format = serializers.ChoiceField(list(FORMATS))
    rounds = _count(source="round_count", help_text="3 unless given. A knockout or a league ignores it.")
    groups = _count()
    cut = _count(allow_null=True, help_text="How many come from the stage before. Null for everyone.")
    cut_per_group = serializers.BooleanField(required=False)
    seeding = serializers.ChoiceField(list(SEEDINGS), required=False, help_text="`lot` in stage 1, then `previous`.")
    advance = serializers.ChoiceField([1, 2], required=False, help_text="From each table of a knockout. Usually 2.")
    third_place = serializers.BooleanField(required=False)
    duplicate = serializers.BooleanField(required=False, help_text="Every table plays the same cards.")
    fixtures = serializers.BooleanField(required=False, help_text="Publish the whole draw, to play in any order.")
    min_games = serializers.IntegerField(
        required=False, min_value=0, max_value=limits.LEAGUE_GAMES, help_text="A league ranks those with fewer last."
    )
    best = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=limits.LEAGUE_GAMES,
        help_text="A league takes the mean of this many of each entrant's best games. Null for all.",
    )
    starts = serializers.DateField(required=False, allow_null=True, help_text="A league's first day.")
    ends = serializers.DateField(required=False, allow_null=True, help_text="A league's last day.")


class StageListSerializer(serializers.ListSerializer[Any]):
    def validate(self, attrs: Any) -> list[StagePlan]:
        return [StagePlan(**{"seeding": "previous" if index else "lot", **each}) for index, each in enumerate(attrs)]


def stages_field(**options: Any) -> StageListSerializer:
    """Return a serializer field for a list of stages, which validates to a list of `StagePlan`."""
    return StageListSerializer(child=StageSerializer(), max_length=limits.STAGES, **options)


class StagesSerializer(StrictSerializer):
    stages = stages_field()


class StageSightSerializer(StrictSerializer):
    number = serializers.IntegerField()
    title = serializers.CharField()
    plan = StageSerializer()
    sentences = texts()
    entrants = serializers.IntegerField(source="field", allow_null=True, help_text="At its start, or as forecast.")
    rounds = serializers.IntegerField(allow_null=True)
    played = serializers.IntegerField(help_text="Rounds that have started.")


class ScheduleSerializer(StrictSerializer):
    stages = StageSightSerializer(many=True)
    next_stage = serializers.IntegerField(allow_null=True, help_text="That of the next round. Null after the last.")
    problem = serializers.CharField(allow_blank=True, help_text="Why the entrants as they are cannot play it all.")


class OccasionSerializer(StrictSerializer):
    minutes = serializers.IntegerField(min_value=1, max_value=100_000, default=USUAL_MINUTES)
    entrants = _count(help_text="Unless given, those who are here or expected.")


class TemplateSerializer(StrictSerializer):
    name = serializers.CharField()
    title = serializers.CharField()
    stages = stages_field()
    rounds = serializers.IntegerField()
    minutes = serializers.IntegerField(help_text="A rough guess.")
    fits = serializers.BooleanField()


class SeedsSerializer(StrictSerializer):
    entrants = numbers(max_length=limits.ENTRANTS, help_text="Best first. The rest follow by lot.")


class Stages(Endpoint):
    @extend_schema(responses=ScheduleSerializer)
    def get(self, request: Request, key: str) -> Response:
        """The stages, and how far they have got."""
        return self._schedule(access.tournament(self.visitor, key))

    @extend_schema(request=StagesSerializer, responses=ScheduleSerializer)
    def put(self, request: Request, key: str) -> Response:
        """Replace the stages. Those that have begun must be repeated, apart from the latest one's `rounds`.

        While a league is the latest, its `min_games`, `best`, `starts` and `ends` can change too.
        """
        tournament = access.organized_tournament(self.visitor, key)
        services.set_stages(tournament=tournament, by=self.visitor.account, **self.validated_body(StagesSerializer))
        return self._schedule(tournament)

    def _schedule(self, tournament: Tournament) -> Response:
        schedule = Schedule(tournament)
        found = {
            "stages": get_stages(schedule),
            "next_stage": schedule.next_stage and schedule.next_stage.number,
            "problem": schedule.forecast().problem,
        }
        return Response(ScheduleSerializer(found).data)


class Templates(Endpoint):
    @extend_schema(parameters=[OccasionSerializer], responses=TemplateSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """Formats fitted to the headcount and the time available, the suggested one first."""
        tournament, asked = access.organized_tournament(self.visitor, key), self.validated_query(OccasionSerializer)
        field = asked.get("entrants") or Schedule(tournament).headcount
        return self.page(TemplateSerializer, offers(tournament, field, asked["minutes"]))


class Seeds(Endpoint):
    @extend_schema(request=SeedsSerializer, responses={204: None})
    def put(self, request: Request, key: str) -> Response:
        """Set the order for stages that are seeded by hand."""
        tournament = access.organized_tournament(self.visitor, key)
        services.set_seeds(
            tournament=tournament, by=self.visitor.account, order=self.validated_body(SeedsSerializer)["entrants"]
        )
        return Response(status=204)
