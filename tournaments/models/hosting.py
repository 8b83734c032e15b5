"""The model for what the site's owner has chosen."""

from django.db import models
from django.utils.translation import gettext_lazy


class SiteSettings(models.Model):
    """The settings of the whole site. Its one row is stored when they are first changed."""

    class ClubCreation(models.TextChoices):
        """Who can create a club with no invitation. The site's owner always can."""

        OWNER = "owner", gettext_lazy("Only you")
        ORGANIZERS = "organizers", gettext_lazy("Any club’s organizer")
        ANYONE = "anyone", gettext_lazy("Anyone, on trial")

    club_creation = models.CharField(max_length=16, choices=ClubCreation, default=ClubCreation.OWNER)

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
