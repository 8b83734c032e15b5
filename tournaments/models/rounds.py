"""Models for a tournament's rounds and their draws."""

from django.db import models

from engine.translation import gettext as _
from tournaments.competition.draw.plans import LineUp, Newcomer, PlannedRound
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Stage, Tournament


class RoundManager(models.Manager["Round"]):
    def get_queryset(self) -> models.QuerySet["Round"]:
        """Return the rounds that have not been withdrawn.

        A withdrawn round is reached only from its tables, whose logs must stay.
        """
        return super().get_queryset().filter(withdrawn_at=None)

    def started(self) -> models.QuerySet["Round"]:
        return self.exclude(started_at=None)

    def preview(self) -> models.QuerySet["Round"]:
        """Return the rounds that have been drawn but not started."""
        return self.filter(started_at=None)


class Round(models.Model):
    """A round of a tournament, numbered through all its stages.

    Until it starts it is a preview, which only organizers see.
    """

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds", db_index=False)
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # In English, such as "League" or "Semi-final", where its number would mean nothing to the players.
    name = models.CharField(max_length=32, blank=True)
    sitting_out = models.ManyToManyField(Entrant, related_name="sit_outs")
    # Meetings in this round between entrants who have met before in its stage.
    repeats = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    withdrawn_at = models.DateTimeField(null=True)

    objects = RoundManager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"], condition=models.Q(withdrawn_at=None), name="one_round_per_number"
            )
        ]

    @property
    def title(self) -> str:
        """Its name in the reader's language, or else such as "Round 2"."""
        return _(self.name) if self.name else _("Round {number}").format(number=self.number)


class RoundPlan(models.Model):
    """The details of a round's draw other than its tables, in entrant ids. It can be large, so it has its own row."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="plan")
    # A `Newcomer` for each of those who joined the stage with this round, in order of seeding.
    joined = models.JSONField(default=list)
    # Those whom the cut before this round split by lot, the luckiest first.
    by_lot = models.JSONField(default=list)
    # A `LineUp` for each match of a knockout, walkovers included.
    matches = models.JSONField(default=list)
    # A `PlannedRound` for each round of a rotation that is planned to follow.
    ahead = models.JSONField(default=list)
    # A `Replacement` for each qualifier replaced after it started.
    replacements = models.JSONField(default=list)
    # A `ConflictRecord` for each advancement to this round that a later correction made wrong.
    doubts = models.JSONField(default=list)
    # By entrant id: the status of each who was not present when the round started.
    statuses = models.JSONField(default=dict)
    # What the draw could not do, as in `Unmet`.
    unmet = models.JSONField(default=dict)

    @property
    def newcomers(self) -> list[Newcomer]:
        return [Newcomer(*each) for each in self.joined]

    @property
    def line_ups(self) -> list[LineUp]:
        return [LineUp(*each) for each in self.matches]

    @property
    def planned_rounds(self) -> list[PlannedRound]:
        return [PlannedRound(*each) for each in self.ahead]
