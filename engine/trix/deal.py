"""A deal of Trix from start to end.

The Kingdom's owner chooses one of its remaining contracts. Where cards can be doubled, every seat then
answers once, in order from the owner. The owner plays first.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Final

from engine.cards import BIT, Card, Hand, all_of_rank, card_name, cards_in, check_hands, hand_of
from engine.errors import IllegalMove
from engine.moves import Move, doubled_in, doubling, kind_of, out_of_place
from engine.rules import TrixRules
from engine.trix.contracts import CARDS, check_choice, doublable, penalties_in, penalty_cards
from engine.trix.layout import Layout
from engine.trix.penalties import PenaltyPlay
from engine.trix.scoring import Double, TrixTally
from engine.views import Phase, Trick, TrixView

TWOS: Final = all_of_rank("2")


class TrixDeal:
    __slots__ = ("_answers", "_dealt", "contract", "contracts", "owner", "play", "rules", "turn")

    def __init__(self, rules: TrixRules, hands: Sequence[Hand], owner: int, contracts: tuple[str, ...]) -> None:
        check_hands(hands, 13)
        self.rules = rules
        self.owner = owner
        self.contracts = contracts
        self.contract = ""
        self.turn: int | None = owner
        self._dealt = tuple(hands)
        # The cards each seat doubled, in the order answered.
        self._answers: tuple[Hand, ...] = ()
        self.play: PenaltyPlay | Layout | None = None

    def legal_moves(self) -> tuple[Move, ...]:
        if self.play is not None:
            return cards_in(self.play.playable)
        if not self.contract:
            return self.contracts
        cards = cards_in(self._dealt[self._answering] & doublable(self.rules, self.contract))
        return tuple(doubling(shown) for count in range(len(cards) + 1) for shown in combinations(cards, count))

    def apply(self, move: Move) -> None:
        if self.play is not None:
            self.play.apply(move)
            self.turn = self.play.turn
            return
        if self.contract:
            self._answer(move)
        else:
            self._choose(move)
        if self.contract == "trix":
            self.play = Layout(self._dealt, self.owner)
        elif len(self._answers) == 4 or not doublable(self.rules, self.contract):
            self.play = PenaltyPlay(self.rules, self._dealt, self.owner, self.contract)
        self.turn = self._answering if self.play is None else self.play.turn

    @property
    def _answering(self) -> int:
        return (self.owner + len(self._answers)) % 4

    def _choose(self, move: Move) -> None:
        if kind_of(move) != "contract":
            raise out_of_place(move, "must_choose", self.owner)
        check_choice(self.rules, move, self.contracts)
        self.contract = move

    def _answer(self, move: Move) -> None:
        seat = self._answering
        if kind_of(move) != "double":
            raise out_of_place(move, "must_answer", seat)
        cards = doubled_in(move)
        for card in cards:
            if not BIT[card] & doublable(self.rules, self.contract):
                raise IllegalMove("cannot_double", seat, card=card_name(card))
            if not BIT[card] & self._dealt[seat]:
                raise IllegalMove("not_held", seat, card=card_name(card))
        self._answers += (hand_of(cards),)

    def view(self, seat: int | None) -> TrixView:
        hands = self._dealt if self.play is None else self.play.hands
        layout = self.play if isinstance(self.play, Layout) else None
        play = self.play if isinstance(self.play, PenaltyPlay) else None
        tricks = play.tricks() if play else ()
        doubled = {(self.owner + order) % 4: cards_in(shown) for order, shown in enumerate(self._answers)}
        face_up, costly = self._face_up(), penalty_cards(self.contract) if play else 0
        return TrixView(
            seat=seat,
            hand=() if seat is None else cards_in(hands[seat]),
            legal=self.legal_moves() if seat == self.turn else (),
            turn=self.turn,
            phase=self._phase(),
            held=tuple(hand.bit_count() for hand in hands),
            taken=play.taken() if play else (0, 0, 0, 0),
            tricks=tricks,
            trick=play.open_trick() if play else None,
            rules=self.rules,
            owner=self.owner,
            contracts=self.contracts,
            contract=self.contract or None,
            doubled=tuple(map(doubled.get, range(4))),
            shown=tuple(cards_in(hand & face_up) for hand in hands),
            penalties=tuple(cards_in(pile & costly) for pile in _piles(tricks)),
            laid=cards_in(layout.laid) if layout else (),
            turns=tuple(layout.turns) if layout else (),
            out=layout.out if layout else (),
        )

    def _phase(self) -> Phase:
        if self.play is None:
            return "double" if self.contract else "contract"
        if self.turn is None:
            return "over"
        return "layout" if self.contract == "trix" else "tricks"

    def _face_up(self) -> Hand:
        if not isinstance(self.play, Layout):
            return sum(self._answers)
        one_side_has_all = (self._dealt[0] | self._dealt[2]) & TWOS in (0, TWOS)
        hidden = len(self.play.turns) < 4 or (self.rules.partners and one_side_has_all)
        return TWOS if self.rules.open_twos and not hidden else 0

    def tally(self) -> TrixTally:
        if isinstance(self.play, Layout):
            return TrixTally(self.contract, out=self.play.out)
        assert self.play is not None, "the deal has not been played"
        tricks = self.play.tricks()
        piles = _piles(tricks)
        taken = tuple(
            self.play.taken() if penalty == "tricks" else tuple((pile & CARDS[penalty]).bit_count() for pile in piles)
            for penalty in penalties_in(self.contract)
        )
        doubled = tuple(
            _capture(card, (self.owner + order) % 4, tricks)
            for order, shown in enumerate(self._answers)
            for card in cards_in(shown)
        )
        return TrixTally(self.contract, taken, doubled)

    def copy(self) -> "TrixDeal":
        twin = TrixDeal(self.rules, self._dealt, self.owner, self.contracts)
        twin.contract, twin.turn, twin._answers = self.contract, self.turn, self._answers
        twin.play = None if self.play is None else self.play.copy()
        return twin


def _piles(tricks: Sequence[Trick]) -> list[Hand]:
    """Return the cards that each seat has taken in these tricks."""
    piles = [0, 0, 0, 0]
    for _, (first, second, third, last), winner in tricks:
        piles[winner] += BIT[first] + BIT[second] + BIT[third] + BIT[last]
    return piles


def _capture(card: Card, doubler: int, tricks: Sequence[Trick]) -> Double:
    trick = next(trick for trick in tricks if card in trick.cards)
    return Double(card, doubler, trick.winner, trick.leader)
