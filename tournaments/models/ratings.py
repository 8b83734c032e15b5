from django.db import models
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.common.errors import Refused
from tournaments.models.clubs import Club, Player
from tournaments.ratings.model import Skill


class Pool(models.TextChoices):
    """Games that are rated together."""

    PLANOWANIE = "planowanie", gettext_lazy("Planowanie")
    TRIX = "trix", gettext_lazy("Trix")
    TRIX_PARTNERS = "trix_partners", gettext_lazy("Trix in pairs")

    @classmethod
    def of(cls, game: str, partners: bool) -> "Pool":
        if partners and game != "trix":
            raise Refused(_("Only Trix is played in pairs."), field="partners")
        return cls.TRIX_PARTNERS if partners else cls(game)


class Rating(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    pool = models.CharField(max_length=16, choices=Pool)
    mu = models.FloatField()
    sigma = models.FloatField()
    ordinal = models.FloatField()
    games = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pool"], name="one_rating_per_pool")]

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.games)


class RatedGame(models.Model):
    """Where its players stood before and after a game, so that ratings can resume from any point.

    Rows are written in the order rated. One outlives a withdrawn past game, until ratings have been wound back."""

    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="+")
    past = models.ForeignKey("PastGame", models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    pool = models.CharField(max_length=16, choices=Pool)
    finished_at = models.DateTimeField()
    # For each player: their id; mu, sigma and games before; mu and sigma after.
    skills = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["club", "pool", "finished_at"], name="rated_in_order")]


class RatingDebt(models.Model):
    """Says that a pool's ratings are out of date from this time on. Written with the change itself."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rating_debts")
    pool = models.CharField(max_length=16, choices=Pool)
    since = models.DateTimeField()
