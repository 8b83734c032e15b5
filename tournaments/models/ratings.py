"""Rating pools, and the models for ratings, rated games and ratings that are out of date."""

from typing import Any, Final

from django.db import models
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from games.variants import DEFAULT_RATED_GAME, VARIANTS, variant_named
from games.variants.base import Variant
from tournaments.common.errors import Refused
from tournaments.models.clubs import Club, Player
from tournaments.ratings.model import Skill

_PAIRS: Final = "_partners"


def pool_choices() -> list[tuple[str, Any]]:
    """List a pool for each game, and one for its pairs. Fields take this function, so a new game needs no migration."""
    titles = {game: variant.rules_class.title for game, variant in VARIANTS.items()}
    titles |= {game + _PAIRS: variant.pairs_title for game, variant in VARIANTS.items() if variant.pairs_title}
    return [(name, gettext_lazy(title)) for name, title in sorted(titles.items())]


class Pool(models.TextChoices):
    """Games that are rated together."""

    vars().update({name.upper(): (name, title) for name, title in pool_choices()})

    @classmethod
    def of(cls, game: str, partners: bool) -> "Pool":
        """Return the pool for a game, played singly or in pairs. Refuse pairs in a game that has none."""
        if partners and not (variant := variant_named(game)).pairs_title:
            raise Refused(_("{game} is not played in pairs.").format(game=variant.title()), field="partners")
        return cls(game + _PAIRS * partners)

    @classmethod
    def default(cls) -> "Pool":
        """Return the pool to show where nothing has been rated."""
        return cls(DEFAULT_RATED_GAME)

    @property
    def game(self) -> str:
        return self.value.removesuffix(_PAIRS)

    @property
    def partners(self) -> bool:
        return self.value.endswith(_PAIRS)

    @property
    def variant(self) -> type[Variant[Any, Any]]:
        return variant_named(self.game)


class Rating(models.Model):
    """A player's current rating in one pool."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    pool = models.CharField(max_length=16, choices=pool_choices)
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
    """The ratings of a game's players before and after it, so that rating can resume from any point.

    Rows are written in the order rated. One outlives a withdrawn past game, until ratings have been wound back.
    """

    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="+")
    past = models.ForeignKey("PastGame", models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    pool = models.CharField(max_length=16, choices=pool_choices)
    finished_at = models.DateTimeField()
    # For each player: their id; mu, sigma and games before; mu and sigma after.
    skills = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["club", "pool", "finished_at"], name="rated_in_order")]


class StalePool(models.Model):
    """Says that a pool's ratings are out of date from this time on. Written with the change itself."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="stale_pools")
    pool = models.CharField(max_length=16, choices=pool_choices)
    since = models.DateTimeField()

    class Meta:
        db_table = "tournaments_ratingdebt"
