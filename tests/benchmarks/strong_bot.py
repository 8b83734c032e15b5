"""The strong bot's points a deal, beside another bot's with the same seat and cards. 95% intervals."""

import time
from random import Random
from statistics import mean, stdev

import pyspiel

from engine.bots.quick import quick_move
from engine.bots.strong import EFFORT, strong_move
from engine.cards import DECK, hand_of
from engine.planowanie import PlanowanieDeal, score
from engine.rules import PlanowanieRules, TrixRules
from engine.trix import scoring
from engine.trix.contracts import TITLES
from engine.trix.deal import TrixDeal
from tests.benchmarks.engine_replay import action

RULES = PlanowanieRules(miss="minus_difference")
OH_HELL = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10, "off_bid_penalty": True})
MOVES = {action(move): move for move in (*DECK, *map(str, range(11)))}
# Of 2, 5 and 10, the exploration constant with which ISMCTS did best among its own kind.
UCT = 5.0
thinking = []


def think(view, rng, effort=EFFORT):
    start = time.process_time()
    move = strong_move(view, rng.getrandbits(32), effort)
    if len(view.legal) > 1:
        thinking.append(time.process_time() - start)
    return move


def pace():
    said = f"{mean(thinking) * 1e3:.0f} ms for a move with a choice, {max(thinking) * 1e3:.0f} at most"
    thinking.clear()
    return said


def among_ismcts(deck, dealer, strong, rng):
    deal = PlanowanieDeal(RULES, [hand_of(deck[seat:40:4]) for seat in range(4)], 10, deck[40], dealer)
    state, seed = OH_HELL.new_initial_state(), rng.getrandbits(30)
    peer = pyspiel.ISMCTSBot(
        seed, pyspiel.RandomRolloutEvaluator(1, seed), UCT, 1000, -1, pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    )
    for each in (10, dealer, *map(action, deck)):
        state.apply_action(each)
    while deal.turn is not None:
        move = think(deal.view(strong), rng) if deal.turn == strong else MOVES[peer.step(state)]
        deal.apply(move)
        state.apply_action_with_legality_check(action(move))
    points = score(RULES, deal.tally(), 4, 10)
    assert list(points) == state.returns(), "the two bots played for different points"
    return points


def among_quick(deck, contract, strong, rng):
    # The penalty contracts are won clearly even in a hurry.
    effort = EFFORT if contract == "trix" else EFFORT // 5
    deal = TrixDeal(TrixRules(), [hand_of(deck[seat::4]) for seat in range(4)], 0, (contract,))
    while deal.turn is not None:
        view = deal.view(deal.turn)
        deal.apply(think(view, rng, effort) if deal.turn == strong else quick_move(view))
    return scoring.score(deal.rules, deal.tally())


def compare(play, deals, rng):
    """Each deal is played by the peers alone, and then with the strong bot in each seat in turn."""
    ours, theirs = [], []
    for _ in range(deals):
        table = play(rng)
        theirs.append(table(None))
        ours.append([table(seat)[seat] for seat in range(4)])
    gains = [mean(own) - mean(peer) for own, peer in zip(ours, theirs, strict=True)]
    ours, theirs = ([points for deal in each for points in deal] for each in (ours, theirs))
    margin = 1.96 * stdev(gains) / len(gains) ** 0.5
    return ours, theirs, f"{mean(ours):.1f} against {mean(theirs):.1f}: {mean(gains):+.1f} ± {margin:.1f}"


def planowanie(deals, rng):
    def play(rng):
        deck, dealer = rng.sample(DECK, 41), rng.randrange(4)
        return lambda strong: among_ismcts(deck, dealer, strong, rng)

    ours, theirs, verdict = compare(play, deals, rng)
    made = " against ".join(f"{mean(points > 0 for points in each):.0%}" for each in (ours, theirs))
    print(f"  Planowanie, beside ISMCTS, {deals} deals: {verdict}; bids made {made}; {pace()}", flush=True)


def trix(deals, rng, contracts=TITLES):
    for contract in contracts:

        def play(rng, contract=contract):
            deck = rng.sample(DECK, 52)
            return lambda strong: among_quick(deck, contract, strong, rng)

        verdict = compare(play, deals, rng)[2]
        print(f"  {TITLES[contract]}, beside the quick bot, {deals} deals: {verdict}; {pace()}", flush=True)


def run(deals=20):
    """It takes about six seconds a deal in Planowanie, and twice as long for all the contracts of Trix."""
    planowanie(deals, Random())
    trix(deals, Random())
