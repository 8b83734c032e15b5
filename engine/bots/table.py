"""A Planowanie deal, with what everyone at its table can remember of it."""

from copy import copy
from typing import Self

from engine.bots.counting import moves_made, ruled_out, unseen
from engine.bots.worth import card_worths
from engine.cards import BIT, SUIT_MASK, hand_of
from engine.deal import Deal
from engine.moves import Move
from engine.planowanie import PlanowanieDeal
from engine.views import PlanowanieView


class TableMemory:
    """A Planowanie deal, with running counts of its bids, its played cards and the suits that seats lack."""

    def __init__(self, deal: Deal, view: PlanowanieView) -> None:
        """Work out the counts from `view`, which may be any seat's view of `deal`."""
        assert isinstance(deal, PlanowanieDeal)
        self.deal = deal
        trump = view.turned and view.turned[1]
        self.trumps = SUIT_MASK[trump] if trump else 0
        self.worth = card_worths(len(view.held), view.size, trump)
        # Not yet played or turned up.
        self.live = unseen(view) | hand_of(view.hand)
        # By seat: the suits that it has run out of.
        self.lacking = ruled_out(view)
        # By seat that has bid: the bid, the tricks still needed, and the bid less the worth of the cards played.
        self.bids = {seat: bid for seat, bid in enumerate(view.bids) if bid is not None}
        self.needs = {seat: bid - view.taken[seat] for seat, bid in self.bids.items()}
        self.unspent: dict[int, float] = dict(self.bids)
        for seat, move in moves_made(view):
            self.unspent[seat] -= self.worth.get(move, 0)

    def copy(self) -> Self:
        twin = copy(self)
        twin.deal, twin.lacking = self.deal.copy(), self.lacking[:]
        twin.bids, twin.needs, twin.unspent = self.bids.copy(), self.needs.copy(), self.unspent.copy()
        return twin

    def apply(self, move: Move) -> None:
        deal, seat, tricks = self.deal, self.seat, len(self.deal.winners)
        deal.apply(move)
        if seat not in self.bids:
            self.bids[seat] = self.needs[seat] = self.unspent[seat] = int(move)
            return
        self.live -= BIT[move]
        self.unspent[seat] -= self.worth[move]
        if not BIT[move] & deal.led:
            self.lacking[seat] |= deal.led
        if len(deal.winners) > tricks:
            self.needs[deal.leader] -= 1

    @property
    def seat(self) -> int:
        """The seat on turn."""
        assert self.deal.turn is not None
        return self.deal.turn

    def aim(self, seat: int) -> int:
        """Return the number of further tricks that would bring a seat nearest to its bid."""
        return max(0, min(self.needs[seat], self.deal.hands[seat].bit_count()))

    def clamp_cuts(self, seat: int) -> int:
        """Return a seat's total of tricks if it takes those that it aims at: its bid, while that can be made."""
        return self.bids[seat] - self.needs[seat] + self.aim(seat)
