"""What befell a side in finished deals, other than its points. The reasons for mistakes are drawn from this."""

from typing import NamedTuple

import numpy as np

from engine.bots.batches.base import Array, Batch
from engine.bots.batches.layout import LayoutBatch
from engine.bots.batches.penalties import PenaltyBatch
from engine.bots.batches.planowanie import PlanowanieBatch
from engine.cards import BIT, SUIT_MASK, cards_in
from engine.trix.contracts import GOING_OUT, QUEENS


class Happening(NamedTuple):
    # In each deal: whether it happened, or how many times.
    times: Array
    # About how many points it gains the side each time, or loses if negative.
    worth: float


def happenings(deals: Batch, seat: int) -> dict[str, Happening]:
    """Return what counted for a seat's side in these deals, which share their rules and contract.

    A key is `made` for a bid, a card or a penalty that was taken, or a place in going out.
    """
    seats = np.full(len(deals), seat)
    if isinstance(deals, PlanowanieBatch):
        bid = deals.bids[:, seat]
        return {"made": Happening(bid == deals.taken[:, seat], float(deals.bonus[0] + bid[0]))}
    if isinstance(deals, LayoutBatch):
        first, last = deals.points == GOING_OUT[0], deals.points == 0
        found = {"first": Happening(deals.side(first, seats), 75), "last": Happening(deals.side(last, seats), -75)}
        return found if deals.partners[0] else found | {"top_two": Happening(deals.points[:, seat] >= GOING_OUT[1], 75)}
    assert isinstance(deals, PenaltyBatch)
    pile, (king, queen, diamond, trick) = deals.side(deals.piles, seats), deals.costs[0].tolist()
    doubled = int(deals.shown[0].sum())
    found = {
        card: Happening(pile & BIT[card] != 0, -cost * (2 if BIT[card] & doubled else 1))
        for card, cost in {"KH": king, **dict.fromkeys(cards_in(QUEENS), queen)}.items()
    }
    found["queens"] = Happening(np.bitwise_count(pile & QUEENS), -queen)
    found["diamonds"] = Happening(np.bitwise_count(pile & SUIT_MASK["D"]), -diamond)
    found["tricks"] = Happening(deals.side(deals.taken, seats), -trick)
    return {name: each for name, each in found.items() if each.worth}
