"""Models for today's deal: a club's deal of one game on one day, and each play of it."""

from django.db import models

from tournaments.models.clubs import Club, Player


class DailyDeal(models.Model):
    """A club's deal of one game on one day. Its cards are only in the logs of its tables."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="daily_deals", db_index=False)
    game = models.CharField(max_length=32)
    # In the club's time zone.
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "day", "game"], name="one_daily_deal_per_game")]


class DailyPlayQuerySet(models.QuerySet["DailyPlay"]):
    def finished(self) -> "DailyPlayQuerySet":
        return self.filter(table__game__deals_finished__gt=0)


class DailyPlay(models.Model):
    """The one play of a day's deal that counts for a member. With no player, it is the bot's, which sets the mark."""

    deal = models.ForeignKey(DailyDeal, models.PROTECT, related_name="plays", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="daily_plays")
    table = models.OneToOneField("Table", models.PROTECT, related_name="+")

    objects = DailyPlayQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "player"], name="one_play_per_member")]
