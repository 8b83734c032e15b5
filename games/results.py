"""Derives a game's cached fields and deal results from its log, for live play, `verify` and `rebuild` alike."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from games.event_types import AMENDMENTS, DEALT, FORFEIT, TALLY, LogEntry
from games.lookups import stored_fields
from games.models import DealResult, Game
from games.state import GameState


def catch_up(game: Game, state: GameState, entries: Sequence[LogEntry], at: datetime) -> list[DealResult]:
    """Update `game` in memory for these further entries, and return unsaved results from the first changed deal on."""
    known = game.deals_finished
    for entry in entries:
        if entry.type in (DEALT, TALLY):
            game.recent_seq, game.deal_seq = game.deal_seq, entry.seq
        elif entry.type == FORFEIT:
            game.forfeited = [*game.forfeited, entry.seat]
        elif entry.type in AMENDMENTS:
            game.amended, known = True, 0
    if state.target is not None:
        # Its end depends on every deal, so it is always replayed whole.
        game.recent_seq = 0
    finished = [deal_record for deal_record in state.deals if deal_record.plan.number > known]
    if game.amended:
        paper = state.totals_only
        game.totals, game.forfeited, game.totals_only = state.totals(), [*state.forfeited], paper is not None
        game.penalties = [list(penalty) for penalty in state.penalties]
        game.deals_counted = paper.deals if paper else sum(not deal_record.voided for deal_record in state.deals)
    else:
        sheet = [game.totals or [0] * state.setup.seats, *(deal_record.points for deal_record in finished)]
        game.totals = [sum(column) for column in zip(*sheet, strict=True)]
        game.deals_counted = state.finished_count
    game.seq = entries[-1].seq
    game.deal = min(state.finished_count + 1, state.deal_count)
    game.deal_count = state.deal_count
    game.deals_finished = state.finished_count
    game.turn, game.sealed = state.turn, state.sealed
    game.moved_at = at
    game.finished_at = (game.finished_at or at) if state.over else None
    return [
        DealResult(
            game=game,
            number=deal_record.plan.number,
            first=deal_record.plan.first,
            size=deal_record.plan.size,
            kingdom=deal_record.plan.kingdom,
            tally=state.variant.write_tally(deal_record.tally),
            points=list(deal_record.points),
            voided=deal_record.voided,
        )
        for deal_record in finished
        if deal_record.tally
    ]


def values_of(row: Game | DealResult) -> dict[str, Any]:
    """Return a row's field values by name, without its primary key."""
    return {field.attname: getattr(row, field.attname) for field in stored_fields(type(row)) if not field.primary_key}
