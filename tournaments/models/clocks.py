"""Models for move clocks, and for the heartbeat that measures the server's downtime."""

from datetime import datetime

from django.db import models

from tournaments.models.tables import Table


class MoveClock(models.Model):
    """A table's clock for timing moves. Whoever writes it must hold its game's lock."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="move_clock")
    # The turn being timed. None while nobody's is.
    seq = models.PositiveIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    # When both the move's time and the bank run out, and how many seconds that was at first.
    deadline = models.DateTimeField(null=True, db_index=True)
    allowed = models.FloatField(default=0)
    # By seat: seconds in the bank, and timeouts in a row.
    banks = models.JSONField()
    timeouts = models.JSONField()


class Heartbeat(models.Model):
    """One row, written every second while anything is timed. A gap in it is downtime."""

    at = models.DateTimeField()
    # The latest ones, each from and to, as timestamps. One that runs backwards is the clock being set back.
    gaps = models.JSONField(default=list)

    def uptime_since(self, moment: datetime) -> float:
        """Return the seconds from this moment to the latest beat, less any downtime."""
        since = moment.timestamp()
        # A moment well after the latest beat was noted before the clock was set back.
        if since > self.at.timestamp() + 2:
            since += sum(end - start for start, end in self.gaps if end < start)
        down = sum(end - max(start, since) for start, end in self.gaps if end > max(start, since))
        return max(self.at.timestamp() - since - float(down), 0)
