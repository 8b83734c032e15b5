"""Games from before Trickbook, known only by their totals.

They have no log: they may have had ten players and any house scoring, which the engine could not replay."""

from typing import NamedTuple

from django.db import models

from tournaments.common.numbers import tidy_score
from tournaments.competition.standings.points import places
from tournaments.models.clubs import Club, Player
from tournaments.models.ratings import pool_choices


class Side(NamedTuple):
    players: list[Player]
    score: float
    place: int


def as_written(score: float, rank_by: str) -> float:
    """Turn a stored score back into the score or place that its file had."""
    return tidy_score(score if rank_by == "highest" else -score)


class PastImport(models.Model):
    """One import of past games' scores into a club."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="past_imports")
    pool = models.CharField(max_length=16, choices=pool_choices)
    game_count = models.PositiveIntegerField()
    first_day = models.DateField()
    last_day = models.DateField()
    # The ids of those who became members by it.
    newcomers = models.JSONField(default=list)
    # By name key, the id of each player in it. Their names may change, while the club's file keeps the old ones.
    names = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]


class PastGame(models.Model):
    """An imported game that is known only by its totals. Games on one day are in order of id."""

    source = models.ForeignKey(PastImport, models.DO_NOTHING, related_name="games")
    day = models.DateField(db_index=True)
    # What tells it from the day's other games, and might hold someone's name: its label, or else its names and scores.
    digest = models.CharField(max_length=16)
    labelled = models.BooleanField(default=True)
    # What its file had: scores of which the "highest" or the "lowest" won, or "places".
    rank_by = models.CharField(max_length=7, default="highest")

    class Meta:
        ordering = ["day", "pk"]

    @property
    def sides(self) -> list[Side]:
        """Each side's players, score and place, best first."""
        found: dict[int, tuple[list[Player], float]] = {}
        for each in self.scores.all():
            players, score = found.get(each.side, ([], 0))
            found[each.side] = [*players, each.player], tidy_score(score + each.score)
        ranked = zip(found.values(), places([score for _, score in found.values()]), strict=True)
        sides = [Side(players, as_written(score, self.rank_by), place) for (players, score), place in ranked]
        return sorted(sides, key=lambda side: side.place)


class PastScore(models.Model):
    """One player's total in a past game."""

    game = models.ForeignKey(PastGame, models.DO_NOTHING, related_name="scores")
    player = models.ForeignKey(Player, models.PROTECT, related_name="past_scores")
    # Partners share one, and their scores are added.
    side = models.PositiveSmallIntegerField()
    # The highest wins, so places and scores of which the lowest won are stored below zero.
    score = models.FloatField()

    class Meta:
        ordering = ["pk"]
