"""Deals of the trix contract in a batch. Here a knock is an action, so the owner always has the first."""

from dataclasses import dataclass
from typing import Any, Final

import numpy as np

from engine.bots.batches.base import ACTIONS, CALL, CARD_OF, Array, Batch, Features, one_hot
from engine.cards import BIT, DECK, hand_of
from engine.trix.contracts import GOING_OUT
from engine.trix.deal import TWOS
from engine.trix.layout import JACKS, OPENS
from engine.views import TrixView

_OPENS: Final = np.array([OPENS[card] for card in DECK] + [0] * (ACTIONS - CALL))
_GAINS: Final = np.array(GOING_OUT)


@dataclass
class LayoutBatch(Batch):
    name = "layout"

    open_twos: Array
    # The cards that can be laid, or have been.
    fits: Array
    # How many there have been, counted up to the four after which twos are shown.
    turns: Array
    points: Array

    @classmethod
    def row(cls, view: TrixView) -> dict[str, Any]:
        gains = dict(zip(view.out, GOING_OUT, strict=False))
        return {
            **super().row(view),
            "played": [sum(BIT[card] for mover, card in view.turns if card and mover == seat) for seat in range(4)],
            "shown": [*map(hand_of, view.shown)],
            "open_twos": view.rules.open_twos,
            "fits": JACKS | sum(OPENS[card] for card in view.laid),
            "turns": min(len(view.turns), 4),
            "points": [gains.get(seat, 0) for seat in range(4)],
        }

    def legal(self) -> tuple[Array, Array]:
        cards = self.hands[self.mover] & self.fits
        return cards, (cards == 0).astype(np.int64)

    def apply(self, actions: Array) -> None:
        mover, card = self.mover, CARD_OF[actions]
        self.hands[mover] -= card
        self.held[mover] -= card != 0
        self.played[mover] |= card
        self.shown[mover] &= ~card
        self.barred[mover] |= self.fits * (card == 0)
        self.fits |= _OPENS[actions]
        self.points[mover] += _GAINS[(self.points > 0).sum(1)] * (self.held[mover] == 0)
        if len(rows := np.flatnonzero(self.open_twos & (self.turns == 3))):
            twos = (self.hands[rows] | self.played[rows])[:, ::2].sum(1) & TWOS
            hidden = self.partners[rows] & ((twos == 0) | (twos == TWOS))
            self.shown[rows] = (self.hands[rows] & TWOS) * ~hidden[:, None]
        self.turns = np.minimum(self.turns + 1, 4)
        still_in = self.held[self.around()][:, 1:] > 0
        self.turn = (self.turn + 1 + still_in.argmax(1)) % 4

    def settled(self) -> Array:
        return np.asarray((self.held > 0).sum(1) <= 1)

    def outlook(self, seat: Array) -> Array:
        still_in = self.held > 0
        share = (sum(GOING_OUT) - self.points.sum(1)) / still_in.sum(1)
        points: Array = self.side(self.points, seat) + self.side(still_in.astype(np.int64), seat) * share
        return points

    def stake(self) -> Array:
        return np.full(len(self), 35.0)

    def features(self) -> Features:
        around, unseen, mine = self.around(), self.unseen(), self.hands[self.mover]
        held, shown = self.held[around], self.shown[around]
        # A card is either laid or not, so one set can say both who laid it and who has knocked for it.
        told = self.played[around] | self.barred[around] & unseen[:, None]
        return Features(
            from_top=[mine, unseen, mine & self.fits, unseen & self.fits, *told.T[1:]],
            from_bottom=[],
            counted=[mine, unseen],
            flagged=[*shown.T],
            facts=[
                one_hot(held, 14),
                held / 6,
                one_hot((held == 0).sum(1), 3),
                one_hot(self.turns, 5),
                np.bitwise_count(mine & self.fits) / 3,
                np.bitwise_count(unseen & self.fits) / 3,
                self.partners,
                self.open_twos,
                self.open_twos & (self.turns == 4) & (shown.sum(1) == 0),
            ],
        )
