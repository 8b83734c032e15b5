"""API endpoints for an organizer's corrections, and for the advancement conflicts that they cause."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.api.base import Endpoint, StrictSerializer
from tournaments.common.api.fields import numbers, texts
from tournaments.common.bounds import DEAL, SCORE
from tournaments.competition.corrections import advancement_conflicts, services
from tournaments.competition.corrections.conflict_selectors import open_conflicts
from tournaments.models import Correction
from tournaments.tables.play.corrections import corrections_of, get_corrections

Kind = Correction.Kind
_NEEDS = {
    Kind.TALLY: ("deal", "tally"),
    Kind.VOID: ("deal",),
    Kind.REDEAL: ("deal",),
    Kind.TAKE_BACK: ("seq",),
    Kind.PENALTY: ("seat", "points"),
    Kind.TOTALS: ("totals",),
    Kind.RESEAT: ("seat", "player"),
    Kind.FORFEIT: ("seat",),
    Kind.LIFT_FORFEIT: ("seat",),
    Kind.RESUME: (),
}


class CorrectionRequestSerializer(StrictSerializer):
    kind = serializers.ChoiceField([kind.value for kind in _NEEDS])
    reason = serializers.CharField(default="", allow_blank=True, help_text="Players see it. Needed unless a dry run.")
    dry_run = serializers.BooleanField(default=False, help_text="Only say what it would change.")
    request_id = serializers.CharField(
        default="", max_length=limits.REQUEST_ID_LENGTH, help_text="Makes it safe to send again."
    )
    seq = serializers.IntegerField(required=False, help_text="Refuse unless the table is still at this event.")
    deal = serializers.IntegerField(required=False, **DEAL)
    tally = serializers.DictField(required=False)
    seat = serializers.IntegerField(required=False)
    points = serializers.IntegerField(required=False, help_text="Taken off. Less than 0 gives points back.", **SCORE)
    totals = serializers.ListField(
        child=serializers.IntegerField(**SCORE),
        required=False,
        max_length=7,
        help_text="By seat, or for pairs by side.",
    )
    penalties_included = serializers.BooleanField(
        required=False, help_text="Whether the totals already have the game's penalties off. Needed if it has any."
    )
    deals = serializers.IntegerField(required=False, help_text="How many the totals cover, if not all.", **DEAL)
    player = serializers.IntegerField(
        required=False, min_value=1, max_value=2**53, help_text="Who really sat in `seat`."
    )
    scores_follow = serializers.BooleanField(required=False, help_text="The scores are under the right names already.")

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if missing := next((name for name in _NEEDS[Kind(attrs["kind"])] if name not in attrs), None):
            raise serializers.ValidationError(
                {missing: [_("A correction of this kind needs `{field}`.").format(field=missing)]}
            )
        return attrs


class TotalChangeSerializer(StrictSerializer):
    name = serializers.CharField()
    before = serializers.IntegerField(allow_null=True)
    after = serializers.IntegerField()


class CorrectionSerializer(StrictSerializer):
    table = serializers.CharField(source="table.key")
    kind = serializers.ChoiceField(Kind.values)
    deal = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()
    author = serializers.CharField()
    reason = serializers.CharField(allow_blank=True)
    changes = TotalChangeSerializer(many=True)
    at = serializers.DateTimeField()


class RankMoveSerializer(StrictSerializer):
    entrant = serializers.IntegerField()
    name = serializers.CharField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()
    through = serializers.BooleanField(allow_null=True, help_text="Whether they now go through, if that changes.")


class CorrectedLineSerializer(StrictSerializer):
    tally = serializers.DictField()
    points = numbers(help_text="By seat.")
    voided = serializers.BooleanField()


class DealChangeSerializer(StrictSerializer):
    before = CorrectedLineSerializer()
    after = CorrectedLineSerializer()


class ConsequencesSerializer(StrictSerializer):
    correction = CorrectionSerializer(source="seen")
    deal = DealChangeSerializer(allow_null=True, help_text="The finished deal that is corrected or voided.")
    moves = RankMoveSerializer(many=True, help_text="Places that change in the game's stage.")
    flagged = serializers.BooleanField(help_text="Someone has already gone through wrongly.")
    new_edition = serializers.BooleanField()
    drops_preview = serializers.BooleanField(help_text="The next round's preview no longer fits.")


# An advancement conflict, under the name that the OpenAPI schema has for it.
class DoubtSerializer(StrictSerializer):
    round = serializers.IntegerField()
    missed = texts(help_text="Should have gone through to it.")
    lucky = texts(help_text="Went through instead.")
    can_put_right = serializers.BooleanField()


class DecisionSerializer(StrictSerializer):
    put_right = serializers.BooleanField(help_text="Change who plays the games still to be drawn; or let it stand.")


class TableCorrections(Endpoint):
    @extend_schema(responses=CorrectionSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """What was corrected or mended at this table, and why. Latest first."""
        return self.page(CorrectionSerializer, corrections_of(access.scored_table(self.visitor, key)), get_corrections)

    @extend_schema(
        request=CorrectionRequestSerializer,
        responses={201: ConsequencesSerializer, 200: ConsequencesSerializer, 204: None},
    )
    def post(self, request: Request, key: str) -> Response:
        """Correct a game, at any time. 200 for a dry run, and 204 for a `request_id` that has been used."""
        table = access.scored_table(self.visitor, key)
        access.require_table_manager(self.visitor, table)
        data = self.validated_body(CorrectionRequestSerializer)
        how = {name: data.pop(name) for name in ("reason", "dry_run", "request_id")}
        found = services.correct(table=table, by=self.visitor.account, change=services.Change(**data), **how)
        if found is None:
            return Response(status=204)
        return Response(ConsequencesSerializer(found).data, 200 if how["dry_run"] else 201)


class TournamentCorrections(Endpoint):
    @extend_schema(responses=CorrectionSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """Every correction by an organizer, latest first."""
        return self.page(CorrectionSerializer, corrections_of(access.tournament(self.visitor, key)), get_corrections)


class AdvancementConflicts(Endpoint):
    holds_no_secrets = True

    @extend_schema(responses=DoubtSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """Advancements that a correction has made wrong, and that wait for a decision. For organizers."""
        return self.page(DoubtSerializer, open_conflicts(access.organized_tournament(self.visitor, key)))


class Decision(Endpoint):
    @extend_schema(request=DecisionSerializer, responses={204: None})
    def post(self, request: Request, key: str, number: int) -> Response:
        """Decide on who went through to this round."""
        tournament = access.organized_tournament(self.visitor, key)
        advancement_conflicts.decide(
            tournament=tournament, by=self.visitor.account, number=number, **self.validated_body(DecisionSerializer)
        )
        return Response(status=204)
