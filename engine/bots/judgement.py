"""Quick estimates of Planowanie moves from the neural network, and playouts that follow those estimates."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from math import exp
from operator import mul
from typing import Final

from engine.bots.network import MARGINS, odds
from engine.bots.signs import signs_by_move
from engine.bots.table import TableMemory
from engine.moves import Move
from engine.planowanie import points_for
from engine.rules import PlanowanieRules
from engine.views import PlanowanieView

# With this many cards in hand or fewer, playing to the end beats judging.
_ENDGAME: Final = 3
# A move worse by this share of the stake is e times less likely from another seat, whose mind we cannot count on.
_WHIMSY: Final = 0.05
# Playouts seldom redeem a move that looks worse than the best by this share of the stake.
_HOPELESS: Final = 0.1


def judge(table: TableMemory) -> list[float]:
    """Estimate the points that the seat on turn can expect from each of its legal moves."""
    signs = signs_by_move(table, table.live - table.deal.hands[table.seat])
    return [
        sum(map(mul, chances, points)) / sum(chances)
        for chances, points in zip(map(odds, signs), stakes(table), strict=True)
    ]


def shortlist(table: TableMemory) -> dict[Move, float]:
    """Return the moves that are close enough to the best to deserve playouts, with their estimated points."""
    points = judge(table)
    least = max(points) - _HOPELESS * _usual_stake(table)
    return {move: each for move, each in zip(table.deal.legal_moves(), points, strict=True) if each >= least}


def _usual_stake(table: TableMemory) -> float:
    return table.deal.rules.bonus + table.deal.size / len(table.deal.hands)


def stakes(table: TableMemory) -> list[list[int]]:
    """Return, for each legal move, the points that the seat would score with each of `MARGINS`."""
    deal, seat = table.deal, table.seat
    if not deal.playable:
        return [_points(deal.rules, bid, bid) for bid in map(int, deal.legal_moves())]
    return [_points(deal.rules, table.bids[seat], table.clamp_cuts(seat))] * deal.playable.bit_count()


@lru_cache(maxsize=1 << 10)
def _points(rules: PlanowanieRules, bid: int, tricks: int) -> list[int]:
    return [points_for(rules, bid, tricks + margin) for margin in MARGINS]


def playout_cost(view: PlanowanieView) -> int:
    """Estimate the cost of one call to `play_on`, measured in cards of a Trix playout."""
    seats, held = len(view.held), len(view.hand)
    bids = (view.bids.count(None) - 1) * (held + 1) if view.phase == "bid" else 0
    cards = (seats + 1) * (1 + held // 4) + held // 3 if held > _ENDGAME + 1 else seats * held
    return 30 * (bids + cards)


def play_on(start: TableMemory, whims: bytes, move: Move) -> float:
    """Make a move in a copy of the deal, play on, and return the mover's points.

    The points are estimated at the mover's next turn, except near the end, where the deal is played out. `whims` has a
    random byte for each move of the deal, which varies the other seats' choices.
    """
    thinker, table = start.seat, start.copy()
    table.apply(move)
    deal = table.deal
    while (seat := deal.turn) is not None:
        moves = deal.legal_moves()
        if seat == thinker and deal.hands[seat].bit_count() > _ENDGAME:
            return max(judge(table))
        choice = 0
        if len(moves) > 1:
            points = judge(table)
            best, doubt = max(points), _WHIMSY * _usual_stake(table)
            if seat == thinker:
                choice = points.index(best)
            else:
                shares = list(accumulate([exp((each - best) / doubt) for each in points]))
                choice = bisect(shares, shares[-1] * (whims[len(table.bids) + len(deal.played)] + 0.5) / 256)
        table.apply(moves[choice])
    return points_for(deal.rules, table.bids[thinker], deal.winners.count(thinker))
