"""Recording which of a club's ratings are out of date."""

from datetime import datetime

from tournaments.config.celery import enqueue
from tournaments.models import Pool, StalePool, Table


def mark_ratings_stale(club_id: int, pool: str, since: datetime) -> None:
    """Record that a pool's ratings are out of date from `since` on, and queue their update.

    Call it in the transaction that changes a result, so that the record cannot be lost.
    """
    StalePool.objects.create(club_id=club_id, pool=pool, since=since)
    enqueue("update_ratings", club_id, str(pool))


def mark_result_stale(table: Table, since: datetime | None) -> None:
    """Record that a table's result has changed, if it is one that ratings can count. `since` is when it finished."""
    if since and table.tournament:
        mark_ratings_stale(table.tournament.club_id, table.tournament.pool, since)
    elif since and table.rated and table.club_id:
        mark_ratings_stale(table.club_id, Pool.of(table.setup["game"], table.partners), since)


def stale_pools() -> list[tuple[int, str]]:
    """Return the club id and pool of each set of ratings that is out of date."""
    return list(StalePool.objects.values_list("club", "pool").distinct())
