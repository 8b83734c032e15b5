"""API endpoints for standings, their published editions and exports, and the bracket."""

from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import EXTENSION, SPREADSHEETS, Endpoint, FileEndpoint, StrictSerializer
from tournaments.common.api.fields import numbers
from tournaments.competition.results import selectors
from tournaments.competition.results.bracket import BracketDetail
from tournaments.competition.results.podium import finish_of
from tournaments.competition.results.rows import entries_of
from tournaments.exchange.exports.standings import named
from tournaments.exchange.exports.tournament import KINDS, download_export


class WhenSerializer(StrictSerializer):
    after = serializers.IntegerField(default=None, help_text="As they stood after this round.")
    stage = serializers.IntegerField(default=None, min_value=1, help_text="Just this stage, group by group.")


class FiguresSerializer(StrictSerializer):
    rank = serializers.IntegerField()
    entrant = serializers.IntegerField()
    name = serializers.CharField()
    team = serializers.CharField(allow_blank=True, help_text="A pair's team name, if it has one.")
    players = numbers(help_text="The ids of those who play for it now.")
    points = serializers.FloatField(
        allow_null=True, help_text="In the stage reached: a league's mean, null in a knockout."
    )
    score = serializers.IntegerField()
    games = serializers.IntegerField()
    above_mean = serializers.FloatField(allow_null=True)
    wins = serializers.IntegerField()
    opponents_points = serializers.FloatField(allow_null=True)
    stage = serializers.IntegerField(help_text="The furthest reached.")
    reached = serializers.CharField(allow_blank=True, help_text="The group, or the furthest match of a knockout.")
    status = serializers.CharField()
    match_score = serializers.IntegerField(allow_null=True, help_text="In that match, once it has been played.")


class RoundOutcomeSerializer(StrictSerializer):
    round = serializers.IntegerField()
    kind = serializers.ChoiceField(
        ["game", "credit", "forfeit", "absence", "walkover"],
        source="outcome.kind",
        allow_null=True,
        help_text="Null if missed at no cost, or still being played.",
    )
    points = serializers.FloatField(source="outcome.points", allow_null=True)
    table = serializers.CharField(source="table.key", allow_null=True)
    table_id = serializers.IntegerField(source="table.id", allow_null=True)
    counts = serializers.BooleanField(
        source="outcome.counts", allow_null=True, help_text="False for a league game that is not among the best."
    )


def _of_record(name: str, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(source=f"record.{name}", allow_null=True, help_text=help_text)


class StandingSerializer(FiguresSerializer):
    played = _of_record("played", "In the stage reached. This and the next four are null unless it is head to head.")
    won = _of_record("won", "With the games that the other side forfeited.")
    drawn = _of_record("drawn", "With level scores.")
    lost = _of_record("lost", "With forfeits.")
    difference = _of_record("difference", "Its scores less its opponents'.")
    movement = serializers.IntegerField(help_text="Places gained in the latest round.")
    cut = serializers.ChoiceField(["in", "lot"], allow_null=True, help_text="Above the next cut, or level across it.")
    finish = serializers.CharField(allow_blank=True, help_text="Such as Winner, once a final has decided its place.")
    reason = serializers.CharField(allow_blank=True, help_text="Why it is behind the row above. Empty if it is not.")
    rounds = RoundOutcomeSerializer(many=True)


class EditionSerializer(StrictSerializer):
    number = serializers.IntegerField()
    at = serializers.DateTimeField()


class BerthSerializer(StrictSerializer):
    from_match = serializers.IntegerField(source="source.match", allow_null=True, help_text="Null for a seed.")
    from_place = serializers.IntegerField(source="source.place", help_text="From 0, in that match or the seeding.")
    entrant = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    team = serializers.CharField(allow_blank=True)
    seed = serializers.IntegerField(allow_null=True)
    score = serializers.IntegerField(allow_null=True)
    won = serializers.BooleanField()
    gone = serializers.BooleanField(help_text="Absent, or forfeited.")


class MatchSerializer(StrictSerializer):
    number = serializers.IntegerField(source="match.number")
    round = serializers.IntegerField(source="match.round", help_text="Within the knockout.")
    kind = serializers.ChoiceField(["main", "losers", "third_place", "final", "rematch"], source="match.kind")
    title = serializers.CharField()
    advance = serializers.IntegerField(source="match.advance", help_text="How many win it. Ties go to the better seed.")
    state = serializers.ChoiceField(["waiting", "playing", "played", "walkover", "needless"])
    table = serializers.CharField(source="table.key", allow_null=True)
    table_id = serializers.IntegerField(source="table.id", allow_null=True)
    berths = BerthSerializer(many=True)


class Standings(Endpoint):
    @extend_schema(parameters=[WhenSerializer], responses=StandingSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The standings, from the tables that have finished. Each row explains its place."""
        when = self.validated_query(WhenSerializer)
        state = selectors.get_state_after(access.tournament(self.visitor, key), **when, recent=True)
        shown = selectors.Standings(state, when["stage"], for_reader=False)
        rows = named(selectors.figures_of(state, when["stage"]), state.entries)

        def explained(index: int) -> dict[str, Any]:
            line, above = shown.lines[index], shown.lines[index - 1]
            return {
                **rows[index],
                "record": shown.record(line),
                "movement": shown.movement.get(line.entrant, 0),
                "cut": shown.through.get(line.entrant),
                "finish": finish_of(shown, line),
                "reason": shown.reason(line, above) if index and above in shown.neighbours(index) else "",
                "rounds": shown.steps(line),
            }

        return self.page(StandingSerializer, range(len(rows)), lambda page: [*map(explained, page)])


class Export(FileEndpoint):
    @extend_schema(
        operation_id="tournaments_export",
        parameters=[OpenApiParameter("kind", location="path", enum=KINDS), EXTENSION, WhenSerializer],
        responses=SPREADSHEETS,
    )
    def get(self, request: Request, key: str, kind: str, extension: str) -> HttpResponseBase:
        """Standings, results by round, or score sheets by deal. `tournament.xlsx` is one workbook with all three."""
        when = self.validated_query(WhenSerializer)
        state = selectors.get_state_after(access.tournament(self.visitor, key), **when)
        return download_export(state, kind, extension, when["stage"])


class Editions(Endpoint):
    @extend_schema(responses=EditionSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """Each time that the final standings were published."""
        return self.page(EditionSerializer, access.tournament(self.visitor, key).editions.defer("rows"))


class EditionRows(Endpoint):
    @extend_schema(operation_id="tournaments_edition_rows", responses=FiguresSerializer(many=True))
    def get(self, request: Request, key: str, number: int) -> Response:
        """The standings as they were published, with the names that people have now."""
        tournament = access.tournament(self.visitor, key)
        edition = get_object_or_404(tournament.editions, number=number)
        return self.page(FiguresSerializer, named(edition.rows, entries_of(tournament)))


class Bracket(Endpoint):
    @extend_schema(responses=MatchSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """The knockout's matches. Before it is drawn, its shape for the field as it stands."""
        return self.page(MatchSerializer, BracketDetail(access.tournament(self.visitor, key)))
