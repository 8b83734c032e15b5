"""Fresh deals for self-play, under every table size, hand size and option."""

from random import Random

import numpy as np

from engine.bots.batches.base import CARD_OF
from engine.bots.batches.layout import LayoutBatch
from engine.bots.batches.penalties import PenaltyBatch
from engine.bots.batches.planowanie import PlanowanieBatch
from engine.bots.values import line_of
from engine.cards import DECK, hand_of
from engine.planowanie import PlanowanieDeal
from engine.rules import PlanowanieRules, TrixRules
from engine.trix.deal import TrixDeal

KINDS = {kind.name: kind for kind in (PlanowanieBatch, PenaltyBatch, LayoutBatch)}


def planowanie_deal(rng):
    """Four players and the usual hands come most often, as they do in clubs."""
    seats = rng.choices(range(2, 8), [2, 3, 10, 3, 1, 1.5])[0]
    usual = min(10, 51 // seats)
    size = rng.choices([rng.randint(1, usual), usual, rng.randint(usual, 52 // seats)], [13, 4, 3])[0]
    rules = PlanowanieRules(
        max_hand=size,
        hook=rng.random() < 0.8,
        bonus=rng.choices([10, rng.randint(0, 10), rng.randint(0, 100)], [16, 3, 1])[0],
        miss=rng.choices(["minus_bid", "zero", "tricks", "minus_difference"], [3, 1, 1, 2])[0],
    )
    deck = rng.sample(DECK, 52)
    hands = [hand_of(deck[seat * size : (seat + 1) * size]) for seat in range(seats)]
    return PlanowanieDeal(rules, hands, size, deck[-1] if seats * size < 52 else None, rng.randrange(seats))


def trix_deal(rng, contract):
    diamond, trick = rng.choices([(10, 15), (15, 10), (rng.randint(1, 100), rng.randint(1, 100))], [7, 2, 1])[0]
    rules = TrixRules(
        partners=rng.random() < 0.4,
        open_twos=rng.random() < 0.4,
        complex=contract == "complex",
        doubling=rng.random() < 0.5,
        self_capture=rng.choices(["leader_gains", "single"], [3, 1])[0],
        early_finish=rng.random() < 0.5,
        no_heart_lead=rng.random() < 0.25,
        forced_king=rng.random() < 0.25,
        diamond_penalty=diamond,
        trick_penalty=trick,
    )
    deck = rng.sample(DECK, 52)
    return TrixDeal(rules, [hand_of(deck[seat::4]) for seat in range(4)], rng.randrange(4), (contract,))


def random_deal(name, rng):
    """In Trix, the deal has one contract left to choose."""
    if name == "planowanie":
        return planowanie_deal(rng)
    contract = "trix" if name == "layout" else rng.choice(["king", "queens", "diamonds", "tricks", "complex"])
    return trix_deal(rng, contract)


def first_view(name, rng):
    deal = random_deal(name, rng)
    view = deal.view(deal.turn)
    return line_of(view, view.legal[0]).view


class Dealer:
    """Draws tables from a stock of rules and seatings, and deals each one new cards."""

    def __init__(self, name, seed, stock=20_000):
        rng = Random(seed)
        self.stock = KINDS[name].of([first_view(name, rng) for _ in range(stock)])
        self.rng = np.random.default_rng(seed)

    def deal(self, count):
        batch = self.stock[self.rng.integers(len(self.stock), size=count)]
        batch.hands[:] = 0
        left_out = CARD_OF[:52] & batch.unseen()[:, None] == 0
        deck = CARD_OF[(self.rng.random((count, 52)) + left_out).argsort(1)]
        dealt = np.pad(deck.cumsum(1), ((0, 0), (1, 0)))
        batch.hands = np.diff(np.take_along_axis(dealt, batch.held.cumsum(1), 1), prepend=0)
        return batch
