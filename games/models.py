"""The models for a game, its log of events, and its deals' results."""

from django.db import models

from games.event_types import LANDMARKS


class Game(models.Model):
    """One game's current state, summarized from its log.

    Lock this row before writing to the log. Every field is a cache that `rebuild` recreates.
    """

    seq = models.PositiveIntegerField(default=0)
    deal = models.PositiveSmallIntegerField(default=0)
    deal_count = models.PositiveSmallIntegerField(default=0)
    deals_finished = models.PositiveSmallIntegerField(default=0)
    # Those behind the totals: without the voided ones, or as many as a paper sheet had. With none there is no result.
    deals_counted = models.PositiveSmallIntegerField(default=0)
    # Whether the log has an amendment, and so must be replayed whole.
    amended = models.BooleanField(default=False)
    totals_only = models.BooleanField(default=False)
    # [seat, points] for each.
    penalties = models.JSONField(default=list)
    # Where the latest deal and the one before it begin, so that a move never reads the whole log.
    deal_seq = models.PositiveIntegerField(default=0)
    recent_seq = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(null=True)
    # Whether the open deal has been played to its end, and waits to be revealed.
    sealed = models.BooleanField(default=False)
    totals = models.JSONField(default=list)
    # Seats.
    forfeited = models.JSONField(default=list)
    moved_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True, db_index=True)

    @property
    def has_hands(self) -> bool:
        """Whether an online deal is open, so that there are cards to keep secret."""
        return self.turn is not None or self.sealed

    @property
    def ended_early(self) -> bool:
        return self.finished_at is not None and self.deals_played < self.deal_count

    @property
    def deals_played(self) -> int:
        """The number of deals finished or, for a game with totals only, the number that the totals cover."""
        return self.deals_counted if self.totals_only else self.deals_finished


class Event(models.Model):
    """A row of a game's log: one choice or one piece of chance. Triggers refuse to change or delete it."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    deal = models.PositiveSmallIntegerField()
    type = models.CharField(max_length=16)
    seat = models.PositiveSmallIntegerField(null=True)
    move = models.CharField(max_length=32, blank=True)
    data = models.JSONField(null=True)
    by_bot = models.BooleanField(default=False)
    # A digest, because clients choose the id and events hold no free text.
    request_id = models.CharField(max_length=32, blank=True)
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seq"], name="one_event_per_seq"),
            models.UniqueConstraint(
                fields=["game", "request_id"], condition=models.Q(request_id__gt=""), name="one_event_per_request"
            ),
        ]
        indexes = [models.Index(fields=["game", "seq"], condition=models.Q(type__in=LANDMARKS), name="event_landmarks")]


class DealResult(models.Model):
    """A line of the score sheet. A cache that `rebuild` recreates."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    number = models.PositiveSmallIntegerField()
    first = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField()
    kingdom = models.PositiveSmallIntegerField(null=True)
    tally = models.JSONField()
    points = models.JSONField()
    voided = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_result_per_deal")]
