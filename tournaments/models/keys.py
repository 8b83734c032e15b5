"""The model for share links that have been replaced."""

from django.db import models

from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament


class FormerKey(models.Model):
    """The key of a tournament's or table's share link that was replaced.

    It still works for its players and the club's members and organizers, whose phones may be in the middle of a game.
    """

    key = models.CharField(max_length=16, unique=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="former_keys")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="former_keys")
