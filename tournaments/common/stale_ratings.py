from datetime import datetime

from tournaments.config.celery import enqueue
from tournaments.models import RatingDebt


def mark_ratings_stale(club_id: int, pool: str, since: datetime) -> None:
    """Call in the transaction that changes a result, so that the debt cannot be lost."""
    RatingDebt.objects.create(club_id=club_id, pool=pool, since=since)
    enqueue("update_ratings", club_id, str(pool))


def stale_pools() -> list[tuple[int, str]]:
    return list(RatingDebt.objects.values_list("club", "pool").distinct())
