"""Celery tasks. Each is safe to run twice, and each queue's sweep asks again for any that were lost."""

from django.utils import timezone

from tournaments.common import stale_ratings, throttle
from tournaments.competition.group_links.services import forget_expired_requests
from tournaments.competition.rounds import autopilot
from tournaments.config import disk
from tournaments.config.celery import BATCH, LIVE, app
from tournaments.models import Table
from tournaments.ops import health
from tournaments.ratings import job
from tournaments.tables.analysis import job_queue
from tournaments.tables.clocks import downtime, timeouts
from tournaments.tables.friendlies import leaving, practice
from tournaments.tables.play import bots, duplicate


def _table(table_id: int) -> Table:
    return Table.objects.select_related("tournament").get(pk=table_id)


@app.task(name="bot_move")
def bot_move(table_id: int, seq: int) -> None:
    """Make the bot's move at a table, or leave it to the batch worker if it is a slow practice move."""
    if practice.thinks(table := _table(table_id)):
        job_queue.call()
    else:
        bots.bot_move(table=table, seq=seq)


@app.task(name="finish_duplicate_deal")
def finish_duplicate_deal(round_id: int) -> None:
    if round := duplicate.ready_rounds().filter(pk=round_id).first():
        duplicate.finish_deal(round=round)


@app.task(name="sweep_tables")
def sweep_tables() -> None:
    """Queue again the bot moves that are overdue, and the duplicate deals and abandoned games to finish."""
    for table_id, seq in bots.overdue_bots():
        bot_move.delay(table_id, seq)
    for round in duplicate.ready_rounds():
        finish_duplicate_deal.delay(round.pk)
    for table_id in leaving.abandoned_tables().values_list("pk", flat=True):
        finish_abandoned.delay(table_id)


@app.task(name="finish_abandoned")
def finish_abandoned(table_id: int) -> None:
    leaving.finish_abandoned(table=_table(table_id))


@app.task(name="time_out")
def time_out(table_id: int) -> None:
    """Have the bot move for a player whose move clock has run out."""
    timeouts.time_out(table=_table(table_id))


@app.task(name="tick")
def tick() -> None:
    """Record that the live worker is alive, and queue the timeouts and automatic tournament steps that are due."""
    health.pulse(LIVE)
    piloted = list(autopilot.piloted())
    if not (piloted or timeouts.running_clocks().exists()):
        return
    # A beat may still fit on a disk that has no room for a move. Without beats, this counts as downtime.
    if not disk.database_can_grow():
        return
    heartbeat = downtime.beat()
    for table_id in timeouts.running_clocks().filter(deadline__lte=timezone.now()).values_list("pk", flat=True):
        time_out.delay(table_id)
    for tournament in piloted:
        if tournament.holdup or autopilot.due_step(tournament, heartbeat):
            take_step.delay(tournament.pk)


@app.task(name="take_step")
def take_step(tournament_id: int) -> None:
    """Take the next step of a tournament that runs by itself."""
    if tournament := autopilot.piloted().filter(pk=tournament_id).first():
        autopilot.take_step(tournament=tournament, heartbeat=downtime.beat())


@app.task(name="think_next")
def think_next(called_at_ms: int) -> None:
    """Do the next slow job, and ask for another: a practice bot's move, a game to value, or a move to confirm."""
    if job_queue.is_stale(called_at_ms) or (job := job_queue.next_job()) is None:
        return
    # Here, so that only a process that analyses has to load NumPy.
    from tournaments.tables.analysis import judging

    if isinstance(job, job_queue.BotTurn):
        practice.think(table=_table(job.table), seq=job.seq)
    elif isinstance(job, job_queue.ValuedGame):
        judging.value(job.table)
    else:
        judging.confirm_next(job.analysis)
    job_queue.call()


@app.task(name="update_ratings")
def update_ratings(club_id: int, pool: str) -> None:
    job.update_ratings(club_id, pool)


@app.task(name="sweep_batch")
def sweep_batch() -> None:
    """Record that the batch worker is alive, delete expired rows, and queue stale ratings and the bots' slow work."""
    health.pulse(BATCH)
    throttle.forget_old_attempts()
    forget_expired_requests()
    for club_id, pool in stale_ratings.stale_pools():
        update_ratings.delay(club_id, pool)
    job_queue.call()


# For each queue: what it does again and again, and every so many seconds.
ROUTINES = {LIVE: [(tick, 1), (sweep_tables, 10)], BATCH: [(sweep_batch, 10)]}
