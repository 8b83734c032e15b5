"""The model for a player's sign-in on one device."""

from django.db import models
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.common import limits
from tournaments.models.clubs import Player


class SignInQuerySet(models.QuerySet["SignIn"]):
    def active(self) -> "SignInQuerySet":
        return self.filter(ended_at=None)

    def ended(self) -> "SignInQuerySet":
        """Return those that have been signed out, the latest first."""
        return self.exclude(ended_at=None).order_by("-ended_at", "-pk")

    def latest_used_first(self) -> "SignInQuerySet":
        return self.order_by(models.F("used_at").desc(nulls_last=True), "-pk")


class SignIn(models.Model):
    """A device that is signed in as a player. The row outlives the sign-in, so that the device can be told why."""

    class Reason(models.TextChoices):
        """Why it was signed out."""

        ASKED = "asked", gettext_lazy("You signed out on this device.")
        REPLACED = "replaced", gettext_lazy("Another member signed in on this device.")
        OTHER_DEVICE = "other_device", gettext_lazy("This device was signed out from another of your devices.")
        ORGANIZER = "organizer", gettext_lazy("An organizer signed this device out.")
        REVOKED = "revoked", gettext_lazy("This device was signed out because an organizer revoked your links.")
        REMOVED = "removed", gettext_lazy("This device was signed out because an organizer who used it was removed.")
        TOO_MANY = "too_many", gettext_lazy("This device was signed out to make room for a new one of yours.")
        BORROWED = "borrowed", gettext_lazy("This device was signed out because a hand that it saw was voided.")
        # Only from when a player had one device at a time.
        MOVED = "moved", gettext_lazy("This device has been signed out.")

    player = models.ForeignKey(Player, models.CASCADE, related_name="sign_ins")
    # The digest of the device's token.
    device = models.CharField(max_length=64)
    started_at = models.DateTimeField()
    # To within `DEVICE_USE_MINUTES`. None if it has not been used since this was first recorded.
    used_at = models.DateTimeField(null=True)
    user_agent = models.CharField(max_length=limits.USER_AGENT_LENGTH, blank=True)
    # It has opened a page. A program uses only the API.
    browser = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True)
    reason = models.CharField(max_length=16, choices=Reason, blank=True)

    objects = SignInQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "player"], name="one_sign_in_per_device")]

    @property
    def explanation(self) -> str:
        """Why the device was signed out, and how to sign in again."""
        revoked = self.reason == self.Reason.REVOKED
        advice = _("Ask for a new one.") if revoked else _("To sign in again, open your personal link or the group’s.")
        return f"{self.get_reason_display()} {advice}"
