"""Runs the trained network on a batch. It sees only what the seat on turn in each row knows."""

from functools import cache
from importlib.resources import files
from typing import Final

import numpy as np
from safetensors.numpy import load
from threadpoolctl import threadpool_limits

from engine.bots.batches.base import CALL, Array, Batch
from engine.bots.inputs import inputs, legal_actions
from engine.bots.layers import Layers

# So many positions fit in a core's cache.
_CHUNK: Final = 192


@cache
def _layers(name: str) -> Layers:
    # The other cores are for live tables.
    threadpool_limits(1, "blas")
    stored = load((files("engine.bots") / "weights" / f"{name}.safetensors").read_bytes())
    return Layers({name: each.astype(np.float32) for name, each in stored.items()}, _relu, _pick)


def _relu(values: Array) -> Array:
    return np.maximum(values, 0, out=values)


def _pick(values: Array, places: Array) -> Array:
    return np.take_along_axis(values, places, -1)


def action_values(batch: Batch) -> Array:
    """Return the points that the side on turn can expect in the deal after each action, or -inf if it is illegal."""
    layers, (suits, facts, top, bottom) = _layers(batch.name), inputs(batch)
    parts = []
    for start in range(0, len(batch), _CHUNK):
        rows = slice(start, start + _CHUNK)
        parts.append(np.hstack(layers.values(*layers.states(suits[rows], facts[rows]), top[rows], bottom[rows])))
    points = np.vstack(parts) * (batch.stake() * ~batch.settled())[:, None] + batch.outlook(batch.turn)[:, None]
    return np.where(legal_actions(batch), points, -np.inf)


def holder_odds(row: Batch) -> Array:
    """Return, by card and seat, the log-odds that the seat holds that card. A last column is for the undealt cards."""
    layers, (suits, facts, top, _) = _layers(row.name), inputs(row)
    by_order = _pick(layers.holders(layers.states(suits, facts)[0])[0], top[0][:, None])
    odds = np.zeros((CALL, row.most_seats + 1))
    odds[:, row.around()[1][0, 1:]] = by_order.transpose(0, 2, 1).reshape(CALL, -1)
    return odds
