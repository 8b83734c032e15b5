"""Schedules slow work that anyone can ask for: analyses, the strong bot's moves, and all-bot practice games.

The work waits in the database, and not in a task queue, where it would stand ahead of clocks, automatic rounds and
ratings. The queue only gets calls to take the next job, and a call that has had to wait is dropped.
"""

import random
import time
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from engine.bots.strong import EFFORT
from tournaments.clubs.quotas import Requester
from tournaments.config.celery import enqueue
from tournaments.models import Analysis, Club, Seat, Table, Valuation

# The levels of practice at which the strong bot plays.
EFFORTS: Final = {"medium": 0, "hard": EFFORT}
# Other batch work waits for at most this long, and one job.
_CALL_SECONDS: Final = 2
_MEMBERS_SHARE: Final = 0.75
# Up to this many urgent jobs go ahead of everyone's other work.
_FEW: Final = 3
# The part of the jobs that analyses get even while bots' moves never stop coming.
_KEPT_FROM_BOTS: Final = 0.1
# A game whose valuing has failed, or whose worker has died, is left alone for this long.
_LEASE: Final = timedelta(seconds=20)
_ATTENDED: Final = Exists(Seat.objects.filter(table=OuterRef("table"), bot=False))


class BotTurn(NamedTuple):
    """A job to make the bot's move at a table whose game is at event `seq`."""

    table: int
    seq: int


class ValuedGame(NamedTuple):
    """A job to value a table's finished deals, all at once."""

    table: int


class SuspectMove(NamedTuple):
    """A job to confirm or clear the next suspect move of an analysis."""

    analysis: int


Job = BotTurn | ValuedGame | SuspectMove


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


def add_finished_game(table: Table) -> None:
    """Queue a game that has just ended to be valued, if a person played in it online.

    It runs inside the game's last move, so it reads no cards. It is never refused: starting the game was limited.
    """
    if not table.started_game.events.filter(move__gt="", by_bot=False).exists():
        return
    club_id = (table.tournament or table).club_id
    on_trial = club_id and Club.objects.filter(pk=club_id).exclude(status=Club.Status.APPROVED).exists()
    stranger = Requester(f"club {club_id}", stranger=True).share if on_trial else table.setup.get("stranger", "")
    add_valuation(Valuation(table=table, whole=True, stranger=stranger))


def add_valuation(valuation: Valuation) -> None:
    """Queue a table's deals to be valued. If a worker is already at that table, it comes back afterwards."""
    changed = ["taken_at", *(["whole", "stranger"] if valuation.whole else [])]
    Valuation.objects.bulk_create([valuation], update_conflicts=True, unique_fields=["table"], update_fields=changed)
    call()


def next_job() -> Job | None:
    """Pick the next job, or return None if none is waiting.

    A bot's move for which a person waits comes first, then valuing, then the rest. But where many urgent jobs wait,
    the time is first shared out between members and strangers, so that no flood of them shuts anyone out.
    """
    now = timezone.now()
    turns, bots_games = _bot_turns(now)
    untaken = Valuation.objects.exclude(taken_at__range=(now - _LEASE, now))
    valuations = dict(untaken.values_list("stranger").annotate(Count("pk")))
    lanes = defaultdict[str, list[int | None]](list, {stranger: [None] for stranger in bots_games})
    for stranger, queued in Analysis.objects.filter(lane__isnull=False).values_list("stranger", "lane").distinct():
        lanes[stranger].append(queued)
    if (valuations or lanes) and random.random() < _KEPT_FROM_BOTS:
        turns = {}
    if not (everyone := {*turns, *valuations, *lanes}):
        return None
    urgent = {stranger: len(each) for stranger, each in turns.items()} or valuations
    share = _choose_share(urgent if 0 < sum(urgent.values()) <= _FEW else everyone)
    if share in turns:
        return random.choice(turns[share])
    if share in valuations:
        oldest = untaken.filter(stranger=share).order_by("queued_at").values_list("pk", flat=True).first()
        return ValuedGame(oldest) if oldest else next_job()
    if (lane := random.choice(lanes[share])) is None:
        return random.choice(bots_games[share])
    waiting = Analysis.objects.filter(stranger=share, lane=lane).order_by("for_bots", "moved_at")
    first = waiting.values_list("pk", flat=True).first()
    # Another worker may just have finished the last one.
    return SuspectMove(first) if first else next_job()


def _bot_turns(now: datetime) -> tuple[dict[str, list[BotTurn]], dict[str, list[BotTurn]]]:
    """Return by share the bots' turns for which a person waits, and those in games left wholly to bots."""
    attended, alone = defaultdict[str, list[BotTurn]](list), defaultdict[str, list[BotTurn]](list)
    pausing = (now - timedelta(seconds=settings.BOT_PAUSE), now)
    turns = seats_to_move().exclude(_ATTENDED & Q(table__game__moved_at__range=pausing)).annotate(awaited=_ATTENDED)
    for setup, table, seq, awaited in turns.values_list("table__setup", "table", "table__game__seq", "awaited"):
        (attended if awaited else alone)[setup.get("stranger", "")].append(BotTurn(table, seq))
    return attended, alone


def _choose_share(shares: Collection[str]) -> str:
    """Give members, whose share is "", most of the time. Strangers' addresses share the rest evenly."""
    strangers = sorted(filter(None, shares))
    return "" if "" in shares and (not strangers or random.random() < _MEMBERS_SHARE) else random.choice(strangers)
