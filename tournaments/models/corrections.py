"""The model for corrections to a table's game."""

from django.db import models
from django.utils.translation import gettext_lazy

from tournaments.common import limits
from tournaments.models.accounts import Account
from tournaments.models.clubs import Player
from tournaments.models.tables import Table


class Correction(models.Model):
    """A record of who corrected a game, and why. The correcting event in the log holds no names or free text."""

    class Kind(models.TextChoices):
        # By the table itself, before its result was confirmed.
        MEND = "mend", gettext_lazy("Deal {deal} mended")
        TALLY = "tally", gettext_lazy("Deal {deal} corrected")
        VOID = "void", gettext_lazy("Deal {deal} voided")
        REDEAL = "redeal", gettext_lazy("Deal {deal} voided and dealt again")
        TAKE_BACK = "take_back", gettext_lazy("{who}’s move in deal {deal} taken back")
        PENALTY = "penalty", gettext_lazy("Penalty for {who}")
        TOTALS = "totals", gettext_lazy("Totals entered from paper")
        RESEAT = "reseat", gettext_lazy("{who} and {other} were in each other’s seats")
        FORFEIT = "forfeit", gettext_lazy("{who} forfeits")
        LIFT_FORFEIT = "lift_forfeit", gettext_lazy("{who}’s forfeit lifted")
        RESUME = "resume", gettext_lazy("The game goes on after all")

    table = models.ForeignKey(Table, models.PROTECT, related_name="corrections")
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=16)
    deal = models.PositiveSmallIntegerField(null=True)
    by = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    reason = models.CharField(max_length=limits.NOTE_LENGTH, blank=True)
    # The ids of the players whom it is about, and [player, before, after] for each total that changed.
    people = models.JSONField(default=list)
    changes = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
