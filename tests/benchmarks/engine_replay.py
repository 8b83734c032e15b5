"""Replay of a 44-move Planowanie deal, dealing included and every move checked."""

import time
from random import Random
from statistics import median

import pyspiel

from engine.cards import DECK, RANK, hand_of
from engine.deal import apply_all
from engine.planowanie import PlanowanieDeal
from engine.rules import PlanowanieRules

DEALS, REPEATS = 2000, 15
RULES = PlanowanieRules()
OH_HELL = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})


def action(move):
    return 52 + int(move) if move.isdigit() else 4 * RANK[move] + "CDSH".index(move[1])


def random_deal(rng):
    """One deal, in each engine's own notation."""
    deck, dealer, moves = rng.sample(DECK, 41), rng.randrange(4), []
    hands = [deck[seat:40:4] for seat in range(4)]
    deal = PlanowanieDeal(RULES, list(map(hand_of, hands)), 10, deck[40], dealer)
    while deal.turn is not None:
        moves.append(rng.choice(deal.legal_moves()))
        deal.apply(moves[-1])
    return (hands, deck[40], dealer, moves), [10, dealer, *map(action, deck + moves)]


def ours(deals):
    for hands, turned, dealer, moves in deals:
        deal = PlanowanieDeal(RULES, list(map(hand_of, hands)), 10, turned, dealer)
        apply_all(deal, moves)
    return deal


def theirs(deals):
    for actions in deals:
        state = OH_HELL.new_initial_state()
        apply = state.apply_action_with_legality_check
        for each in actions:
            apply(each)
    return state


def microseconds(replay, deals):
    start = time.process_time()
    replay(deals)
    return (time.process_time() - start) / len(deals) * 1e6


def run():
    rng = Random()
    our_deals, their_deals = zip(*(random_deal(rng) for _ in range(DEALS)), strict=True)
    for our_deal, their_deal in zip(our_deals, their_deals, strict=True):
        tally = ours([our_deal]).tally()
        returns = [taken + 10 * (bid == taken) for bid, taken in zip(tally.bids, tally.tricks, strict=True)]
        assert returns == theirs([their_deal]).returns(), "the two engines played different deals"
    times = [(microseconds(ours, our_deals), microseconds(theirs, their_deals)) for _ in range(REPEATS)]
    trickbook, open_spiel = map(median, zip(*times, strict=True))
    print(f"  Trickbook {trickbook:.1f} µs, OpenSpiel {open_spiel:.1f} µs: {open_spiel / trickbook:.2f}x its speed")
