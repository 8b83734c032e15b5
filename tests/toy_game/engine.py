"""One deal of High Card. Everyone gets one card and plays it, with no trumps. The trick is worth a point."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from engine.cards import cards_in, check_hands
from engine.options import Option, option
from engine.tricks import TrickPlay
from engine.views import _View


@dataclass(frozen=True)
class HighCardRules:
    game: ClassVar[str] = "highcard"
    title: ClassVar[str] = "High Card"
    seats: ClassVar[range] = range(3, 6)
    partners: ClassVar[bool] = False

    target: int = option(3, Option("Points to win", "scoring", "The first to {value} points wins.", bounds=(1, 9)))


class HighCardTally(NamedTuple):
    won: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class HighCardView(_View):
    rules: HighCardRules


class HighCardDeal:
    def __init__(self, rules, hands, dealer):
        check_hands(hands, 1)
        self.rules, self.hands, self.dealer = rules, hands, dealer
        self.play = TrickPlay(hands, (dealer + 1) % len(hands), None)

    @property
    def turn(self):
        return self.play.turn

    def legal_moves(self):
        return cards_in(self.play.playable)

    def apply(self, move):
        self.play.apply(move)

    def view(self, seat):
        play = self.play
        return HighCardView(
            seat=seat,
            hand=() if seat is None else cards_in(play.hands[seat]),
            legal=self.legal_moves() if seat == self.turn else (),
            turn=self.turn,
            phase="over" if self.turn is None else "tricks",
            held=tuple(hand.bit_count() for hand in play.hands),
            taken=play.taken(),
            tricks=play.tricks(),
            trick=play.open_trick(),
            rules=self.rules,
        )

    def tally(self):
        return HighCardTally(self.play.taken())

    def copy(self):
        twin = HighCardDeal(self.rules, self.hands, self.dealer)
        for card in self.play.played:
            twin.apply(card)
        return twin
