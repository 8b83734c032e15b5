from engine.words import say
from games.controls import escape_controls


class BadRecord(Exception):
    """`move` is 0 where the deal itself is wrong, and `deal` is 0 too where the header or file is."""

    def __init__(self, cause: str, deal: int = 0, move: int = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.deal = deal
        self.move = move

    def __str__(self) -> str:
        cause = escape_controls(self.cause)
        if self.move:
            return say("deal {deal}, move {move}: {cause}", deal=self.deal, move=self.move, cause=cause)
        return say("deal {deal}: {cause}", deal=self.deal, cause=cause) if self.deal else cause
