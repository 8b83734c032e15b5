"""Deals of the Trix penalty contracts in a batch, from the doubling on."""

from dataclasses import dataclass
from typing import Any, Final

import numpy as np

from engine.bots.batches.base import ALL_CARDS, CALL, CARD_OF, PLACE, Array, Features, one_hot
from engine.bots.batches.tricks import TrickBatch
from engine.cards import SUIT_MASK, hand_of
from engine.moves import Move, doubled_in
from engine.trix.contracts import CARDS, KING, QUEENS, cost, doublable, penalties_in
from engine.views import TrixView, View

_HEARTS: Final = SUIT_MASK["H"]
# The order of `costs` is that of `CARDS`, which ends with tricks.
_COSTLY: Final = np.array([KING, QUEENS, CARDS["diamonds"]])
# A doubled queen of diamonds is paid twice as a queen, and once as a diamond.
_DOUBLED: Final = np.array([1, 1, 0, 0])
# What one of each penalty adds to the stake, as a share of its cost.
_SPREAD: Final = np.array([0.3, 0.7, 2.0, 1.6])


@dataclass
class PenaltyBatch(TrickBatch):
    """A doubling answer is an action for each card that the seat could double: that card, or a pass."""

    name = "penalties"

    # Of the king, a queen, a diamond and a trick: 0 for any that does not count.
    costs: Array
    no_heart_lead: Array
    forced_king: Array
    leader_gains: Array
    doublable: Array
    # How many seats have yet to answer, and the cards that the one on turn has decided about.
    to_answer: Array
    decided: Array
    points: Array
    # The cards in the tricks that a seat has taken.
    piles: Array

    @classmethod
    def row(cls, view: TrixView) -> dict[str, Any]:
        assert view.contract
        rules, penalties = view.rules, penalties_in(view.contract)
        costs = [cost(rules, penalty) * (penalty in penalties) for penalty in CARDS]
        shown, leader_gains = [hand_of(cards or ()) for cards in view.doubled], rules.self_capture == "leader_gains"
        points, piles = [0] * 4, [0] * 4
        for leader, cards, winner in view.tricks:
            piles[winner] += (trick := hand_of(cards))
            for seat in range(4):
                extra = _price(trick & shown[seat], [*costs[:2], 0, 0])
                points[winner] -= extra
                points[leader if seat == winner and leader_gains else seat] += extra
            points[winner] -= _price(trick, costs) + costs[-1]
        return {
            **super().row(view),
            **cls.trick_row(view, None, view.owner),
            "shown": shown,
            "costs": costs,
            "no_heart_lead": rules.no_heart_lead and "king" in penalties,
            "forced_king": rules.forced_king and "king" in penalties,
            "leader_gains": leader_gains,
            "doublable": doublable(rules, view.contract),
            "to_answer": view.doubled.count(None) if doublable(rules, view.contract) else 0,
            "decided": 0,
            "points": points,
            "piles": piles,
        }

    @staticmethod
    def actions(view: View, move: Move) -> list[int]:
        if view.phase != "double":
            return [PLACE[move]]
        return [PLACE[card] if card in doubled_in(move) else CALL for card in doubled_in(view.legal[-1])] or [CALL]

    def _undecided(self) -> Array:
        cards: Array = self.hands[self.mover] & self.doublable & ~self.decided
        return cards

    def legal(self) -> tuple[Array, Array]:
        cards, answering, undecided = self.following(), self.to_answer > 0, self._undecided()
        cards = np.where(self.no_heart_lead & (self.led == 0) & (cards & ~_HEARTS != 0), cards & ~_HEARTS, cards)
        cards = np.where(
            self.forced_king & (self.led != 0) & (cards & (KING | self.led) == KING) & (self.led != _HEARTS),
            KING,
            cards,
        )
        return np.where(answering, undecided & -undecided, cards), answering.astype(np.int64)

    def apply(self, actions: Array) -> None:
        mover, card, answering = self.mover, CARD_OF[actions], self.to_answer > 0
        playing = card * ~answering
        self.barred[mover] |= (ALL_CARDS - _HEARTS) * (self.no_heart_lead & (self.led == 0) & (playing & _HEARTS != 0))
        self.barred[mover] |= KING * (self.forced_king & (self.led != 0) & (playing & ~self.led != 0))
        if answering.any():
            undecided = self._undecided() * answering
            answered = answering & (undecided & undecided - 1 == 0)
            self.shown[mover] |= card * answering
            self.decided = (self.decided | undecided & -undecided) * ~answered
            self.to_answer -= answered
            self.turn = (self.turn + answered) % 4
        self.play(np.where(answering, CALL, actions))

    def gather(self, rows: Array) -> None:
        trick, winner, costs = self.trick[rows], self.winner[rows], self.costs[rows]
        extra = _prices(trick[:, None] & self.shown[rows], costs[:, None] * _DOUBLED)
        own = extra[np.arange(len(rows)), winner] * self.leader_gains[rows]
        self.points[rows] += extra
        self.points[rows, winner] -= _prices(trick, costs) + costs[:, -1] + extra.sum(1) + own
        self.points[rows, self.leader[rows]] += own
        self.piles[rows, winner] += trick
        super().gather(rows)

    def _to_come(self) -> Array:
        tricks = self.held.max(1)
        points: Array = _prices(ALL_CARDS - self.piles.sum(1), self.costs) + tricks * self.costs[:, -1]
        return points

    def settled(self) -> Array:
        return np.asarray(self._to_come() == 0)

    def outlook(self, seat: Array) -> Array:
        points: Array = self.side(self.points, seat) - self._to_come() * (1 + self.partners) / 4
        return points

    def stake(self) -> Array:
        return np.asarray(np.sqrt(np.square(self.costs * _SPREAD).sum(1)))

    def features(self) -> Features:
        found, around, live = super().features(), self.around(), self.live()
        stake, shown, undecided = self.stake(), self.shown[around], self._undecided() * (self.to_answer > 0)
        dear = (self.costs[:, :2] > 0) @ _COSTLY[:2] & live
        diamonds = _COSTLY[2] * (self.costs[:, 2] > 0)
        found.from_top.extend([dear, undecided & -undecided])
        found.from_bottom.append(dear)
        found.counted.append(diamonds & live)
        found.flagged.extend([diamonds, dear & KING, dear & QUEENS, _HEARTS * (self.costs[:, 0] > 0)])
        found.flagged.extend([*(shown.T & live & KING), *(shown.T & live & QUEENS)])
        found.facts.extend(
            [
                self.costs > 0,
                self.costs * _SPREAD / stake[:, None],
                _prices(self.trick, self.costs) / stake / 2,
                _prices(self.trick & shown.sum(1), self.costs * _DOUBLED) / stake / 2,
                self._to_come() / stake / 4,
                one_hot(self.to_answer, 5),
                self.partners,
                self.partners & (self.winner == (self.turn + 2) % 4),
                self.doublable != 0,
                self.leader_gains & (self.doublable != 0),
                self.no_heart_lead,
                self.forced_king,
            ]
        )
        return found


def _price(cards: int, costs: list[int]) -> int:
    return sum((cards & CARDS[penalty]).bit_count() * each for penalty, each in zip(CARDS, costs, strict=True))


def _prices(cards: Array, costs: Array) -> Array:
    """Return what it costs to take each of these sets of cards, undoubled."""
    points: Array = (np.bitwise_count(cards[..., None] & _COSTLY) * costs[..., :3]).sum(-1)
    return points
