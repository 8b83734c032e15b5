"""Games from before Trickbook, known only by their totals.

They have no log: they may have had ten players and any house scoring, which the engine could not replay."""

from typing import NamedTuple

from django.db import models

from tournaments.models.clubs import Club, Player
from tournaments.models.ratings import pool_choices


class Side(NamedTuple):
    players: list[Player]
    score: int


class PastImport(models.Model):
    """One import of past games' scores into a club."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="past_imports")
    pool = models.CharField(max_length=16, choices=pool_choices)
    game_count = models.PositiveIntegerField()
    first_day = models.DateField()
    last_day = models.DateField()
    # The ids of those who became members by it.
    newcomers = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]


class PastGame(models.Model):
    """An imported game that is known only by its totals. Games on one day are in order of id."""

    source = models.ForeignKey(PastImport, models.DO_NOTHING, related_name="games")
    day = models.DateField(db_index=True)
    # Of its label, which tells it from the day's other games and might hold someone's name.
    digest = models.CharField(max_length=16)

    class Meta:
        ordering = ["day", "pk"]

    @property
    def sides(self) -> list[Side]:
        """Each side's players and score, best first."""
        found: dict[int, Side] = {}
        for each in self.scores.all():
            players, score = found.get(each.side, ([], 0))
            found[each.side] = Side([*players, each.player], score + each.score)
        return sorted(found.values(), key=lambda side: -side.score)


class PastScore(models.Model):
    """One player's total in a past game."""

    game = models.ForeignKey(PastGame, models.DO_NOTHING, related_name="scores")
    player = models.ForeignKey(Player, models.PROTECT, related_name="past_scores")
    # Partners share one, and their scores are added.
    side = models.PositiveSmallIntegerField()
    score = models.IntegerField()

    class Meta:
        ordering = ["pk"]
