"""The model for a match that is published before it is played."""

from django.db import models
from django.urls import reverse

from tournaments.common import limits
from tournaments.models.tables import Table
from tournaments.models.tournaments import Stage, Tournament


class Fixture(models.Model):
    """A match of a published draw, with its date and place. It gets a table when it starts."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="fixtures")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="+")
    # The round's number. A knockout is listed before it begins, and has no `Round` until then.
    round = models.PositiveSmallIntegerField()
    # As on a `Table`.
    group = models.PositiveSmallIntegerField(null=True)
    match = models.PositiveIntegerField(null=True)
    # Ids, in seat order. Empty in a knockout, whose sides follow from the results.
    entrants = models.JSONField(default=list)
    # The ids of those who have given it up.
    absent = models.JSONField(default=list)
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="fixture")
    starts_at = models.DateTimeField(null=True)
    place = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # A postponed match keeps its own date when its round is given another.
    postponed = models.BooleanField(default=False)
    # Counts the changes of date and place, so that a calendar knows which copy is the newer.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["round", "group", "match", "pk"]

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.tournament.key, self.pk])
