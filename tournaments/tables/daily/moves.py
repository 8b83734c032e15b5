"""The bots' moves in today's deal, which must not depend on who is playing it."""

from engine.bots.strong import strong_move
from engine.moves import Move
from games.state import DealRecord


def daily_move(deal_record: DealRecord | None) -> Move | None:
    """Return the network's move for the seat on turn, if any. With no search, chance has no part in it."""
    position = deal_record.position if deal_record else None
    return strong_move(position.view(position.turn), 0, 0) if position else None
