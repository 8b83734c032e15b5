"""The worker's part of an analysis: valuing a table's deals at once, then confirming one suspect move at a time.

The thinking is done with nothing locked, so each job reads its rows again before it stores anything.
"""

from django.db import transaction
from django.utils import timezone

from games.analysis import DealValues, confirm, value_deals
from games.decisions import Decision, choices_in
from tournaments.common import live
from tournaments.models import Analysis, Valuation
from tournaments.tables.analysis.findings import PlayedGame, store_findings
from tournaments.tables.analysis.progress import PROGRESS, line_up, lock, topic
from tournaments.tables.replay.selectors import finished_deal


def value(table_id: int) -> None:
    """Value the deals that wait at a table, and line up their suspect moves to be confirmed."""
    now = timezone.now()
    Valuation.objects.filter(pk=table_id).update(taken_at=now)
    taken = Valuation.objects.filter(pk=table_id, taken_at=now)
    if (valuation := taken.select_related("table__tournament").first()) is None:
        return
    table, game = valuation.table, PlayedGame(valuation.table)
    wanted = set(table.analyses.filter(par__isnull=True).exclude(asked="").values_list("deal", flat=True))
    if whole := valuation.whole and game.had_a_person:
        valued = set(table.analyses.filter(par__isnull=False).values_list("deal", flat=True))
        wanted = {each.plan.number for each in game.state.deals if each.cards} - valued
    deal_records = [finished_deal(game.state, deal) for deal in sorted(wanted)]
    found = value_deals(game.state.setup, deal_records) if deal_records else []
    with transaction.atomic():
        lock(table)
        stored, changed = {each.deal: each for each in table.analyses.filter(deal__in=wanted)}, []
        for deal, values in zip(sorted(wanted), found, strict=True):
            analysis = stored.get(deal) or Analysis(table=table, deal=deal, stranger=valuation.stranger)
            if analysis.par is None:
                _take_values(analysis, values, game)
                changed.append(analysis)
        Analysis.objects.bulk_update([each for each in changed if each.pk], ["decisions", "par", *PROGRESS])
        Analysis.objects.bulk_create(each for each in changed if not each.pk)
        # A deal that was analysed during the game may since have had a seat go to a substitute.
        earlier = table.analyses.filter(par__isnull=False).exclude(deal__in=wanted) if whole else ()
        store_findings(game, [*changed, *earlier])
        taken.delete()
        live.notify(topic(table))


def _take_values(analysis: Analysis, values: DealValues, game: PlayedGame) -> None:
    """Fill an analysis with its deal's values. Moves that it has already judged keep their figures."""
    judged = {each.number: each for each in map(Decision.from_json, analysis.decisions)}
    chosen = {each.number: each for each in values.decisions if each.number > game.table.contracts_given}
    suspects = [number for number in values.suspects if number in chosen and number not in judged]
    analysis.decisions, analysis.par = sorted((chosen | judged).values()), list(values.par)
    analysis.pending = [number for number in suspects if game.by_a_person(analysis.deal, number)]
    analysis.spare = [number for number in suspects if number not in analysis.pending]
    line_up(analysis)


def confirm_next(analysis_id: int) -> None:
    """Play out an analysis's next suspect move, and store whether it was a mistake."""
    waiting = Analysis.objects.filter(pk=analysis_id, lane__isnull=False)
    # To the back of its lane at once, so that neither another worker nor a failure keeps coming back to it.
    waiting.update(moved_at=timezone.now())
    if (analysis := waiting.select_related("table__tournament").defer("decisions").first()) is None:
        return
    table, game, number = analysis.table, PlayedGame(analysis.table, analysis.deal), analysis.pending[0]
    deal_record = finished_deal(game.state, analysis.deal)
    decision = confirm(number, dict(choices_in(game.state.setup, deal_record))[number], deal_record.moves[number - 1])
    with transaction.atomic():
        lock(table)
        if (analysis := waiting.first()) is None or number not in analysis.pending:
            return
        others = (each for each in map(Decision.from_json, analysis.decisions) if each.number != number)
        analysis.decisions = sorted([*others, decision])
        analysis.pending.remove(number)
        line_up(analysis)
        analysis.save(update_fields=["decisions", *PROGRESS])
        if analysis.par is not None:
            store_findings(game, [analysis])
        if decision.mistake or not analysis.pending:
            live.notify(topic(table))
