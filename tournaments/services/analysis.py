"""Analysing a deal, one decision to a task, so that other batch work gets its turn."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from engine.words import say, say_count
from games import log
from games.analysis import choices_in, judge
from tournaments import limits
from tournaments.errors import Busy, Refused
from tournaments.models import Analysis, Table
from tournaments.sights.replay import finished_deal
from tournaments.site.celery import enqueue


def request_analysis(*, table: Table, deal: int) -> None:
    """Asking again changes nothing."""
    progress = log.load(table.started_game)
    story = finished_deal(progress, deal)
    if story.cards is None:
        raise Refused(say("This deal was played with real cards, so there are no moves to analyse."))
    pending = [number for number, _ in choices_in(progress.setup, story) if number > table.contracts_given]
    with transaction.atomic():
        analysis, new = table.analyses.get_or_create(
            deal=deal, defaults={"pending": pending, "moved_at": timezone.now() if pending else None}
        )
        if new and Analysis.objects.exclude(moved_at=None).count() > limits.ANALYSES:
            raise Busy(
                say_count(
                    "{count} deal is waiting to be analysed. Try again in a few minutes.",
                    "{count} deals are waiting to be analysed. Try again in a few minutes.",
                    limits.ANALYSES,
                )
            )
        if new and pending:
            enqueue("analyse", analysis.pk, pending[0])


def analyse(analysis_id: int, number: int) -> None:
    """Does nothing unless this is the move that is next to be judged."""
    analysis = Analysis.objects.select_related("table__game").get(pk=analysis_id)
    if analysis.pending[:1] != [number]:
        return
    progress = log.load(analysis.table.started_game)
    story = progress.finished(analysis.deal)
    decision = judge(number, dict(choices_in(progress.setup, story))[number], story.moves[number - 1])
    rest, unchanged = analysis.pending[1:], Analysis.objects.filter(pk=analysis_id, moved_at=analysis.moved_at)
    if (
        unchanged.update(
            pending=rest, decisions=[*analysis.decisions, decision], moved_at=timezone.now() if rest else None
        )
        and rest
    ):
        enqueue("analyse", analysis_id, rest[0])


def stalled_analyses() -> list[tuple[int, int]]:
    late = Analysis.objects.filter(moved_at__lt=timezone.now() - timedelta(seconds=10))
    return [(pk, pending[0]) for pk, pending in late.values_list("pk", "pending")]
