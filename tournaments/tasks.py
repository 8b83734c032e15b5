"""Celery tasks. Each is safe to run twice, and each queue's sweep asks again for any that were lost."""

from tournaments.models import Table
from tournaments.ratings import debts, job
from tournaments.services import play
from tournaments.site.celery import BATCH, LIVE, app


@app.task(name="bot_move")
def bot_move(table_id: int, seq: int) -> None:
    play.bot_move(table=Table.objects.select_related("tournament").get(pk=table_id), seq=seq)


@app.task(name="sweep_bots", queue=LIVE)
def sweep_bots() -> None:
    for table_id, seq in play.overdue_bots():
        bot_move.delay(table_id, seq)


@app.task(name="update_ratings")
def update_ratings(club_id: int, pool: str) -> None:
    job.update_ratings(club_id, pool)


@app.task(name="sweep_ratings")
def sweep_ratings() -> None:
    for club_id, pool in debts.owed_pools():
        update_ratings.delay(club_id, pool)


SWEEPS = {LIVE: sweep_bots, BATCH: sweep_ratings}
