"""Fits the strong bot's Planowanie network: `python -m tests.benchmarks.fit_weights DEALS [FILE]`.

First a stand-in for OpenSpiel's ISMCTS learns what each move comes to if everyone then plays at random. Like that bot,
it knows which cards were dealt. Then the network learns by temporal differences, playing one seat at tables of
every size: against the stand-in in three deals of five, and against itself or the quick bot in the others."""

import sys
from base64 import encodebytes
from itertools import chain, islice
from pathlib import Path
from random import Random

import numpy as np

from engine.bots.judgement import stakes
from engine.bots.network import MARGINS, SHAPES
from engine.bots.quick import quick_move
from engine.bots.signs import signs_by_move
from engine.bots.table import TableMemory
from engine.cards import DECK, cards_in, hand_of
from engine.planowanie import PlanowanieDeal
from engine.rules import PlanowanieRules

RULES = PlanowanieRules(miss="minus_difference")
AT_ONCE, BATCH, RATE, DECAY = 256, 2048, 0.0015, 0.005
# How much of a later surprise is passed back to the move before.
TRACE = 0.5
# In points: the noise with which the stand-in best predicts ISMCTS, and the learner's own in a bid and in a card.
PEER_DOUBT, BID_DOUBT, CARD_DOUBT = 0.42, 0.8, 0.25
rng, noise = Random(0), np.random.default_rng(0)


class Network:
    """`engine.bots.network` in floating point, with Adam's updates."""

    def __init__(self):
        spreads = zip(SHAPES, (0.05, 0.15, 0.1), strict=True)
        self.layers = [noise.normal(0, spread, shape).astype("f") for shape, spread in spreads]
        self.moments = [np.zeros((2, *shape), "f") for shape in SHAPES]

    def forward(self, signs):
        """Each layer's inputs, and the chances of `MARGINS`."""
        shown = np.zeros((len(signs), SHAPES[0][0]), "f")
        rows = np.repeat(np.arange(len(signs)), [*map(len, signs)])
        np.add.at(shown, (rows, np.fromiter(chain.from_iterable(signs), int)), np.float32(1))
        inputs = [shown]
        for layer in self.layers[:-1]:
            inputs.append(np.pad(np.maximum(inputs[-1] @ layer, 0), ((0, 0), (0, 1)), constant_values=1))
        logits = inputs[-1] @ self.layers[-1]
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return inputs, odds / odds.sum(1, keepdims=True)

    def learn(self, signs, targets, rate):
        inputs, chances = self.forward(signs)
        error = chances - np.array(targets, "f")
        for layer, (mean, square), given in reversed([*zip(self.layers, self.moments, inputs, strict=True)]):
            slope = given.T @ error
            error = (error @ layer.T * (given > 0))[:, :-1]
            mean += 0.1 * (slope - mean)
            square += 0.002 * (slope**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 0.01) + DECAY * layer)


def fresh_table():
    """Nearly half are the benchmark's."""
    seats, size = 4, 10
    if rng.random() > 0.45:
        seats = 4 if rng.random() < 0.25 else rng.randint(2, 7)
        most = 52 // seats
        size = rng.randint(1, min(most, 10)) if rng.random() < 0.6 else most - rng.randint(0, most // 2)
    deck = rng.sample(DECK, 52)
    hands = [hand_of(deck[seat * size :][:size]) for seat in range(seats)]
    deal = PlanowanieDeal(RULES, hands, size, next(iter(deck[seats * size :]), None), 0)
    return TableMemory(deal, deal.view(None))


def fair_signs(table):
    return [*signs_by_move(table, table.live - table.deal.hands[table.seat])]


def peer_signs(table):
    """ISMCTS knows which cards were dealt, and forgets who has run out of a suit."""
    forgetful, hands = table.copy(), table.deal.hands
    forgetful.lacking = [0] * len(hands)
    return [*signs_by_move(forgetful, sum(hands) - hands[table.seat])]


def make(table, move):
    """Gives the tricks in all that a margin of 0 stands for."""
    total = table.clamp_cuts(table.seat) if table.deal.playable else int(move)
    table.apply(move)
    return total


def lessons(steps, tricks):
    """A seat's moves, each with the chances that it should have been given, from the last move back."""
    exact = np.eye(len(MARGINS))
    target, centre = exact[MARGINS.index(0)], tricks
    for signs, total, chosen, best in reversed(steps):
        target = target @ exact[np.clip(np.arange(len(MARGINS)) + centre - total, 0, len(MARGINS) - 1)]
        yield signs, target
        target, centre = best + TRACE * (target - chosen), total


def random_deal(peer):
    """A deal is a generator: it yields a network and signs, is sent their chances, and returns its lessons."""
    table = fresh_table()
    deal, steps = table.deal, [[] for _ in table.lacking]
    while (seat := deal.turn) is not None:
        moves = deal.legal_moves()
        move = rng.choice(moves)
        if not deal.playable:
            strength = sum(table.worth[card] for card in cards_in(deal.hands[seat]))
            wanted = rng.gauss(strength, 3 if rng.random() < 0.2 else 1)
            move = min(moves, key=lambda bid: abs(int(bid) - wanted))
        signs = peer_signs(table)[moves.index(move)]
        (chances,) = yield peer, [signs]
        steps[seat].append((signs, make(table, move), chances, chances))
    return [*chain.from_iterable(map(lessons, steps, deal.taken()))]


def played_deal(learner, peer):
    table = fresh_table()
    deal, steps, own = table.deal, [], rng.randrange(len(table.lacking))
    rivals = rng.choice([(learner, fair_signs), None, *[(peer, peer_signs)] * 3])
    their_doubt = PEER_DOUBT / (rng.uniform(0.3, 2) if rng.random() < 0.25 else 1)
    while (seat := deal.turn) is not None:
        moves = deal.legal_moves()
        if seat != own and (rivals is None or len(moves) == 1):
            table.apply(quick_move(deal.view(seat)) if moves[1:] else moves[0])
            continue
        network, describe = (learner, fair_signs) if seat == own else rivals
        signs = describe(table)
        chances = yield network, signs
        points = (chances * stakes(table)).sum(1)
        doubt = their_doubt if seat != own else CARD_DOUBT if deal.playable else BID_DOUBT
        choice = (points + noise.gumbel(0, doubt, len(moves))).argmax()
        if seat == own and rng.random() < 0.05:
            choice = rng.randrange(len(moves))
        total = make(table, moves[choice])
        if seat == own:
            steps.append((signs[choice], total, chances[choice], chances[points.argmax()]))
    return [*lessons(steps, deal.taken()[own])]


def side_by_side(start):
    """The lessons of deal after deal. Many are played at once, so that each network answers them in one batch."""
    asking = {}
    while True:
        while len(asking) < AT_ONCE:
            deal = start()
            asking[deal] = next(deal)
        for network in dict.fromkeys(network for network, _ in asking.values()):
            asked = {deal: signs for deal, (whom, signs) in asking.items() if whom is network}
            chances, used = network.forward([*chain.from_iterable(asked.values())])[1], 0
            for deal, signs in asked.items():
                try:
                    asking[deal] = deal.send(chances[used : (used := used + len(signs))])
                except StopIteration as end:
                    del asking[deal]
                    yield end.value


def train(network, start, deals):
    batch = []
    for played, found in enumerate(islice(side_by_side(start), deals)):
        batch += found
        if len(batch) >= BATCH:
            warmth = min(1, 0.02 + played / min(20_000, deals / 20))
            network.learn(*zip(*batch, strict=True), RATE * warmth * (1.01 - played / deals))
            batch = []


def module(layers):
    """Square roots are stored, since most weights are small and need finer steps than the largest."""
    scales = tuple(int(127**2 / abs(layer).max()) for layer in layers)
    roots = [np.sign(layer) * np.sqrt(abs(layer) * scale) for layer, scale in zip(layers, scales, strict=True)]
    packed = b"".join(np.rint(each).astype("b").tobytes() for each in roots)
    return (
        '"""The weights of the Planowanie network. Generated: see tests/benchmarks/fit_weights.py."""\n\n'
        "from typing import Final\n\n"
        "# By layer, the whole number that stands for a weight of 1.\n"
        f"SCALES: Final = {scales}\n"
        "# Row by row, in base 64: a byte for each weight, with its sign and its square root.\n"
        f'WEIGHTS: Final = """\n{encodebytes(packed).decode()}"""\n'
    )


def run(deals, file="engine/bots/weights.py"):
    learner, peer = Network(), Network()
    train(peer, lambda: random_deal(peer), int(deals) // 10)
    train(learner, lambda: played_deal(learner, peer), int(deals))
    Path(file).write_text(module(learner.layers))


if __name__ == "__main__":
    run(*sys.argv[1:])
