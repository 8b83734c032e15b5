"""One deal of Planowanie (Oh Hell), for 2 to 7 players.

After the hands are dealt the next card, if there is one, is turned up and its suit is trump. From the
seat after the dealer, each seat bids the tricks it will take; under the hook the dealer may not make
the bids add up to the hand size. The seat after the dealer leads. Only an exact bid earns the bonus.

>>> from engine.cards import hand_of
>>> deal = PlanowanieDeal(PlanowanieRules(), [hand_of(["AS"]), hand_of(["2H"])], 1, "5D", dealer=0)
>>> for move in ["0", "0", "2H", "AS"]:
...     deal.apply(move)
>>> score(deal.rules, deal.tally(), seats=2, size=1)
(10, 0)
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from engine.cards import Card, Hand, card_name, cards_in, check_hands, hand_of
from engine.errors import BadDeal, BadTally, IllegalMove
from engine.moves import BIDS, Move, out_of_place
from engine.rules import PlanowanieRules
from engine.tallies import check_counts
from engine.tricks import TrickPlay
from engine.views import PlanowanieView

_BID_VALUE: Final = {move: bid for bid, move in enumerate(BIDS)}


class PlanowanieTally(NamedTuple):
    """The outcome of a Planowanie deal: each seat's bid and tricks taken."""

    bids: tuple[int, ...]
    tricks: tuple[int, ...]


class PlanowanieDeal(TrickPlay):
    __slots__ = ("_bids", "_dealt", "dealer", "rules", "size", "turned")

    def __init__(
        self, rules: PlanowanieRules, hands: Sequence[Hand], size: int, turned: Card | None, dealer: int
    ) -> None:
        dealt = check_hands(hands, size)
        if turned is None:
            if dealt.bit_count() < 52:
                raise BadDeal("turned_missing")
        elif hand_of((turned,)) & dealt:
            raise BadDeal("dealt_twice", card=card_name(turned))
        super().__init__(hands, (dealer + 1) % len(hands), turned[1] if turned else None)
        self.playable = 0
        self._dealt = tuple(hands)
        self.rules = rules
        self.size = size
        self.turned = turned
        self.dealer = dealer
        # In the order made.
        self._bids: tuple[int, ...] = ()

    def legal_moves(self) -> tuple[Move, ...]:
        if self.playable or self.turn is None:
            return cards_in(self.playable)
        bids, hooked = BIDS[: self.size + 1], self._hooked()
        return bids if hooked is None else bids[:hooked] + bids[hooked + 1 :]

    def _apply_other(self, move: Move, seat: int) -> None:
        if self.playable:
            return super()._apply_other(move, seat)
        bid = _BID_VALUE.get(move)
        if bid is None:
            raise out_of_place(move, "must_bid", seat)
        if bid > self.size:
            raise IllegalMove("bid_range", seat, size=self.size)
        if seat == self.dealer:
            if bid == self._hooked():
                raise IllegalMove("hook", seat, bid=bid, size=self.size)
            self.playable = self.hands[self.leader]
        self._bids += (bid,)
        self.turn = self._next[seat]

    def _hooked(self) -> int | None:
        if not self.rules.hook or len(self._bids) != len(self.hands) - 1:
            return None
        rest = self.size - sum(self._bids)
        return rest if rest >= 0 else None

    def view(self, seat: int | None) -> PlanowanieView:
        seats = len(self.hands)
        bids = {(self.first_leader + order) % seats: bid for order, bid in enumerate(self._bids)}
        return PlanowanieView(
            seat=seat,
            hand=() if seat is None else cards_in(self.hands[seat]),
            legal=self.legal_moves() if seat == self.turn else (),
            turn=self.turn,
            phase="over" if self.turn is None else "tricks" if self.playable else "bid",
            held=tuple(hand.bit_count() for hand in self.hands),
            taken=self.taken(),
            tricks=self.tricks(),
            trick=self.open_trick(),
            rules=self.rules,
            dealer=self.dealer,
            size=self.size,
            turned=self.turned,
            bids=tuple(map(bids.get, range(seats))),
            hooked=self._hooked(),
        )

    def tally(self) -> PlanowanieTally:
        seat_zero = -self.first_leader
        return PlanowanieTally(self._bids[seat_zero:] + self._bids[:seat_zero], self.taken())

    def copy(self) -> "PlanowanieDeal":
        twin = PlanowanieDeal(self.rules, self._dealt, self.size, self.turned, self.dealer)
        twin._bids = self._bids
        self._catch_up(twin)
        return twin


def points_for(rules: PlanowanieRules, bid: int, taken: int) -> int:
    """Return the points for one seat that made this bid and took this many tricks."""
    if bid == taken:
        return bid + rules.bonus
    if rules.miss == "minus_bid":
        return -bid
    if rules.miss == "minus_difference":
        return -abs(bid - taken)
    return taken if rules.miss == "tricks" else 0


def check_bids(rules: PlanowanieRules, bids: Sequence[int], seats: int, size: int) -> None:
    check_counts("bids", bids, seats)
    if max(bids) > size:
        raise BadTally("bid_range", bids.index(max(bids)), size=size)
    if rules.hook and sum(bids) == size:
        raise BadTally("tally_hook", size=size)


def score(rules: PlanowanieRules, tally: PlanowanieTally, seats: int, size: int) -> tuple[int, ...]:
    """Return a deal's points by seat. Raise BadTally if no deal of this size can produce the tally."""
    check_bids(rules, tally.bids, seats, size)
    check_counts("tricks", tally.tricks, seats, total=size)
    return tuple([points_for(rules, bid, taken) for bid, taken in zip(tally.bids, tally.tricks, strict=True)])
