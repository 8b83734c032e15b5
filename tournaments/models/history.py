from django.db import models

from tournaments.models.accounts import Account
from tournaments.models.clubs import Player
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament


class HistoryEntry(models.Model):
    """Something done to a tournament. It stores ids, and looks names up when shown."""

    class Action(models.TextChoices):
        CREATED = "created", "Tournament created"
        CHANGED = "changed", "Settings changed"
        ENTERED = "entered", "Entrants added: {number}"
        REMOVED = "removed", "{player} removed"
        ROUND_STARTED = "round_started", "Round {number} started"
        BOT_SEATED = "bot_seated", "The bot took over from {player} at {table}"
        BOT_RELIEVED = "bot_relieved", "{player} took the seat back at {table}"
        TABLE_ENDED = "table_ended", "Play ended early at {table}"
        ARRIVED = "arrived", "{player} first signed in, during deal {number} at {table}"
        DEVICE_CHANGED = "device_changed", "{player} changed device in deal {number} at {table}"
        HAND_GIVEN = "hand_given", "The others let {player} go on with deal {number} at {table}"
        HAND_WITHHELD = "hand_withheld", "The bot finishes deal {number} for {player} at {table}"
        PUBLISHED = "published", "Final standings published"
        DISCARDED = "discarded", "Tournament discarded"
        RESTORED = "restored", "Tournament restored"

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="history")
    action = models.CharField(max_length=24)
    by = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    number = models.PositiveIntegerField(null=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    @property
    def text(self) -> str:
        table = self.table
        return self.Action(self.action).label.format(
            number=self.number,
            player=self.player.name if self.player else "Someone",
            table=f"table {table.number} of round {table.round.number}" if table and table.round else "",
        )
