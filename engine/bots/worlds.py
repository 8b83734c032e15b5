"""Deals that a seat cannot tell from the real one, sampled from its view alone."""

from collections.abc import Iterator, Sequence
from math import exp
from random import Random
from typing import Final

from engine.bots.counting import moves_made, ruled_out, unseen
from engine.bots.worth import card_worths
from engine.cards import BIT, Hand, cards_in, hand_of
from engine.deal import Deal
from engine.planowanie import PlanowanieDeal
from engine.trix.deal import TrixDeal
from engine.views import PlanowanieView, View

# Swaps alone may never lead from one possible deal to another, so the walk is restarted now and then.
_RUN: Final = 25


def worlds(view: View, rng: Random) -> Iterator[Deal]:
    """Without end. Each is played up to the present, and is as likely as the bids make it."""
    history, seats = moves_made(view), len(view.held)
    moves = [move for _, move in history]
    known = [sum(BIT.get(move, 0) for mover, move in history if mover == seat) for seat in range(seats)]
    shown = [0] * seats if isinstance(view, PlanowanieView) else [*map(hand_of, view.shown)]
    assert view.seat is not None
    shown[view.seat] = hand_of(view.hand)
    walk = _Walk(view, [each | more for each, more in zip(known, shown, strict=True)], shown, rng)
    while True:
        walk.restart()
        for _ in range(_RUN):
            deal = _dealt(view, walk.step())
            for move in moves:
                deal.apply(move)
            # Whether partners' twos were shown is the one thing that `ruled_out` cannot say.
            if isinstance(view, PlanowanieView) or not view.rules.open_twos or deal.view(None).shown == view.shown:  # type: ignore[union-attr]
                yield deal


def _dealt(view: View, hands: Sequence[Hand]) -> Deal:
    if isinstance(view, PlanowanieView):
        return PlanowanieDeal(view.rules, hands, view.size, view.turned, view.dealer)
    return TrixDeal(view.rules, hands, view.owner, view.contracts)


class _Walk:
    """A Metropolis walk that swaps hidden cards between hands. The undealt cards are one more hand."""

    def __init__(self, view: View, known: Sequence[Hand], shown: Sequence[Hand], rng: Random) -> None:
        self._rng, self._known = rng, [*known, 0]
        hidden = cards_in(unseen(view) & ~sum(shown))
        room = [held - each.bit_count() for held, each in zip(view.held, shown, strict=True)]
        room.append(len(hidden) - sum(room))
        self._cards = [BIT[card] for card in hidden]
        self._holders = [seat for seat, count in enumerate(room) for _ in range(count)]
        self._barred = [*ruled_out(view), 0]
        self._worth = dict.fromkeys(BIT.values(), 0.0)
        # How much each bid tells: nothing if none was made, and less from a dealer who was hooked.
        self._bids, self._trust = [0] * len(room), [0.0] * len(room)
        if isinstance(view, PlanowanieView):
            self._worth = card_worths(len(view.held), view.size, view.turned)
            for seat, bid in enumerate(view.bids):
                if bid is not None:
                    hooked = view.rules.hook and seat == view.dealer
                    self._bids[seat], self._trust[seat] = bid, (0.6 if hooked else 1) / (0.5 + 0.12 * view.size)

    def restart(self) -> None:
        """Any deal that fits, by bipartite matching of cards to places in hands."""
        self._rng.shuffle(self._cards)
        placed = [0] * len(self._cards)
        places = self._rng.sample(range(len(placed)), len(placed))

        def place(card: int, tried: set[int]) -> bool:
            fitting = [each for each in places if not card & self._barred[self._holders[each]]]
            for each in sorted(fitting, key=lambda each: placed[each] > 0):
                if each not in tried:
                    tried.add(each)
                    if not placed[each] or place(placed[each], tried):
                        placed[each] = card
                        return True
            return False

        for card in self._cards:
            fits = place(card, set())
            assert fits, "the real deal fits"
        self._cards, self._hands = placed, self._known[:]
        for card, holder in zip(placed, self._holders, strict=True):
            self._hands[holder] += card
        self._surplus = [
            sum(self._worth[BIT[card]] for card in cards_in(hand)) - bid
            for hand, bid in zip(self._hands, self._bids, strict=True)
        ]
        for _ in range(4):
            self.step()

    def step(self) -> list[Hand]:
        cards, holders, barred, hands = self._cards, self._holders, self._barred, self._hands
        worth, surplus, trust, random, count = self._worth, self._surplus, self._trust, self._rng.random, len(cards)
        for here, one in enumerate(holders):
            there = int(random() * count)
            other, given, taken = holders[there], cards[here], cards[there]
            if one == other or given & barred[other] or taken & barred[one]:
                continue
            if gain := worth[taken] - worth[given]:
                worse = gain * (trust[one] * (2 * surplus[one] + gain) - trust[other] * (2 * surplus[other] - gain))
                if worse > 0 and random() > exp(-worse):
                    continue
                surplus[one] += gain
                surplus[other] -= gain
            cards[here], cards[there] = taken, given
            hands[one] += taken - given
            hands[other] += given - taken
        return hands[:-1]
