"""Queues and runs the analysis of a deal, one decision to a task, so that other batch work gets its turn."""

from django.db import transaction
from django.utils import timezone

from engine.translation import gettext as _
from engine.translation import ngettext
from games import log
from games.analysis import confirm
from games.decisions import choices_in
from tournaments.clubs import quotas
from tournaments.common import limits
from tournaments.common.errors import Busy, Refused
from tournaments.models import Analysis, Table
from tournaments.tables.analysis import job_queue
from tournaments.tables.replay.selectors import finished_deal


def request_analysis(*, table: Table, deal: int, by: quotas.Requester | None = None) -> None:
    """Queue a finished deal for analysis. Asking again changes nothing."""
    state = log.load(table.started_game)
    deal_record = finished_deal(state, deal)
    if deal_record.cards is None:
        raise Refused(_("This deal was played with real cards, so there are no moves to analyse."))
    pending = [number for number, __ in choices_in(state.setup, deal_record) if number > table.contracts_given]
    stranger = by.share if by else ""
    with transaction.atomic():
        waiting = {"moved_at": timezone.now(), "stranger": stranger} if pending else {}
        __, new = table.analyses.get_or_create(deal=deal, defaults={"pending": pending, **waiting})
        if not new:
            return
        if by:
            quotas.count_analysis(by)
        _require_room(stranger)
        if pending:
            job_queue.call()


def _require_room(stranger: str) -> None:
    """Raise Busy if too many analyses are waiting.

    Members have a queue of their own, and no one address can fill the strangers' queue.
    """
    waiting = Analysis.objects.exclude(moved_at=None)
    queues = [(waiting.filter(stranger=stranger), limits.STRANGER_ANALYSES if stranger else limits.ANALYSES)]
    if stranger:
        queues.append((waiting.exclude(stranger=""), limits.ANALYSES))
    for queue, most in queues:
        if queue.count() > most:
            raise Busy(
                ngettext(
                    "{count} deal is waiting to be analysed. Try again in a few minutes.",
                    "{count} deals are waiting to be analysed. Try again in a few minutes.",
                    most,
                ).format(count=most)
            )


def analyse(analysis_id: int, number: int) -> None:
    """Judge one move of an analysis and store the result. Do nothing unless it is the next move to be judged."""
    analysis = Analysis.objects.select_related("table__game").get(pk=analysis_id)
    if analysis.pending[:1] != [number]:
        return
    state = log.load(analysis.table.started_game)
    deal_record = state.finished(analysis.deal)
    decision = confirm(number, dict(choices_in(state.setup, deal_record))[number], deal_record.moves[number - 1])
    rest, unchanged = analysis.pending[1:], Analysis.objects.filter(pk=analysis_id, moved_at=analysis.moved_at)
    unchanged.update(
        pending=rest,
        decisions=[*analysis.decisions, decision],
        moved_at=timezone.now() if rest else None,
        stranger=analysis.stranger if rest else "",
    )
