"""Schedules slow work that anyone can ask for: analyses, the strong bot's moves, and all-bot practice games.

The work waits in the database, and not in a task queue, where it would stand ahead of clocks, automatic rounds and
ratings. The queue only gets calls to take the next job, and a call that has had to wait is dropped.
"""

import random
import time
from collections import defaultdict
from datetime import timedelta
from typing import Final, NamedTuple

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from engine.bots.strong import EFFORT
from tournaments.config.celery import enqueue
from tournaments.models import Analysis, Seat

# The levels of practice at which the strong bot plays.
EFFORTS: Final = {"medium": EFFORT // 50, "hard": EFFORT}
# Other batch work waits for at most this long, and one move.
_CALL_SECONDS: Final = 2
_MEMBERS_SHARE: Final = 0.75
_ATTENDED: Final = Exists(Seat.objects.filter(table=OuterRef("table"), bot=False))


class BotTurn(NamedTuple):
    """A job to make the bot's move at a table whose game is at event `seq`."""

    table: int
    seq: int


class AnalysedMove(NamedTuple):
    """A job to judge one move of an analysis."""

    analysis: int
    number: int


def call() -> None:
    """Queue a task that asks a worker to take the next job."""
    enqueue("think_next", int(time.time() * 1000))


def is_stale(called_at_ms: int) -> bool:
    """Return whether a call for the next job has waited too long, and should be dropped."""
    return abs(time.time() - called_at_ms / 1000) > _CALL_SECONDS


def seats_to_move() -> QuerySet[Seat]:
    """Return the bots' seats on turn in practice games, if the bots are strong or nobody is playing with them."""
    return Seat.objects.filter(
        Q(table__setup__level__in=list(EFFORTS)) | ~_ATTENDED,
        table__setup__has_key="level",
        table__game__finished_at=None,
        number=F("table__game__turn"),
        bot=True,
    )


def next_job() -> BotTurn | AnalysedMove | None:
    """Pick the next job, or return None if none is waiting.

    Members get most of the time, and strangers' addresses share the rest evenly, however much each has asked for. The
    job is chosen at random, so that several workers seldom take the same one.
    """
    now, jobs = timezone.now(), defaultdict[str, list[BotTurn | AnalysedMove]](list)
    pausing = (now - timedelta(seconds=settings.BOT_PAUSE), now)
    turns = seats_to_move().exclude(_ATTENDED & Q(table__game__moved_at__range=pausing))
    for setup, table, seq in turns.values_list("table__setup", "table", "table__game__seq"):
        jobs[setup.get("stranger", "")].append(BotTurn(table, seq))
    for stranger, pk, pending in Analysis.objects.exclude(moved_at=None).values_list("stranger", "pk", "pending"):
        jobs[stranger].append(AnalysedMove(pk, pending[0]))
    members = jobs.pop("", None)
    if members and (not jobs or random.random() < _MEMBERS_SHARE):
        return random.choice(members)
    return random.choice(random.choice(list(jobs.values()))) if jobs else None
