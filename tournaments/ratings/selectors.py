"""A club's leaderboard, and the past results behind it."""

from operator import itemgetter
from typing import Any

from django.db.models import F, Prefetch, QuerySet, Window
from django.db.models.functions import Rank

from tournaments.common.alphabet import ties_alphabetical
from tournaments.common.paging import RowsInOrder
from tournaments.models import Club, PastGame, PastScore, Rating


def past_games_of(club: Club) -> QuerySet[PastGame]:
    scores = Prefetch("scores", PastScore.objects.select_related("player"))
    return PastGame.objects.filter(source__club=club).select_related("source").prefetch_related(scores).reverse()


def leaderboard(club: Club, pool: str) -> QuerySet[Any]:
    """Return a club's ratings in one pool, best first, each annotated with its `rank`."""
    ratings = _ratings(club, pool)
    return ratings.annotate(rank=Window(Rank(), order_by=F("ordinal").desc())).order_by("-ordinal", "player__name_key")


def listed_leaderboard(club: Club, pool: str) -> RowsInOrder[Rating]:
    """Return the leaderboard with those who share a rank in the reader's alphabetical order."""
    rows = leaderboard(club, pool).values_list("pk", "rank", "player__name")
    ranks = {pk: rank for pk, rank, __ in ties_alphabetical(rows, itemgetter(1), itemgetter(2))}
    return RowsInOrder(_ratings(club, pool), [*ranks], rank=ranks)


def _ratings(club: Club, pool: str) -> QuerySet[Rating]:
    return Rating.objects.filter(player__club=club, player__erased=False, pool=pool).select_related("player")
