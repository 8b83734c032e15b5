"""The bot's lead over the first release's strong bot, at the same table, in points a seat and deal. 95% intervals.

The two take alternate seats, and play each deal again with the seats swapped.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from random import Random

from engine import planowanie
from engine.bots.strong import EFFORT
from engine.cards import DECK, hand_of
from engine.rules import PlanowanieRules, TrixRules
from engine.trix import scoring
from engine.trix.contracts import TITLES
from engine.trix.deal import TrixDeal
from tests.benchmarks.strong_bot import Thinker, interval
from tests.processes import ROOT

RELEASE = "c309024"
ANSWERING = """
import json, sys
from engine.bots.strong import strong_move
from engine.planowanie import PlanowanieDeal
from engine.rules import PlanowanieRules, TrixRules
from engine.trix.deal import TrixDeal
for seed, line in enumerate(sys.stdin):
    options, hands, start, moves = json.loads(line)
    if len(start) == 3:
        deal = PlanowanieDeal(PlanowanieRules(**options), hands, *start)
    else:
        deal = TrixDeal(TrixRules(**options), hands, 0, tuple(start))
    for move in moves:
        deal.apply(move)
    print(strong_move(deal.view(deal.turn), seed), flush=True)
"""
# Each is a number of players for Planowanie, or the contracts and options of Trix.
TABLES = {
    **{title: ([contract], {}) for contract, title in TITLES.items()},
    "Trix, with partners": (list(TITLES), {"partners": True}),
    "Trix, with doubling": (["king", "queens", "complex"], {"doubling": True}),
    **{f"Planowanie for {seats}": seats for seats in (2, 3, 5, 7)},
}


@contextmanager
def released():
    """Yields a function that asks the release for a move. Its engine is compiled, which changes no answer."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run(
            [sys.executable, "setup.py", "build_ext", "--inplace"], cwd=folder, check=True, capture_output=True
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", ANSWERING], cwd=folder, **pipes) as process:

            def ask(*position):
                print(json.dumps(position), file=process.stdin, flush=True)
                return process.stdout.readline().strip()

            yield ask


def lead(table, think, ask, rng):
    deck, seats = rng.sample(DECK, 52), table if isinstance(table, int) else 4
    size = min(10, 51 // seats) if isinstance(table, int) else 13
    hands, total = [hand_of(deck[seat * size :][:size]) for seat in range(seats)], 0
    if isinstance(table, int):
        options, start = {}, [size, deck[-1], 0]
        dealt = planowanie.PlanowanieDeal(PlanowanieRules(), hands, *start)
    else:
        options, start = {**table[1], "early_finish": True}, [rng.choice(table[0])]
        dealt = TrixDeal(TrixRules(**options), hands, 0, tuple(start))
    for ours in (0, 1):
        deal, moves = dealt.copy(), []
        while deal.turn is not None:
            moves.append(think(deal.view(deal.turn)) if deal.turn % 2 == ours else ask(options, hands, start, moves))
            deal.apply(moves[-1])
        if isinstance(table, int):
            points = planowanie.score(deal.rules, deal.tally(), seats, size)
        else:
            points = scoring.score(deal.rules, deal.tally())
        total += sum(points[ours::2]) - sum(points[1 - ours :: 2])
    return total / seats


def run(deals=3, effort=EFFORT, tables=TABLES):
    rng = Random()
    with released() as ask:
        for name in tables:
            think = Thinker(effort, rng)
            leads = [lead(TABLES[name], think, ask, rng) for _ in range(deals)]
            print(f"  {name}, {deals} deals: {think} {interval(leads, '+')}", flush=True)
