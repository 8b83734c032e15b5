"""Models for the one link that an organizer posts for everyone, and for the requests to sign in that come by it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournaments.models.clubs import Club, Player
from tournaments.models.tournaments import Tournament
from tournaments.tokens import new_key


class GroupLink(models.Model):
    """A link by which a tournament's players, or with no tournament a club's members, ask to be signed in."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="group_links")
    tournament = models.OneToOneField(Tournament, models.CASCADE, null=True, related_name="+")
    # Stored whole, so that it can be shown again. By itself it signs nobody in.
    key = models.CharField(max_length=16, unique=True, default=new_key)
    on = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club"], condition=models.Q(tournament=None), name="one_link_for_a_club")
        ]

    def get_absolute_url(self) -> str:
        return reverse("pick_name", args=[self.key])

    def renew(self, on: bool) -> None:
        """Give it a new key and drop its requests. Call it with the club locked."""
        self.key, self.on = new_key(), on
        self.save(update_fields=["key", "on"])
        self.requests.all().delete()

    @property
    def name(self) -> str:
        return (self.tournament or self.club).name

    @property
    def works(self) -> bool:
        """Whether it is on, and its tournament is neither over nor discarded."""
        return self.on and not (self.tournament and (self.tournament.published_at or self.tournament.discarded_at))

    @property
    def page(self) -> str:
        """The path of the organizer's page for it."""
        if self.tournament:
            return reverse("group_link", args=[self.tournament.key])
        return reverse("club_group_link", args=[self.club.slug])


class SignInRequest(models.Model):
    """A device's request to be signed in as a player. Another pick is another row, so an id always means one name."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        REFUSED = "refused"

    link = models.ForeignKey(GroupLink, models.CASCADE, related_name="requests")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sign_in_requests")
    device = models.CharField(max_length=64, db_index=True)
    # Shown on that device and to the organizer. No other request for the player has it.
    code = models.CharField(max_length=4)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["pk"]
