"""Models for clubs, their players and personal links."""

from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy

from tournaments.common import limits
from tournaments.common.alphabet import alphabetical
from tournaments.common.former_members import NameField, stored_form
from tournaments.models.accounts import Account


class Club(models.Model):
    class Status(models.TextChoices):
        """What the site's owner allows it. See `clubs/hosting/trials.py`."""

        APPROVED = "approved"
        TRIAL = "trial", gettext_lazy("On trial")
        SUSPENDED = "suspended", gettext_lazy("Suspended")

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    time_zone = models.CharField(max_length=64, default="UTC")
    published = models.BooleanField(default=False)
    # Whether members' games outside tournaments can be rated.
    rated_games = models.BooleanField(default=True)
    # Made by bots, with invented people.
    invented = models.BooleanField(default=False)
    demo = models.BooleanField(default=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.APPROVED)
    organizers = models.ManyToManyField(Account, related_name="clubs")

    class Meta:
        ordering = ["name", "pk"]

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def approved(self) -> bool:
        return self.status == self.Status.APPROVED

    @property
    def listed_organizers(self) -> list[Account]:
        """Its organizers, in the reader's alphabetical order."""
        return alphabetical(self.organizers.all(), lambda each: each.username)

    @property
    def members(self) -> models.QuerySet["Player"]:
        """Its players, registrants included, apart from merged and erased records."""
        return self.players.filter(merged_into=None, erased=False)


class Player(models.Model):
    """A club member, the same person across its tournaments."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="players", db_index=False)
    name = NameField(max_length=limits.NAME_LENGTH)
    name_key = models.TextField()
    # For organizers only.
    email = models.CharField(max_length=limits.EMAIL_LENGTH, blank=True)
    # A record that was merged stays as another spelling of its member. An erased one stays, nameless, for its games.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="spellings")
    erased = models.BooleanField(default=False)
    # They came by a registration link, and no organizer has made them a member. See `access.with_membership`.
    registrant = models.BooleanField(default=False)
    # The digests of the devices in their active `sign_ins`, kept here so that a table's seats need no further query.
    devices = models.JSONField(default=list)
    first_signed_in_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name_key", "pk"]
        indexes = [models.Index(fields=["club", "name_key"], name="player_by_name")]

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.pk])

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **more: Any) -> Self:
        player = super().from_db(db, field_names, values, **more)
        # Another club's export can bring in a member who is really called "Former member 18".
        if vars(player).get("erased") is False and "name" in vars(player):
            player.name = stored_form(player.name)
        return player


class PersonalLink(models.Model):
    """A link that signs a device in as a player, stored as a digest.

    A player may have many, so that printing another leaves the old ones working.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="links")
    digest = models.CharField(max_length=64, unique=True)
    # None for a link from before makers were recorded.
    made_by = models.ForeignKey(Account, models.PROTECT, null=True, related_name="personal_links")
    created_at = models.DateTimeField(auto_now_add=True)
