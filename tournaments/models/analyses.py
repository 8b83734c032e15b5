"""Models for a deal's analysis, for what it says of each player, and for their tries at their mistakes."""

from collections.abc import Iterable
from typing import Self, TypeVar

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import DealResult
from tournaments.models.clubs import Player
from tournaments.models.tables import Seat, Table


class Valuation(models.Model):
    """A table whose finished deals wait to be valued. The row is deleted once they are."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    # Whether every finished deal is wanted, as at a game's end, and not only those that were asked for.
    whole = models.BooleanField(default=False)
    # Whose share of the worker's time it uses. Empty for the members'.
    stranger = models.CharField(max_length=64, blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    taken_at = models.DateTimeField(null=True)


class Analysis(models.Model):
    """The analysis of one finished deal, whose moves can no longer change.

    Until it is complete, the row also records the work still to do.
    """

    class Asked(models.TextChoices):
        """Whether the deal was asked for alone, or with its whole game."""

        DEAL = "deal"
        GAME = "game"

    class Lane(models.IntegerChoices):
        """Why its moves are being confirmed. Each lane gets an equal part of the time, however long it is."""

        ASKED = 1
        # Its game has ended, and someone has opened the review.
        WATCHED = 2
        AUTOMATIC = 3

    table = models.ForeignKey(Table, models.CASCADE, related_name="analyses", db_index=False)
    deal = models.PositiveSmallIntegerField()
    # A `Decision` for each move that has been valued or judged.
    decisions = models.JSONField(default=list)
    # By seat: what its side's cards were worth. None until the deal is valued.
    par = models.JSONField(null=True)
    # The numbers of the moves still to judge: all of them until the deal is valued, and then the suspects.
    pending = models.JSONField()
    # The suspects that no person made at this table. They follow the others, and only if the deal is asked for.
    spare = models.JSONField(default=list)
    # Whether the pending moves are those.
    for_bots = models.BooleanField(default=False)
    # The rest are empty once it is whole. It has a lane only while it has moves to confirm.
    asked = models.CharField(max_length=4, choices=Asked, blank=True)
    lane = models.PositiveSmallIntegerField(choices=Lane, null=True)
    # When it last got further.
    moved_at = models.DateTimeField(null=True, db_index=True)
    # A digest of the address that asked, if that was a stranger's.
    stranger = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "deal"], name="one_analysis_per_deal")]
        indexes = [
            models.Index(
                fields=["stranger", "lane", "for_bots", "moved_at"],
                condition=Q(lane__isnull=False),
                name="analyses_waiting",
            )
        ]


_Row = TypeVar("_Row", bound="Finding")


class FindingQuerySet(models.QuerySet[_Row]):
    def scored(self) -> Self:
        """Exclude the deals that have been voided, or replaced by totals from paper."""
        deal = DealResult.objects.filter(game=OuterRef("analysis__table__game"), number=OuterRef("analysis__deal"))
        return self.filter(~Exists(deal.filter(voided=True)), analysis__table__game__totals_only=False)

    def counted(self) -> Self:
        """Keep people's own moves in the scored deals of finished games that still count."""
        return self.scored().filter(
            by_bot=False,
            analysis__table__game__finished_at__isnull=False,
            analysis__table__voided_at=None,
            analysis__table__round__withdrawn_at=None,
            analysis__table__tournament__discarded_at=None,
        )

    def made_by(self, players: Iterable[Player], device: str = "") -> Self:
        """Keep the moves of these members, with their practice games, and those of this device as a guest."""
        practised = Table.owners.through.objects.filter(player__in=players).values("table")
        seats = Seat.objects.order_by().values("pk")
        own = seats.filter(player__in=players).union(
            seats.filter(table__in=practised, guest__gt=""), seats.filter(guest=device, guest__gt="")
        )
        return self.filter(Q(seat__in=own, player=None) | Q(player__in=players))


class Finding(models.Model):
    """Something that an analysis says of whoever moved in one seat. It can be worked out again from the analysis."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    # Only for a member whom a substitute replaced. Otherwise the row follows the seat, as through a correction.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    by_bot = models.BooleanField()

    class Meta:
        abstract = True


class Accuracy(Finding):
    """How well one person, or the bot, played in one seat in one deal."""

    # Empty in a game that has none.
    contract = models.CharField(max_length=32, blank=True)
    size = models.PositiveSmallIntegerField()
    decisions = models.PositiveSmallIntegerField()
    percent = models.FloatField()

    objects = FindingQuerySet["Accuracy"].as_manager()


class Mistake(Finding):
    """A move that playouts confirmed as a mistake. The fields are those of its `Decision`."""

    number = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=32)
    better = models.CharField(max_length=32)
    loss = models.FloatField()
    grade = models.CharField(max_length=8, blank=True)
    reason = models.JSONField(null=True)

    objects = FindingQuerySet["Mistake"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["analysis", "number"], name="one_mistake_per_move")]


class Retry(models.Model):
    """A player's tries at one of their mistakes, and the latest answer."""

    mistake = models.OneToOneField(Mistake, models.CASCADE, primary_key=True)
    tries = models.PositiveIntegerField(default=0)
    move = models.CharField(max_length=32)
    right = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
