"""Samples deals that a seat cannot tell from the real one, using only that seat's view."""

from typing import Final

import numpy as np
from numpy.random import Generator

from engine.bots.batches.base import CALL, CARD_OF, Array, Batch
from engine.bots.batches.layout import LayoutBatch
from engine.bots.network import holder_odds
from engine.trix.deal import TWOS

# The network learned what moves give away from its own play, and people play otherwise.
_TRUST: Final = 0.85
_SWEEPS: Final = 20
# The log-odds against a card in a hand that cannot hold it. A deal may pass through that on its way to one that fits.
_BARRED: Final = 30


def worlds(row: Batch, count: int, rng: Generator) -> Batch:
    """Return copies of a batch's one row, with the other hands filled in.

    Each fits all that the seat on turn knows, and is about as likely as the others' moves make it.
    """
    viewer, shown = row.turn[0], row.shown[0] & ~row.played[0]
    known = np.append(row.hands[0] | shown, 0)
    hidden = np.flatnonzero(CARD_OF[:CALL] & row.unseen()[0] & ~known.sum())
    room = np.append(row.held[0], 0) - np.bitwise_count(known)
    room[-1] = len(hidden) - room.sum()
    barred, twos_together = np.append(row.barred[0], 0), _twos_stay_hidden(row)
    if twos_together and (seen := (row.played[0] | known[:-1]) & TWOS).any():
        barred[1 - seen.argmax() % 2 : 4 : 2] |= TWOS
    odds = _TRUST * holder_odds(row) - _BARRED * (CARD_OF[:CALL, None] & barred != 0)
    # Each of `cards` is in the hand that has the same place in `holders`. The undealt cards are one more hand.
    holders = np.repeat(np.arange(len(room)), room)
    cards = rng.permuted(np.tile(hidden[:, None], count + count // 4), axis=0)
    found = np.zeros((0, len(room)), np.int64)
    while len(found) < count:
        _shuffle(cards, holders, odds, rng)
        hands = known + CARD_OF[cards].T @ (holders[:, None] == np.arange(len(room)))
        wrong = hands & barred
        wrong[:, viewer] = 0
        fits = ~wrong.any(1)
        if twos_together:
            fits &= (hands[:, 0:4:2].sum(1) & TWOS == 0) | (hands[:, 1:4:2].sum(1) & TWOS == 0)
        found = np.vstack([found, hands[fits]])
    batch = row[np.zeros(count, np.int64)]
    batch.hands = found[:count, :-1].copy()
    return batch


def _twos_stay_hidden(row: Batch) -> bool:
    """Return whether open twos have not been shown, which means that one side was dealt them all."""
    if not isinstance(row, LayoutBatch) or not row.open_twos[0] or row.turns[0] < 4:
        return False
    return bool(row.unseen()[0] & TWOS & ~row.shown.sum())


def _shuffle(cards: Array, holders: Array, odds: Array, rng: Generator) -> None:
    """Swap random pairs of cards in every deal, each as often as the odds favour it."""
    half, by_holder = len(holders) // 2, odds.T.astype(np.float32).ravel()
    for _ in range(_SWEEPS):
        order = rng.permutation(len(holders))
        here, there = order[:half], order[half : 2 * half]
        given, taken, one, other = cards[here], cards[there], holders[here, None] * CALL, holders[there, None] * CALL
        gain = by_holder[one + taken] + by_holder[other + given] - by_holder[one + given] - by_holder[other + taken]
        # Barker's rule. With only two cards to place, Metropolis's could swap them back and forth for ever.
        swap = gain > rng.logistic(size=gain.shape)
        cards[here], cards[there] = np.where(swap, taken, given), np.where(swap, given, taken)
