"""The network's value of each legal move in a view, with no search."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Final, NamedTuple

import numpy as np

from engine.bots.batches import kind_of
from engine.bots.batches.base import CALL, CARD_OF, Array, Batch
from engine.bots.counting import distinct_moves
from engine.bots.network import action_values
from engine.cards import SUIT_MASK
from engine.moves import Move
from engine.rules import TrixRules
from engine.trix.deal import TrixDeal
from engine.views import TrixView, View

# How many hands stand for those that an owner may be dealt later in the Kingdom.
_LATER_HANDS: Final = 400


class Line(NamedTuple):
    """A move as a batch makes it: the view that its row starts from, and the actions to take there."""

    view: View
    actions: Sequence[int]

    def start(self) -> Batch:
        return kind_of(self.view).of([self.view])


def line_of(view: View, move: Move) -> Line:
    if isinstance(view, TrixView) and view.phase == "contract":
        return Line(replace(view, contract=move), ())
    return Line(view, kind_of(view).actions(view, move))


def move_values(views: Sequence[View]) -> list[dict[Move, float]]:
    """Return, for each view, the points that its side can expect after each legal move. Its seat must be on turn."""
    lines = [{move: line_of(view, move) for move in view.legal} for view in views]
    # Moves that differ only in their last action share a position.
    positions: dict[tuple[type[Batch], int], dict[tuple[int, ...], Line]] = defaultdict(dict)
    for line in (line for moves in lines for line in moves.values()):
        positions[kind_of(line.view), len(line.actions[:-1])][_position(line)] = line
    values: dict[tuple[int, ...], Array] = {}
    for (kind, steps), group in positions.items():
        batch = kind.of([line.view for line in group.values()])
        for step in range(steps):
            batch.apply(np.array([line.actions[step] for line in group.values()]))
        values.update(zip(group, action_values(batch), strict=True))
    found = []
    for view, moves in zip(views, lines, strict=True):
        alike, points = distinct_moves(view), defaultdict(list)
        for move, line in moves.items():
            row = values[_position(line)]
            points[alike[move]].append(float(row[line.actions[-1]] if line.actions else row.max()))
        found.append({move: sum(each := points[alike[move]]) / len(each) + allowance(view, move) for move in moves})
    return found


def _position(line: Line) -> tuple[int, ...]:
    return id(line.view), *line.actions[:-1]


def stake_in(view: View) -> float:
    """Return the points by which moves in this deal tend to differ: the network's unit."""
    moves = view.legal if view.phase == "contract" else view.legal[:1]
    return max(float(line_of(view, move).start().stake()[0]) for move in moves)


def allowance(view: View, move: Move) -> float:
    """Return what to add to a move's points in its deal, to compare it fairly with the other moves.

    Every contract must be played some time, so what it costs everyone is no reason to put it off.
    """
    if not isinstance(view, TrixView) or view.phase != "contract":
        return 0.0
    return left_for_later(view, move) - _average_in(view.rules, move)


def left_for_later(view: View, contract: str) -> float:
    """Return what the contracts left by this choice are worth, above those left by an average one.

    One that depends much on the cards is worth keeping for a better hand.
    """
    assert isinstance(view, TrixView)
    later = {each: _worth(view.rules, frozenset(view.legal) - {each}) for each in view.legal}
    return later[contract] - sum(later.values()) / len(later)


def _average_in(rules: TrixRules, contract: str) -> float:
    start = _start(rules, contract)
    return float(start.outlook(start.turn)[0])


@lru_cache(maxsize=256)
def _start(rules: TrixRules, contract: str) -> Batch:
    return line_of(TrixDeal(rules, [*SUIT_MASK.values()], 0, (contract,)).view(0), contract).start()


@lru_cache(maxsize=1024)
def _worth(rules: TrixRules, contracts: frozenset[str]) -> float:
    """Return the points above average that an owner makes of these contracts, by choosing well each time."""
    if not contracts:
        return 0.0
    return float(np.max([_edges(rules, each) + _worth(rules, contracts - {each}) for each in contracts], 0).mean())


@lru_cache(maxsize=256)
def _edges(rules: TrixRules, contract: str) -> Array:
    batch = _start(rules, contract)[np.zeros(_LATER_HANDS, np.int64)]
    batch.hands[:, 0] = _later_hands()
    edges: Array = action_values(batch).max(1) - _average_in(rules, contract)
    return edges


@cache
def _later_hands() -> Array:
    hands: Array = CARD_OF[np.random.default_rng(0).random((_LATER_HANDS, CALL)).argsort(1)[:, :13]].sum(1)
    return hands
