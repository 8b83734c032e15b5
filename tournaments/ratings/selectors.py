"""A club's leaderboard, and the past results behind it."""

from typing import Any

from django.db.models import F, Prefetch, QuerySet, Window
from django.db.models.functions import Rank

from tournaments.models import Club, PastGame, PastScore, Rating


def past_games_of(club: Club) -> QuerySet[PastGame]:
    scores = Prefetch("scores", PastScore.objects.select_related("player"))
    return PastGame.objects.filter(source__club=club).select_related("source").prefetch_related(scores).reverse()


def leaderboard(club: Club, pool: str) -> QuerySet[Any]:
    """Return a club's ratings in one pool, best first, each annotated with its `rank`."""
    ratings = Rating.objects.filter(player__club=club, player__erased=False, pool=pool).select_related("player")
    return ratings.annotate(rank=Window(Rank(), order_by=F("ordinal").desc())).order_by("-ordinal", "player__name_key")
