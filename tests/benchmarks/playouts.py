"""A random playout of a 44-move Planowanie deal, from a copy of the dealt position."""

from random import Random
from statistics import median

import pyspiel

from engine.cards import hand_of
from engine.planowanie import PlanowanieDeal, score
from tests.benchmarks.engine_replay import OH_HELL, RULES, microseconds, random_deal

DEALS, REPEATS = 1000, 11
random = Random().random


def ours(positions):
    for position in positions:
        deal = position.copy()
        legal, apply = deal.legal_moves, deal.apply
        while moves := legal():
            apply(moves[int(random() * len(moves))])
        score(RULES, deal.tally(), 4, 10)


def theirs(positions):
    for position in positions:
        state = position.clone()
        legal, apply = state.legal_actions, state.apply_action
        while moves := legal():
            apply(moves[int(random() * len(moves))])
        state.returns()


def theirs_in_cpp(positions):
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    for position in positions:
        pyspiel.evaluate_bots(position.clone(), bots, 0)


def run():
    rng, deals, states = Random(), [], []
    for _ in range(DEALS):
        (hands, turned, dealer, _), actions = random_deal(rng)
        deals.append(PlanowanieDeal(RULES, list(map(hand_of, hands)), 10, turned, dealer))
        states.append(OH_HELL.new_initial_state())
        for action in actions[:43]:
            states[-1].apply_action(action)
    rounds = [(ours, deals), (theirs, states), (theirs_in_cpp, states)]
    own, *peers = map(median, zip(*([microseconds(*each) for each in rounds] for _ in range(REPEATS)), strict=True))
    for name, peer in zip(("from Python", "wholly in C++"), peers, strict=True):
        print(f"  Trickbook {own:.1f} µs, OpenSpiel {name} {peer:.1f} µs: {peer / own:.2f}x its speed")
