"""The rows derived from a log. Live play, `verify` and `rebuild` all derive them here."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from games.kinds import AMENDMENTS, DEALT, FORFEIT, TALLY, Entry
from games.models import DealResult, Game
from games.progress import Progress
from games.records.tallies import write_tally


def catch_up(game: Game, progress: Progress, entries: Sequence[Entry], at: datetime) -> list[DealResult]:
    """Updates `game` in memory for these further entries. Returns the sheet's lines from the first that changed."""
    known = game.deals_finished
    for entry in entries:
        if entry.type in (DEALT, TALLY):
            game.recent_seq, game.deal_seq = game.deal_seq, entry.seq
        elif entry.type == FORFEIT:
            game.forfeited = [*game.forfeited, entry.seat]
        elif entry.type in AMENDMENTS:
            game.amended, known = True, 0
    finished = [story for story in progress.deals if story.plan.number > known]
    if game.amended:
        paper = progress.totals_only
        game.totals, game.forfeited, game.totals_only = progress.totals(), [*progress.forfeited], paper is not None
        game.penalties = [list(penalty) for penalty in progress.penalties]
        game.deals_counted = paper.deals if paper else sum(not story.voided for story in progress.deals)
    else:
        sheet = [game.totals or [0] * progress.setup.seats, *(story.points for story in finished)]
        game.totals = [sum(column) for column in zip(*sheet, strict=True)]
        game.deals_counted = progress.finished_count
    game.seq = entries[-1].seq
    game.deal = min(progress.finished_count + 1, progress.deal_count)
    game.deal_count = progress.deal_count
    game.deals_finished = progress.finished_count
    game.turn, game.sealed = progress.turn, progress.sealed
    game.moved_at = at
    game.finished_at = (game.finished_at or at) if progress.over else None
    return [
        DealResult(
            game=game,
            number=story.plan.number,
            first=story.plan.first,
            size=story.plan.size,
            kingdom=story.plan.kingdom,
            tally=write_tally(story.tally),
            points=list(story.points),
            voided=story.voided,
        )
        for story in finished
        if story.tally
    ]


def values_of(row: Game | DealResult) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields if not field.primary_key}
