from django.db import models

from tournaments.models.clubs import Club, Player


class Pool(models.TextChoices):
    """Games that are rated together."""

    PLANOWANIE = "planowanie", "Planowanie"
    TRIX = "trix", "Trix"
    TRIX_PARTNERS = "trix_partners", "Trix in pairs"

    @classmethod
    def of(cls, game: str, partners: bool) -> "Pool":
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


class RatedGame(models.Model):
    """Where its players stood before a game, so that ratings can resume from any point."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True, related_name="rated")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    pool = models.CharField(max_length=16, choices=Pool)
    finished_at = models.DateTimeField()
    # [player id, mu, sigma, games] for each player.
    before = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["club", "pool", "finished_at"], name="rated_in_order")]


class RatingDebt(models.Model):
    """Says that a pool's ratings are out of date from this time on. Written with the change itself."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rating_debts")
    pool = models.CharField(max_length=16, choices=Pool)
    since = models.DateTimeField()
