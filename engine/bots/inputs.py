"""Turns a batch into the network's inputs.

A card goes by its rank among those still live, so what is learned of an ace holds for a king once the ace has gone.
"""

from typing import Final, NamedTuple

import numpy as np

from engine.bots.batches.base import ACTIONS, CALL, Array, Batch

_SHIFTS: Final = np.array([0, 13, 26, 39])[:, None]
# These are indexed by a holding, which is the 13 bits of one suit.
_BITS: Final = np.arange(1 << 13)[:, None] >> np.arange(13) & 1
_ONES: Final = _BITS.astype(np.float32)
_COUNT: Final = _BITS.sum(1)
_TERNARY: Final = _BITS @ 3 ** np.arange(13)
_BELOW: Final = (_BITS.cumsum(1) - _BITS).astype(np.int8)


def _squeezed() -> Array:
    """Return a table of holdings with the gaps of dead cards closed.

    Its index has a ternary digit for each card: dead, live, or live and in the holding.
    """
    table = np.zeros(1, np.int16)
    for _ in range(13):
        table = np.stack([table, table << 1, table << 1 | 1], 1).ravel()
    return table


_SQUEEZED: Final = _squeezed()


class Inputs(NamedTuple):
    # By row and suit.
    suits: Array
    facts: Array
    # By row, suit and rank: the card's place when its suit is lined up from the top, and from the bottom.
    top: Array
    bottom: Array


def inputs(batch: Batch) -> Inputs:
    """Return what the seat on turn in each row knows. It does not depend on the other hands."""
    found = batch.features()
    live = _holdings([batch.live()])
    lined_up = [_line_up(found.from_top, live, True)]
    if found.from_bottom:
        lined_up.append(_line_up(found.from_bottom, live, False))
    suits = [*lined_up, _COUNT[_holdings(found.counted)] * np.float32(0.25), _holdings(found.flagged) != 0]
    facts = [each.reshape(len(batch), -1) for each in found.facts]
    bottom = _BELOW[live[:, :, 0]]
    return Inputs(
        np.concatenate(suits, 2, dtype=np.float32),
        np.concatenate(facts, 1, dtype=np.float32),
        np.minimum(bottom + (13 - _COUNT[live]).astype(np.int8), 12),
        bottom,
    )


def other_hands(batch: Batch) -> Array:
    """Return the hands of the seats that are not on turn, in order of play. Only training may look at these."""
    hands, live = [*batch.hands[batch.around()].T[1:]], _holdings([batch.live()])
    # Low cards decide the penalty contracts, so there the hands are lined up from both ends.
    ends = (True, False) if batch.name == "penalties" else (True,)
    return np.concatenate([_line_up(hands, live, from_top) for from_top in ends], 2)


def legal_actions(batch: Batch) -> Array:
    """Return whether each action is legal in each row."""
    masks = np.stack(batch.legal(), 1).astype("<i8")
    bits = np.unpackbits(masks.view(np.uint8), 1, bitorder="little").view(bool)
    return np.concatenate([bits[:, :CALL], bits[:, 64 : 64 + ACTIONS - CALL]], 1)


def _holdings(sets: list[Array]) -> Array:
    """Split sets of cards into an array by row, suit and set."""
    holdings: Array = np.stack(sets, 1)[:, None] >> _SHIFTS & 0x1FFF
    return holdings


def _line_up(sets: list[Array], live: Array, from_top: bool) -> Array:
    squeezed = _SQUEEZED.take(_TERNARY.take(live) + _TERNARY.take(_holdings(sets) & live))
    return _ONES.take(squeezed << 13 - _COUNT[live] if from_top else squeezed, 0).reshape(len(live), 4, -1)
