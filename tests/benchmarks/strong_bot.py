"""The bot's points a deal among OpenSpiel's ISMCTS, and among quick bots, on duplicated deals. 95% intervals."""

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


class Thinker:
    """The bot at one effort, with a record of how long it takes."""

    def __init__(self, effort, rng):
        self.effort, self.rng, self.times = effort, rng, []

    def __call__(self, view):
        start = time.process_time()
        move = strong_move(view, self.rng.getrandbits(32), self.effort)
        if len(view.legal) > 1:
            self.times.append(time.process_time() - start)
        return move

    def __str__(self):
        # The first move loads the weights.
        times = sorted(self.times[1:])
        pace = f"{mean(times) * 1e3:.1f} ms a move, 99% within {times[len(times) * 99 // 100] * 1e3:.1f}"
        return f"{'search' if self.effort else 'network'} ({pace})"


def interval(figures, sign=""):
    return f"{mean(figures):{sign}.2f} ± {1.96 * stdev(figures) / len(figures) ** 0.5:.2f}"


def among_ismcts(deck, seat, think, rng):
    deal = PlanowanieDeal(RULES, [hand_of(deck[each:40:4]) for each in range(4)], 10, deck[40], 3)
    state, seed = OH_HELL.new_initial_state(), rng.getrandbits(30)
    peer = pyspiel.ISMCTSBot(
        seed, pyspiel.RandomRolloutEvaluator(1, seed), UCT, 1000, -1, pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    )
    for each in (10, 3, *map(action, deck[:41])):
        state.apply_action(each)
    while deal.turn is not None:
        legal = deal.legal_moves()
        move = think(deal.view(seat)) if deal.turn == seat else MOVES[peer.step(state)] if legal[1:] else legal[0]
        deal.apply(move)
        state.apply_action_with_legality_check(action(move))
    points = score(RULES, deal.tally(), 4, 10)
    assert list(points) == state.returns(), "the two bots played for different points"
    return points


def planowanie(deals, effort):
    """Each deal is played by the peers alone, and then with the bot in each seat in turn."""
    rng, ours, theirs = Random(), [], []
    think = Thinker(effort, rng)
    for _ in range(deals):
        deck = rng.sample(DECK, 52)
        theirs.append(mean(among_ismcts(deck, None, think, rng)))
        ours.append(mean(among_ismcts(deck, seat, think, rng)[seat] for seat in range(4)))
    print(f"  Planowanie, {deals} deals: {think} {interval(ours)}, ISMCTS {interval(theirs)}", flush=True)


def among_quick(deck, contract, seat, think):
    deal = TrixDeal(TrixRules(early_finish=True), [hand_of(deck[each::4]) for each in range(4)], 0, (contract,))
    while deal.turn is not None:
        deal.apply((think if deal.turn == seat else quick_move)(deal.view(deal.turn)))
    points = scoring.score(deal.rules, deal.tally())
    return points[seat] - mean(points)


def trix(deals, effort):
    """Quick bots alone average the same in every deal, so the bot's gain is its lead over the table's mean."""
    for contract, title in TITLES.items():
        rng = Random()
        think, decks = Thinker(effort, rng), [rng.sample(DECK, 52) for _ in range(deals)]
        gains = [mean(among_quick(deck, contract, seat, think) for seat in range(4)) for deck in decks]
        print(f"  {title}, {deals} deals: {think} {interval(gains, '+')} over the quick bot", flush=True)


def run(deals=10):
    for effort in (0, EFFORT):
        planowanie(deals, effort)
    trix(20 * deals, 0)
