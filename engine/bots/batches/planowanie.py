"""Deals of Planowanie in a batch."""

from dataclasses import dataclass
from typing import Any, Final

import numpy as np

from engine.bots.batches.base import CALL, PLACE, Array, Features, one_hot
from engine.bots.batches.tricks import TrickBatch
from engine.cards import BIT
from engine.moves import Move
from engine.views import PlanowanieView, View

_MISSES: Final = ("minus_bid", "zero", "tricks", "minus_difference")


@dataclass
class PlanowanieBatch(TrickBatch):
    name = "planowanie"
    most_seats = 7

    size: Array
    turned: Array
    hook: Array
    bonus: Array
    miss: Array
    # The bid of a seat that has yet to make one is -1.
    bids: Array

    @classmethod
    def row(cls, view: PlanowanieView) -> dict[str, Any]:
        return {
            **super().row(view),
            **cls.trick_row(view, view.turned and view.turned[1], (view.dealer + 1) % len(view.held)),
            "size": view.size,
            "turned": BIT[view.turned] if view.turned else 0,
            "hook": view.rules.hook,
            "bonus": view.rules.bonus,
            "miss": _MISSES.index(view.rules.miss),
            "bids": cls.by_seat([-1 if bid is None else bid for bid in view.bids]),
        }

    @staticmethod
    def actions(view: View, move: Move) -> list[int]:
        return [CALL + int(move) if view.phase == "bid" else PLACE[move]]

    def unseen(self) -> Array:
        cards: Array = super().unseen() - self.turned
        return cards

    def legal(self) -> tuple[Array, Array]:
        bidding = self.bids[self.mover] < 0
        rest = self.size - np.maximum(self.bids, 0).sum(1)
        hooked = self.hook & ((self.turn + 1) % self.seats == self.leader) & (rest >= 0)
        return self.following() * ~bidding, ((2 << self.size) - 1 - (hooked << np.maximum(rest, 0))) * bidding

    def apply(self, actions: Array) -> None:
        self.play(actions)
        rows = np.flatnonzero(actions >= CALL)
        self.bids[rows, self.turn[rows]] = actions[rows] - CALL
        self.turn[rows] = (self.turn[rows] + 1) % self.seats[rows]

    def settled(self) -> Array:
        return np.asarray(self.held[self.mover] == 0)

    def outlook(self, seat: Array) -> Array:
        rows = np.arange(len(self))
        bid, taken = self.bids[rows, seat], self.taken[rows, seat]
        missed = np.choose(self.miss, [-bid, 0 * bid, taken, -abs(bid - taken)])
        points: Array = np.where(bid == taken, bid + self.bonus, missed) * self.settled()
        return points

    def stake(self) -> Array:
        return np.asarray((self.bonus + 1 + self.size / self.seats) / 2.5)

    def features(self) -> Features:
        found, around, stake = super().features(), self.around(), self.stake()
        bids, held = self.bids[around], self.held[self.mover]
        has_bid = (bids >= 0) & (np.arange(self.most_seats) < self.seats[:, None])
        needs = (bids - self.taken[around]) * has_bid
        spare = held - np.maximum(needs, 0).sum(1)
        found.flagged.append(self.trumps)
        found.facts.extend(
            [
                one_hot(self.seats - 2, 6),
                one_hot(self.miss, len(_MISSES)),
                one_hot((np.maximum(needs, -1) + 2) * has_bid, 8),
                needs / 4,
                bids * has_bid / self.size[:, None],
                one_hot(spare + 4, 10),
                spare / 4,
                one_hot(held - needs[:, 0] + 1, 6),
                (self.held.sum(1) - held) / np.maximum(np.bitwise_count(self.unseen()), 1),
                bids[:, 0] / stake / 2,
                self.size / 10,
                self.bonus / stake / 2,
                1 / stake,
                self.hook,
                self.trumps != 0,
            ]
        )
        return found
