"""The quick bot's rules of thumb for Planowanie.

It bids what the hand is worth, then takes tricks while short of the bid and sheds them after.
"""

from engine.bots.counting import split_by_outcome, unseen
from engine.cards import RANK, SUIT_MASK, Card
from engine.moves import Move
from engine.tricks import cards_that_beat
from engine.views import PlanowanieView


def choose(view: PlanowanieView) -> Move:
    """Choose a bid or a card for the viewing seat."""
    chances = _chances(view)
    if view.phase == "bid":
        expected = sum(chances.values())
        return min(view.legal, key=lambda bid: abs(int(bid) - expected))
    return _card(view, chances)


def _chances(view: PlanowanieView) -> dict[Card, float]:
    """Estimate each card's chance of taking a trick."""
    trump = view.turned[1] if view.turned else None
    hidden = unseen(view)
    in_play = (sum(view.held) - len(view.hand)) / max(hidden.bit_count(), 1)
    # With more opponents, a plain suit is trumped sooner.
    survives = 0.92 ** len(view.held) if trump else 1.0
    chances = {}
    for card in view.hand:
        higher = (cards_that_beat(card, None) & hidden).bit_count()
        length = sum(other[1] == card[1] for other in view.hand)
        # Each higher card is harmless if undealt, or if a low card can be played under it.
        chance = (1 - in_play * (0.6 if length > higher else 1.0)) ** higher
        if card[1] == trump:
            rivals = (SUIT_MASK[card[1]] & hidden).bit_count() * in_play / (len(view.held) - 1)
            chances[card] = max(chance, min(0.75, 0.3 * length / max(rivals, 0.6)))
        else:
            chances[card] = chance * survives * min(1.0, 0.4 + 0.15 * len(view.hand))
    return chances


def _card(view: PlanowanieView, chances: dict[Card, float]) -> Card:
    assert view.seat is not None
    trump = view.turned[1] if view.turned else None
    needed = (view.bids[view.seat] or 0) - view.taken[view.seat]

    def strength(card: Card) -> tuple[float, int]:
        return chances[card], RANK[card]

    # Once over the bid, more tricks spoil other people's bids, unless each one costs.
    wants = needed > 0 or (needed < 0 and view.rules.miss != "minus_difference")
    if view.trick is None:
        return (max if wants else min)(view.legal, key=strength)
    winners, losers = split_by_outcome(view, view.trick, trump)
    last = len(view.trick.cards) == len(view.held) - 1
    too_strong = sum(chances.values()) > needed + 0.5
    if wants and winners:
        trumping = winners[0][1] != view.trick.cards[0][1]
        cheaply = (last or trumping) and not too_strong
        return (min if cheaply else max)(winners, key=strength)
    if losers:
        return (min if wants and not too_strong else max)(losers, key=strength)
    return (max if last else min)(winners, key=strength)
