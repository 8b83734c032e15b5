"""Takes requests for the analysis of a deal or a whole game, within the limits on how many may wait."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from engine.translation import gettext as _
from engine.translation import ngettext
from games import log
from games.decisions import choices_in
from games.setup import Setup
from games.state import DealRecord
from tournaments.clubs import quotas
from tournaments.common import limits, live
from tournaments.common.errors import Busy, Refused
from tournaments.models import Analysis, Table, Valuation
from tournaments.tables.analysis import job_queue, progress
from tournaments.tables.replay.selectors import finished_deal


def request_analysis(*, table: Table, deal: int, by: quotas.Requester | None = None) -> None:
    """Queue a finished deal for analysis, with the bots' moves. Asking again changes nothing."""
    state = log.load(table.started_game)
    deal_record = finished_deal(state, deal)
    if deal_record.cards is None:
        raise Refused(_("This deal was played with real cards, so there are no moves to analyse."))
    _request(table, state.setup, [deal_record], Analysis.Asked.DEAL, by)


def request_review(*, table: Table, by: quotas.Requester | None = None) -> None:
    """Queue every finished deal that was played online, with the bots' moves. Asking again changes nothing."""
    state = log.load(table.started_game)
    finished_deal(state, 1)
    if not (played := [each for each in state.deals if each.cards]):
        raise Refused(_("This game was played with real cards, so there are no moves to analyse."))
    _request(table, state.setup, played, Analysis.Asked.GAME, by)


def hurry(*, table: Table) -> None:
    """Move a game's automatic analysis ahead of those at which nobody is looking."""
    if (unwatched := table.analyses.filter(lane=Analysis.Lane.AUTOMATIC)).exists():
        unwatched.update(lane=Analysis.Lane.WATCHED)


def _request(
    table: Table, setup: Setup, deal_records: Sequence[DealRecord], asked: str, by: quotas.Requester | None
) -> None:
    stranger, known = by.share if by else "", set(table.analyses.values_list("deal", flat=True))
    # Before the transaction, which on SQLite holds up every move.
    choices = {
        each.plan.number: [number for number, __ in choices_in(setup, each) if number > table.contracts_given]
        for each in deal_records
        if each.plan.number not in known
    }
    with transaction.atomic():
        progress.lock(table)
        stored = {each.deal: each for each in table.analyses.defer("decisions")}
        new = [Analysis(table=table, deal=deal, pending=choices[deal]) for deal in choices if deal not in stored]
        found = (stored.get(each.plan.number) for each in deal_records)
        reopened = [each for each in found if each and _has_more_to_do(each, asked)]
        if not (wanted := [*new, *reopened]):
            return
        _require_room(stranger)
        if by:
            quotas.count_analysis(by, len(wanted))
        for analysis in wanted:
            analysis.asked, analysis.stranger, analysis.moved_at = asked, stranger, timezone.now()
            if analysis.par is not None:
                progress.line_up(analysis)
        Analysis.objects.bulk_create(new)
        Analysis.objects.bulk_update(reopened, progress.PROGRESS)
        if any(each.par is None for each in wanted):
            job_queue.add_valuation(Valuation(table=table, stranger=stranger))
        else:
            job_queue.call()
        live.notify(progress.topic(table))


def _has_more_to_do(analysis: Analysis, asked: str) -> bool:
    """Whether a request adds work to an analysis: its bots' moves, or the par that a game's review needs."""
    return not analysis.asked and bool(analysis.spare or (analysis.par is None and asked == Analysis.Asked.GAME))


def _require_room(stranger: str) -> None:
    """Raise Busy if too many requests are waiting. A whole game is one, and one that started by itself is none.

    Members have a queue of their own, and no one address can fill the strangers' queue.
    """
    waiting = Analysis.objects.filter(moved_at__isnull=False)
    queues = [(waiting.filter(stranger=stranger), limits.STRANGER_ANALYSES if stranger else limits.ANALYSES)]
    if stranger:
        queues.append((waiting.exclude(stranger=""), limits.ANALYSES))
    deals = Count("pk", filter=Q(asked=Analysis.Asked.DEAL))
    games = Count("table", filter=Q(asked=Analysis.Asked.GAME), distinct=True)
    for queue, most in queues:
        if queue.aggregate(requests=deals + games)["requests"] >= most:
            raise Busy(
                ngettext(
                    "{count} analysis is waiting. Try again in a few minutes.",
                    "{count} analyses are waiting. Try again in a few minutes.",
                    most,
                ).format(count=most)
            )
