"""The model for a club's seasons."""

from django.db import models
from django.urls import reverse

from tournaments.common import limits
from tournaments.models.clubs import Club
from tournaments.models.tournaments import Tournament


def usual_points() -> list[int]:
    """Return a season's default points for each place, from first down."""
    return [25, 18, 15, 12, 10, 8, 6, 4, 2, 1]


class Season(models.Model):
    """A league table over some of a club's tournaments."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    tournaments = models.ManyToManyField(Tournament, related_name="seasons")
    # For first, second and so on; and for every place after those.
    place_points = models.JSONField(default=usual_points)
    other_points = models.PositiveSmallIntegerField(default=0)
    # How many of a player's results count. None for all.
    best = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["-pk"]

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.slug, self.pk])
