"""The exception for an invalid game record."""

from engine.translation import gettext as _
from games.escaping import escape_controls


class BadRecord(Exception):
    """A fault in a game record, with the deal and move at which it was found.

    `move` is 0 where the deal itself is wrong, and `deal` is 0 too where the header or file is.
    """

    def __init__(self, cause: str, deal: int = 0, move: int = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.deal = deal
        self.move = move

    def __str__(self) -> str:
        cause = escape_controls(self.cause)
        if self.move:
            return _("deal {deal}, move {move}: {cause}").format(deal=self.deal, move=self.move, cause=cause)
        return _("deal {deal}: {cause}").format(deal=self.deal, cause=cause) if self.deal else cause
