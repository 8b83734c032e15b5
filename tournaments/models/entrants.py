"""Models for a tournament's entrants, those to be kept apart, and registrations that await approval."""

import secrets
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from tournaments.common import limits
from tournaments.common.names import side_name, substitutes
from tournaments.models.clubs import Player
from tournaments.models.tournaments import Tournament


def new_lot() -> int:
    """Draw the random number by which an entrant wins or loses a tie that is settled by lot."""
    return secrets.randbits(62)


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def set_status(self, status: str) -> list["Entrant"]:
        """Set the status of all these entrants, and return them as they now are, for the history."""
        found: list[Any] = list(self)
        self.update(status=status)
        for entrant in found:
            entrant.status = status
        return found


class Entrant(models.Model):
    """An entry in a tournament: a player, or a Trix pair."""

    class Status(models.TextChoices):
        WAITING = "waiting", gettext_lazy("on the waiting list")
        EXPECTED = "expected", gettext_lazy("not checked in")
        PRESENT = "present", gettext_lazy("present")
        WITHDRAWN = "withdrawn", gettext_lazy("withdrawn")
        DISQUALIFIED = "disqualified", gettext_lazy("disqualified")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entrants")
    # Who plays now.
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="partner_entries")
    # Whom each of those is a substitute for, if they are one.
    player_for = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    partner_for = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    # A pair's own name, if it has one. It is shown with the players' names, never in place of them.
    team = models.CharField(max_length=limits.NAME_LENGTH, blank=True, default="")
    status = models.CharField(max_length=16, choices=Status, default=Status.PRESENT)
    # Drawn on entry, so that drawing a round again cannot change it. The lower wins.
    lot = models.PositiveBigIntegerField(default=new_lot)
    # For a stage seeded by hand.
    seed = models.PositiveSmallIntegerField(null=True)
    fixed_table = models.PositiveSmallIntegerField(null=True)
    # Orders the waiting list. For an approved application it is when they applied.
    registered_at = models.DateTimeField(default=timezone.now)

    objects = EntrantQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    @property
    def players(self) -> list[Player]:
        return [self.player, self.partner] if self.partner else [self.player]

    @property
    def player_ids(self) -> list[int]:
        return [self.player_id, self.partner_id] if self.partner_id else [self.player_id]

    @property
    def named_after(self) -> frozenset[int]:
        """The ids of the people in its name, whoever plays for it now."""
        return frozenset(filter(None, (self.player_for_id or self.player_id, self.partner_for_id or self.partner_id)))

    @property
    def name(self) -> str:
        return side_name(*self._names())

    @property
    def substitutes(self) -> str:
        return substitutes(*self._names())

    def _names(self) -> list[str | None]:
        return [each.name if each else None for each in (self.player, self.player_for, self.partner, self.partner_for)]


class KeptApart(models.Model):
    """Two entrants who should not share a table. `one` has the lower id."""

    one = models.ForeignKey(Entrant, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="kept_apart_once")]


class Application(models.Model):
    """A registration in the name of a club member, which waits for an organizer to approve it."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="applications", db_index=False)
    device = models.CharField(max_length=64)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    partner = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    team = models.CharField(max_length=limits.NAME_LENGTH, blank=True, default="")
    registered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "device"], name="one_application_per_device")]

    @property
    def names(self) -> list[str]:
        return [self.name, self.partner] if self.partner else [self.name]
