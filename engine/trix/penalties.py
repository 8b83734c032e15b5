"""The contracts played in tricks, with the house rules that narrow or shorten them."""

from collections.abc import Sequence

from engine.cards import BIT, SUIT_MASK, Hand
from engine.errors import IllegalMove
from engine.moves import Move
from engine.rules import TrixRules
from engine.tricks import TrickPlay
from engine.trix.contracts import KING, penalty_cards


class PenaltyPlay(TrickPlay):
    """Trick play in a penalty contract, under the house rules that restrict cards or end the deal early."""

    __slots__ = ("_contract", "_ends_without", "_forced_king", "_no_heart_lead", "_rules")

    def __init__(self, rules: TrixRules, hands: Sequence[Hand], owner: int, contract: str) -> None:
        super().__init__(hands, owner, trump=None)
        self._rules, self._contract = rules, contract
        cards = penalty_cards(contract)
        self._no_heart_lead = rules.no_heart_lead and bool(cards & KING)
        self._forced_king = rules.forced_king and bool(cards & KING)
        self._ends_without = cards if rules.early_finish and contract != "complex" else 0
        self._narrow()

    def apply(self, move: Move) -> None:
        super().apply(move)
        self._narrow()

    def copy(self) -> "PenaltyPlay":
        twin = PenaltyPlay(self._rules, self.hands, self.first_leader, self._contract)
        self._catch_up(twin)
        return twin

    def _narrow(self) -> None:
        if self.turn != self.leader:
            if self._forced_king and self.playable & KING and not self.playable & self.led:
                self.playable = KING
        elif self._ends_without and not sum(self.hands) & self._ends_without:
            self.turn, self.playable = None, 0
        elif self._no_heart_lead:
            self.playable = self.playable & ~SUIT_MASK["H"] or self.playable

    def _apply_other(self, move: Move, seat: int) -> None:
        hand = self.hands[seat]
        if BIT.get(move, 0) & hand:
            if seat == self.leader:
                raise IllegalMove("heart_lead", seat)
            if not hand & self.led:
                raise IllegalMove("forced_king", seat)
        super()._apply_other(move, seat)
