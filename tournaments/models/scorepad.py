"""Models for what a table's scorepad keeps beside the game's log."""

from django.db import models

from tournaments.models.accounts import Account
from tournaments.models.tables import Table


class DealTime(models.Model):
    """When a scorepad's deal was finished. An offline phone sends it later."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="deal_times", db_index=False)
    deal = models.PositiveSmallIntegerField()
    # As the phone claims, within what is possible.
    finished_at = models.DateTimeField()
    received_at = models.DateTimeField()
    # It arrived after the last deal was called, and claimed to be from before.
    late = models.BooleanField()

    class Meta:
        ordering = ["deal"]
        constraints = [models.UniqueConstraint(fields=["table", "deal"], name="one_time_per_deal")]


class SeatSwap(models.Model):
    """A wrong-seats correction within one table, which phones apply to the deals that they have yet to send."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seat_swaps")
    # The table's, just after it.
    revision = models.PositiveSmallIntegerField()
    # For each seat, the one that its player moved to.
    order = models.JSONField()
    scores_follow = models.BooleanField()

    class Meta:
        ordering = ["revision"]


class SheetWriterQuerySet(models.QuerySet["SheetWriter"]):
    def at_the_table(self) -> "SheetWriterQuerySet":
        """Exclude organizers with no seat."""
        return self.exclude(side=None, by_code=False)


class SheetWriter(models.Model):
    """A side that has written on a table's score sheet, and so cannot confirm the result alone.

    At a kitchen table it may instead be an organizer with no seat, and in a tournament whoever had the table's code.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="writers", db_index=False)
    # As `Table.side_of` gives it.
    side = models.BigIntegerField(null=True)
    # At a kitchen table: the organizer's account and the digests of the devices with which it wrote or confirmed.
    account = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+")
    devices = models.JSONField(default=list)
    # The game's latest event when this side confirmed the sheet. Any later event cancels that.
    confirmed_seq = models.PositiveIntegerField(null=True)
    by_code = models.BooleanField(default=False)

    objects = SheetWriterQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "side"], name="one_writer_per_side")]
