"""Brings a pool's ratings up to date, resuming from the earliest game that changed."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Final

import orjson
from django.db import connection, transaction

from tournaments.common import live
from tournaments.common.locking import lock_club
from tournaments.models import Club, PastImport, Player, Pool, RatedGame, Rating, StalePool, Table, Tournament
from tournaments.ratings.games import counted_since
from tournaments.ratings.model import Ladder, Skill

BEGINNING: Final = datetime(1, 1, 2, tzinfo=UTC)
# Model instances would hold the lock several times as long over a whole history.
_INSERT: Final = (
    "INSERT INTO tournaments_ratedgame (table_id, past_id, club_id, pool, finished_at, skills) "
    "VALUES (%s, %s, %s, %s, %s, %s)"
)


def update_ratings(club_id: int, pool: str) -> None:
    """Recompute a pool's stale ratings, starting from the earliest game that changed.

    It computes outside any transaction, and stores the outcome only if no other run got there first.
    """
    stale = StalePool.objects.filter(club=club_id, pool=pool)
    while marks := dict(stale.values_list("pk", "since")):
        since = min(marks.values())
        stored = _stored(club_id, pool)
        outdated = RatedGame.objects.filter(club=club_id, pool=pool, finished_at__gte=since)
        skills = dict(stored)
        for game in outdated.order_by("-finished_at", "-pk").values_list("skills", flat=True):
            skills.update((player, Skill(*both[:3])) for player, *both in game)
        rated = _rate_games(ladder := Ladder(skills), club_id, pool, since)
        skills = ladder.skills()
        with transaction.atomic():
            lock_club(club_id)
            if not marks.keys() <= set(stale.values_list("pk", flat=True)):
                continue
            for mark in StalePool.objects.in_bulk(marks).values():
                mark.delete()
            outdated.delete()
            with connection.cursor() as cursor:
                cursor.executemany(_INSERT, rated)
            _store(club_id, pool, {player: skill for player, skill in skills.items() if skill != stored.get(player)})
            live.notify(Club(pk=club_id))


def forget_ratings(club_id: int, pool: str) -> None:
    """Delete a pool's ratings and mark them as stale, so that the next update recomputes them from scratch."""
    with transaction.atomic():
        lock_club(club_id)
        for rows in (StalePool.objects, RatedGame.objects):
            rows.filter(club=club_id, pool=pool).delete()
        Rating.objects.filter(player__club=club_id, pool=pool).delete()
        StalePool.objects.create(club_id=club_id, pool=pool, since=BEGINNING)


def ratings_differ(club_id: int, pool: str) -> bool:
    """Return whether ratings that claim to be up to date differ from a full recomputation."""
    stored = _stored(club_id, pool)
    _rate_games(ladder := Ladder({}), club_id, pool, BEGINNING)
    if ladder.skills() == stored or StalePool.objects.filter(club=club_id, pool=pool).exists():
        return False
    # If the worker stored new ones meanwhile, there is nothing to compare.
    return stored == _stored(club_id, pool)


def pools_in_use() -> list[tuple[int, Pool]]:
    """Return each (club id, pool) that has a tournament, a rated club game or imported past results."""
    past = {(club_id, Pool(pool)) for club_id, pool in PastImport.objects.values_list("club", "pool")}
    rated = Table.objects.filter(rated=True)
    played = {(club.pk, pool) for club in Club.objects.all() for pool in rated.filter(club=club).pools()}
    return sorted(past | played | {(tournament.club_id, tournament.pool) for tournament in Tournament.objects.all()})


def _stored(club_id: int, pool: str) -> dict[int, Skill]:
    rows = Rating.objects.filter(player__club=club_id, pool=pool).values_list("player", "mu", "sigma", "games")
    return {player: Skill(mu, sigma, games) for player, mu, sigma, games in rows}


def _rate_games(ladder: Ladder, club_id: int, pool: str, since: datetime) -> list[tuple[Any, ...]]:
    """Rate the games since `since` on the ladder, and return a row for each, as `_INSERT` takes it."""
    # A day's past games share a time.
    stamp, name = lru_cache(1)(connection.ops.adapt_datetimefield_value), str(pool)
    return [
        (table, past, club_id, name, stamp(finished_at), orjson.dumps(ladder.rate(sides, scores)).decode())
        for finished_at, table, past, sides, scores in counted_since(club_id, pool, since)
    ]


def _store(club_id: int, pool: str, skills: dict[int, Skill]) -> None:
    # Withdrawing an import may have taken some of its players with it.
    members = set(Player.objects.filter(club=club_id).values_list("pk", flat=True))
    Rating.objects.bulk_create(
        [
            Rating(player_id=player, pool=pool, ordinal=skill.ordinal, **skill._asdict())
            for player, skill in skills.items()
            if player in members
        ],
        update_conflicts=True,
        update_fields=["mu", "sigma", "ordinal", "games"],
        unique_fields=["player", "pool"],
    )
    Rating.objects.filter(player__club=club_id, pool=pool, games=0).delete()
