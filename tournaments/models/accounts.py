"""Models for organizers' accounts, devices, API tokens and invitations, and for rate-limited attempts."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from engine.translation import gettext as _
from tournaments.common import limits
from tournaments.common.names import name_key


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        # Phones capitalize the first letter of whatever is typed.
        return self.get(username=name_key(username or ""))


class Account(AbstractBaseUser):
    """An organizer. Players have no account."""

    username = models.CharField(max_length=limits.NAME_LENGTH, unique=True)
    # The first account. It decides what concerns the whole site.
    owns_site = models.BooleanField(default=False)

    objects = AccountManager()
    USERNAME_FIELD = "username"

    @property
    def public_name(self) -> str:
        """The name to show outside the club's organizers, which is never an email."""
        # Translators: who made a correction, in place of a name.
        return _("the organizer") if "@" in self.username else self.username


class AccountDevice(models.Model):
    """A device that an account has been used on. Removing the organizer signs it out as a player too."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="devices", db_index=False)
    device = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "device"], name="account_device_once")]


class ApiToken(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)


class Invitation(models.Model):
    """A one-time link to become an organizer: of this club, or with no club, of a new one."""

    club = models.ForeignKey("Club", models.CASCADE, null=True)
    digest = models.CharField(max_length=64, unique=True)
    # The site's owner made it. Any other with no club is from `serve`, for the first account.
    new_club = models.BooleanField(default=False)
    note = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    expires_at = models.DateTimeField(null=True)


class Attempt(models.Model):
    """A recent try at something that is rate-limited. The key is a digest of what was tried, and from where."""

    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)
    # Whether it counts for a day rather than for minutes.
    daily = models.BooleanField(default=False)
