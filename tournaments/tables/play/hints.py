"""A hint: the bot's choice for a player who is practising."""

from django.core.exceptions import PermissionDenied

from engine.bots.strong import strong_move
from engine.moves import Move
from engine.translation import gettext as _
from tournaments.common.errors import Conflict, Refused
from tournaments.tables.play.selectors import TableDetail


def hint_for(detail: TableDetail) -> Move:
    """Return the network's move for the visitor, who must be on turn in a practice game.

    It is given only the view that they are shown themselves.
    """
    if detail.me is None:
        raise PermissionDenied(_("This device does not hold a seat at this table."))
    if not detail.table.has_hints:
        raise Refused(_("Hints are only for practice games."), code="no_hints")
    if not (detail.view and detail.view.legal):
        raise Conflict(_("It is not your turn."), code="out_of_turn")
    return strong_move(detail.view, detail.game.seq, 0)
