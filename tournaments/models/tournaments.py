from django.db import models
from django.urls import reverse

from engine.rules import GAMES
from tournaments import limits
from tournaments.models.clubs import Club, Player
from tournaments.models.ratings import Pool
from tournaments.tokens import new_key


class Tournament(models.Model):
    key = models.CharField(max_length=16, unique=True, default=new_key)
    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    game = models.CharField(max_length=16, choices=[(game, rules.title) for game, rules in GAMES.items()])
    # Only those that the organizer set. Each game stores all of its own, resolved for its table.
    options = models.JSONField(default=dict)
    table_size = models.PositiveSmallIntegerField(default=4)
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
        return bool(self.options.get("partners"))

    @property
    def pool(self) -> Pool:
        return Pool.of(self.game, self.partners)

    def latest_change(self) -> int | None:
        """The id of the newest entry in its history, which serves as a version."""
        return self.history.values_list("pk", flat=True).first()

    @property
    def round_count(self) -> int:
        return sum(stage.round_count for stage in self.stages.all())


class Stage(models.Model):
    """A run of rounds in one format."""

    class Format(models.TextChoices):
        ROTATION = "rotation"

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="stages", db_index=False)
    number = models.PositiveSmallIntegerField(default=1)
    format = models.CharField(max_length=16, choices=Format, default=Format.ROTATION)
    round_count = models.PositiveSmallIntegerField()
    # For the draw only. Cards are never dealt from a seed that is stored.
    seed = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_per_number")]


class Entrant(models.Model):
    """A player, or a Trix pair."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="partner_entries")

    class Meta:
        ordering = ["pk"]

    @property
    def players(self) -> list[Player]:
        return [self.player, self.partner] if self.partner else [self.player]

    @property
    def name(self) -> str:
        return " / ".join(player.name for player in self.players)


class RoundQuerySet(models.QuerySet["Round"]):
    def started(self) -> "RoundQuerySet":
        return self.exclude(started_at=None)

    def preview(self) -> "RoundQuerySet":
        return self.filter(started_at=None)


class Round(models.Model):
    """Until it starts it is a preview, which only organizers see."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds", db_index=False)
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    sitting_out = models.ManyToManyField(Entrant, related_name="sit_outs")
    # Meetings in this round between entrants who have met before.
    repeats = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(null=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")]
