"""Models for tournaments and their stages."""

from collections.abc import Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy

from engine.rules import GAMES, resolve
from games.variants import variant_of
from tournaments.common import limits
from tournaments.competition.draw.bracket import Match
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.formats.descriptions import format_title
from tournaments.competition.standings.points import USUAL_TIE_BREAKS, Scoring
from tournaments.models.clubs import Club
from tournaments.models.ratings import Pool
from tournaments.tokens import new_key


def usual_tie_breaks() -> list[str]:
    return list(USUAL_TIE_BREAKS)


def game_choices() -> list[tuple[str, Any]]:
    """List the games. The field takes this function, so a new game needs no migration."""
    return [(game, gettext_lazy(rules.title)) for game, rules in GAMES.items()]


class Tournament(models.Model):
    """A club's tournament, with its game, scoring, schedule and registration settings."""

    key = models.CharField(max_length=16, unique=True, default=new_key)
    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    game = models.CharField(max_length=16, choices=game_choices)
    # Only those that the organizer set. Each game stores all of its own, resolved for its table.
    options = models.JSONField(default=dict)
    table_size = models.PositiveSmallIntegerField(default=4)
    ranking = models.CharField(max_length=16, default="table_points")
    place_points = models.JSONField(default=list)
    tie_breaks = models.JSONField(default=usual_tie_breaks)
    # Whether entrants are drawn only once they have said that they are here.
    check_in = models.BooleanField(default=False)
    fill_with_bots = models.BooleanField(default=False)
    # How each new table starts.
    real_cards = models.BooleanField(default=False)
    round_minutes = models.PositiveSmallIntegerField(null=True)
    starts_at = models.DateTimeField(null=True)
    # How long that start waits for those who have not checked in.
    grace_minutes = models.PositiveSmallIntegerField(default=5)
    # Before each later round starts by itself. None leaves that to the organizer.
    break_seconds = models.PositiveSmallIntegerField(null=True)
    # Since an organizer undid a step, which it would otherwise take again at once. Starting a round ends the pause.
    paused = models.BooleanField(default=False)
    # Set while it cannot go on by itself: the `version` at which that was found.
    holdup = models.JSONField(null=True)
    move_seconds = models.PositiveSmallIntegerField(null=True)
    bank_seconds = models.PositiveSmallIntegerField(default=60)
    # The secret part of the link by which people register. Empty while they cannot.
    registration = models.CharField(max_length=16, blank=True, db_index=True)
    cap = models.PositiveSmallIntegerField(null=True)
    announcement = models.CharField(max_length=limits.NOTE_LENGTH, blank=True)
    description = models.TextField(blank=True)
    venue = models.CharField(max_length=limits.VENUE_LENGTH, blank=True)
    prizes = models.TextField(blank=True)
    # The days that it is advertised for. They start and end nothing.
    starts_on = models.DateField(null=True)
    ends_on = models.DateField(null=True)
    listed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True)
    discarded_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.key])

    @property
    def partners(self) -> bool:
        """Whether it is played in pairs."""
        return bool(self.options.get("partners"))

    @property
    def pool(self) -> Pool:
        """The rating pool that its games count in."""
        return Pool.of(self.game, self.partners)

    def attendance(self) -> dict[str, int]:
        """Count the entrants with each status."""
        return dict(self.entrants.order_by().values_list("status").annotate(models.Count("pk")))

    def latest_change(self) -> int | None:
        """Return the id of the newest entry in its history, which serves as a version."""
        return self.history.values_list("pk", flat=True).first()

    @property
    def table_sizes(self) -> TableSizes:
        """The rules for the sizes of its tables, as the draw needs them."""
        return TableSizes.of(self.game, self.options, self.table_size, self.fill_with_bots)

    @property
    def scoring(self) -> Scoring:
        ratio = variant_of(resolve(self.game, self.options, self.table_size)).par()
        par = Fraction(*ratio) if ratio else None
        return Scoring(self.ranking, tuple(self.place_points), tuple(self.tie_breaks), par)

    @property
    def plans(self) -> list[StagePlan]:
        return [stage.plan for stage in self.stages.all()]

    @property
    def format_title(self) -> str:
        return format_title(self.plans, self.table_sizes)

    @property
    def round_count(self) -> int:
        """The number of rounds planned, apart from a knockout's, which depend on how many enter it."""
        return sum(plan.round_count for plan in self.plans if not plan.knockout)


class Stage(models.Model):
    """A run of rounds in one format. `StagePlan` explains the fields that the organizer sets."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="stages", db_index=False)
    number = models.PositiveSmallIntegerField(default=1)
    format = models.CharField(max_length=24, default="rotation")
    round_count = models.PositiveSmallIntegerField()
    groups = models.PositiveSmallIntegerField(default=1)
    cut = models.PositiveSmallIntegerField(null=True)
    cut_per_group = models.BooleanField(default=False)
    seeding = models.CharField(max_length=16, default="lot")
    advance = models.PositiveSmallIntegerField(default=2)
    third_place = models.BooleanField(default=False)
    duplicate = models.BooleanField(default=False)
    fixtures = models.BooleanField(default=False)
    min_games = models.PositiveSmallIntegerField(default=0)
    best = models.PositiveSmallIntegerField(null=True)
    starts = models.DateField(null=True)
    ends = models.DateField(null=True)
    # For the draw only. Cards are never dealt from a seed that is stored.
    seed = models.PositiveBigIntegerField()
    # How many its first round was drawn for, which fixes the shape of a bracket.
    field_size = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_per_number")]

    @property
    def plan(self) -> StagePlan:
        return StagePlan(**{field.name: getattr(self, field.name) for field in fields(StagePlan)})

    @property
    def open_to_latecomers(self) -> bool:
        return not self.plan.knockout and all(plan.cut is None for plan in self.tournament.plans[: self.number])

    @property
    def bracket(self) -> Sequence[Match]:
        """The matches of its bracket. Empty unless it is a knockout that has been drawn."""
        plan = self.plan
        return plan.bracket(self.field_size, self.tournament.table_sizes) if plan.knockout and self.field_size else ()
