"""Samples deals that a seat cannot tell from the real one, using only that seat's view."""

from collections.abc import Iterator, Sequence
from math import comb, exp, prod
from operator import or_
from random import Random
from typing import Final

from engine.bots.counting import moves_made, ruled_out, unseen
from engine.bots.laying import Choices, choices_made, likelihood
from engine.bots.worth import card_worths
from engine.cards import BIT, Card, Hand, cards_in, hand_of
from engine.deal import Deal, apply_all
from engine.planowanie import PlanowanieDeal
from engine.trix.deal import TWOS, TrixDeal
from engine.views import PlanowanieView, TrixView, View

# Swaps alone may never lead from one possible deal to another, so the walk is restarted now and then.
_RUN: Final = 25
# In the trix contract each deal is drawn from this many, by how well they explain the cards laid.
_CANDIDATES: Final = 6


def worlds(view: View, rng: Random) -> Iterator[Deal]:
    """Yield an endless series of random deals that fit the view.

    Each is played up to the present, and is as likely as the bids or the cards laid make it.
    """
    history, seats = moves_made(view), len(view.held)
    moves = [move for _, move in history]
    known = [sum(BIT.get(move, 0) for mover, move in history if mover == seat) for seat in range(seats)]
    shown = [0] * seats if isinstance(view, PlanowanieView) else [*map(hand_of, view.shown)]
    assert view.seat is not None
    shown[view.seat] = hand_of(view.hand)
    walk = _Walk(view, [each | more for each, more in zip(known, shown, strict=True)], shown, rng)
    guesses, weights = zip(
        *_about_the_twos(view, sum(known[view.seat % 2 :: 2]) | shown[view.seat], sum(known)), strict=True
    )
    laid = choices_made(view) if isinstance(view, TrixView) else []
    while True:
        if walk.restart(rng.choices(guesses, weights)[0]):
            for _ in range(_RUN):
                deal = _dealt(view, _likely(walk, laid, rng) if any(laid) else walk.step())
                apply_all(deal, moves)
                yield deal


def _likely(walk: "_Walk", laid: Sequence[Choices], rng: Random) -> list[Hand]:
    candidates = [walk.step() for _ in range(_CANDIDATES)]
    return rng.choices(candidates, [prod(map(likelihood, hands, laid)) for hands in candidates])[0]


def _about_the_twos(view: View, ours: Hand, played: Hand) -> list[tuple[Sequence[Hand], int]]:
    """List the guesses at which side holds the twos, each as the cards barred from each seat and a weight.

    Open twos stay hidden if one side was dealt them all. Where that does not apply, the only guess bars nothing.
    """
    hidden = isinstance(view, TrixView) and view.rules.open_twos and len(view.turns) >= 4 and not any(view.shown)
    if not hidden or played & TWOS == TWOS or view.seat is None:
        return [([0] * len(view.held), 1)]
    us, them = ([TWOS * ((seat + view.seat) % 2 != side) for seat in range(4)] for side in (0, 1))
    if (ours | played) & TWOS:
        return [(us if ours & TWOS else them, 1)]
    return [
        (us, comb(view.held[view.seat - 2], 4)),
        (them, comb(view.held[view.seat - 1] + view.held[view.seat - 3], 4)),
    ]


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
        self._cards = list(hidden)
        self._holders = [seat for seat, count in enumerate(room) for _ in range(count)]
        self._ruled_out = ruled_out(view)
        self._worth = dict.fromkeys(BIT, 0.0)
        # How much each bid tells: nothing if none was made, and less from a dealer who was hooked.
        self._bids, self._trust = [0] * len(room), [0.0] * len(room)
        if isinstance(view, PlanowanieView):
            self._worth = card_worths(len(view.held), view.size, view.turned and view.turned[1])
            for seat, bid in enumerate(view.bids):
                if bid is not None:
                    hooked = view.rules.hook and seat == view.dealer
                    self._bids[seat], self._trust[seat] = bid, (0.6 if hooked else 1) / (0.5 + 0.12 * view.size)

    def restart(self, also_barred: Sequence[Hand]) -> bool:
        """Restart the walk from a random deal that fits. Return False if there is none.

        The deal is found by matching cards to places in hands.
        """
        self._barred = [*map(or_, self._ruled_out, also_barred), 0]
        self._rng.shuffle(self._cards)
        placed = [""] * len(self._cards)
        places = self._rng.sample(range(len(placed)), len(placed))

        def place(card: Card, tried: set[int]) -> bool:
            fitting = [each for each in places if not BIT[card] & self._barred[self._holders[each]]]
            for each in sorted(fitting, key=lambda each: placed[each] != ""):
                if each not in tried:
                    tried.add(each)
                    if not placed[each] or place(placed[each], tried):
                        placed[each] = card
                        return True
            return False

        if not all(place(card, set()) for card in self._cards):
            return False
        self._cards, self._hands = placed, self._known[:]
        for card, holder in zip(placed, self._holders, strict=True):
            self._hands[holder] += BIT[card]
        self._surplus = [
            sum(self._worth[card] for card in cards_in(hand)) - bid
            for hand, bid in zip(self._hands, self._bids, strict=True)
        ]
        for _ in range(4):
            self.step()
        return True

    def step(self) -> list[Hand]:
        """Try one random swap for each hidden card, and return the seats' hands."""
        cards, holders, barred, hands = self._cards, self._holders, self._barred, self._hands
        worth, surplus, trust, random, count = self._worth, self._surplus, self._trust, self._rng.random, len(cards)
        for here, one in enumerate(holders):
            there = int(random() * count)
            other, given, taken = holders[there], cards[here], cards[there]
            if one == other or BIT[given] & barred[other] or BIT[taken] & barred[one]:
                continue
            if gain := worth[taken] - worth[given]:
                worse = gain * (trust[one] * (2 * surplus[one] + gain) - trust[other] * (2 * surplus[other] - gain))
                if worse > 0 and random() > exp(-worse):
                    continue
                surplus[one] += gain
                surplus[other] -= gain
            cards[here], cards[there] = taken, given
            swapped = BIT[given] | BIT[taken]
            hands[one] ^= swapped
            hands[other] ^= swapped
        return hands[:-1]
