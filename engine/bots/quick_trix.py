"""The quick bot's rules of thumb for Trix.

It ducks, throws penalties on other people's tricks, and in the trix contract builds towards its own cards.
"""

from collections.abc import Sequence
from typing import Final

from engine.bots.counting import split_by_outcome, unseen, voids
from engine.cards import BIT, RANK, SUIT_MASK, SUITS, Card
from engine.moves import Move, doubled_in, doubling
from engine.trix.contracts import CARDS, COUNTS, cost, penalties_in
from engine.trix.layout import JACK
from engine.views import Trick, TrixView

_QUEEN: Final = JACK + 1


def choose(view: TrixView) -> Move:
    """Choose a contract, a doubling answer or a card for the viewing seat."""
    if view.phase == "contract":
        return max(view.legal, key=lambda contract: _prospects(view, contract))
    if view.phase == "double":
        # A long suit gives enough low cards to wait for a safe moment.
        cards = doubled_in(view.legal[-1])
        return doubling(card for card in cards if len(_suit(view.hand, card[1])) >= 5)
    if view.phase == "layout":
        return max(view.legal, key=lambda card: worth_laying(view.hand, card))
    return _follow(view, view.trick) if view.trick else _lead(view)


def _suit(hand: Sequence[Card], suit: str) -> list[int]:
    return [RANK[card] for card in hand if card[1] == suit]


def _prospects(view: TrixView, contract: str) -> float:
    """Estimate the points by which this hand beats an average one in the contract."""
    if contract == "trix":
        return 3.0 * (55 - sum(abs(RANK[card] - JACK) for card in view.hand))
    # A card is a likely winner when it has too few lower ones to hide behind.
    exposed = {
        suit: sum(max(0, rank - 2 * below - 3) for below, rank in enumerate(_suit(view.hand, suit))) for suit in SUITS
    }
    average = sum(exposed.values()) / 4
    risks = {"king": (average + exposed["H"]) / 2, "diamonds": (average + exposed["D"]) / 2}
    return sum(
        cost(view.rules, penalty) * COUNTS[penalty] * (4.7 - risks.get(penalty, average)) / 20
        for penalty in penalties_in(contract)
    )


def _price(view: TrixView, card: Card) -> int:
    """Return the points that taking this card costs."""
    penalties = penalties_in(view.contract or "trix")
    price = sum(cost(view.rules, penalty) for penalty in penalties if BIT[card] & CARDS[penalty])
    return price * 2 if any(card in (cards or ()) for cards in view.doubled) else price


def _lead(view: TrixView) -> Card:
    hidden, lacking = unseen(view), voids(view)

    def risk(card: Card) -> float:
        others = hidden & SUIT_MASK[card[1]]
        lower = others & (BIT[card] - 1)
        beneath = 1.5 if lower == others else lower.bit_count() / others.bit_count()
        discards = sum(card[1] in suits for suits in lacking)
        return beneath * (2 + discards + _price(view, card) / 10) + 0.1 * len(_suit(view.hand, card[1]))

    return min(view.legal, key=risk)


def _follow(view: TrixView, trick: Trick) -> Card:
    assert view.seat is not None
    winners, losers = split_by_outcome(view, trick, None)
    last = len(trick.cards) == 3
    free = "tricks" not in penalties_in(view.contract or "trix") and not any(_price(view, card) for card in trick.cards)
    harmless = [card for card in winners if not _price(view, card)]
    dumpable = any(_price(view, card) > 10 for card in losers)
    if harmless and last and free and not dumpable:
        return max(harmless, key=RANK.__getitem__)
    if losers:
        partner_pays = view.rules.partners and trick.winner == (view.seat + 2) % 4
        sign = -1 if partner_pays else 1
        return max(losers, key=lambda card: sign * _price(view, card) + 2 * RANK[card] - len(_suit(view.hand, card[1])))
    # The trick is probably ours: spend a high card on it, unless someone may still overtake.
    return min(winners, key=lambda card: (_price(view, card), -RANK[card] if last else RANK[card]))


def worth_laying(hand: Sequence[Card], card: Card) -> float:
    """Rate a card as a play in the trix contract.

    The rating is high when the card leads towards this hand's own far cards, and opens little for others.
    """
    ranks, rank = _suit(hand, card[1]), RANK[card]
    worth = 0.0
    for beyond in (range(rank + 1, 13) if rank >= JACK else (), range(rank - 1, -1, -1) if rank <= JACK else ()):
        own = [step for step, other in enumerate(beyond, 1) if other in ranks]
        if own:
            worth += 2 * (own[-1] - len(own))
        worth -= 0.5 * (len(beyond) - (own[-1] if own else 0))
    return worth + (0.1 if rank >= _QUEEN else 0)
