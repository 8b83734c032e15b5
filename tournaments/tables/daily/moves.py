"""The bots' moves in today's deal, which must not depend on who is playing it."""

from engine.bots.strong import strong_move
from engine.moves import Move
from games.services import Writer


def daily_move(writer: Writer) -> Move:
    """Return the network's move for the seat on turn.

    The seed is the length of the log. That holds only the cards and the moves, so it is the same at every table.
    """
    deal_record = writer.state.open
    assert deal_record and deal_record.position, "no deal is being played"
    return strong_move(deal_record.position.view(deal_record.position.turn), writer.seq, 0)
