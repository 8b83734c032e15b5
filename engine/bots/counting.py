"""Card counting: what an attentive player can work out from the deal so far."""

from itertools import pairwise

from engine.cards import BIT, DECK, SUIT_MASK, Card, Hand, hand_of
from engine.moves import Move
from engine.tricks import cards_that_beat
from engine.trix.contracts import KING, QUEENS, penalty_cards
from engine.trix.layout import JACKS, OPENS
from engine.views import PlanowanieView, Trick, TrixView, View


def unseen(view: View) -> Hand:
    """Return the cards that are not in the viewer's hand, and have not been played, laid or turned up."""
    played = [card for trick in _all_tricks(view) for card in trick.cards]
    others = filter(None, [view.turned]) if isinstance(view, PlanowanieView) else view.laid
    return (1 << len(DECK)) - 1 - hand_of([*view.hand, *played, *others])


def ruled_out(view: View) -> list[Hand]:
    """Return, for each seat, the cards that its play shows it cannot hold."""
    barred = [sum(SUIT_MASK[suit] for suit in suits) for suits in voids(view)]
    if isinstance(view, TrixView):
        fits = JACKS
        for seat, card in view.turns:
            if card:
                fits |= OPENS[card]
            else:
                barred[seat] |= fits
        for leader, cards, _ in _all_tricks(view) if penalty_cards(view.contract or "trix") & KING else ():
            if view.rules.no_heart_lead and cards[0][1] == "H":
                barred[leader] |= ~SUIT_MASK["H"]
            for order, card in enumerate(cards):
                if view.rules.forced_king and card[1] != cards[0][1]:
                    barred[(leader + order) % 4] |= KING
    return barred


def voids(view: View) -> list[set[str]]:
    """Return, for each seat, the suits that it has failed to follow."""
    seats = len(view.held)
    lacking: list[set[str]] = [set() for _ in range(seats)]
    for leader, cards, _ in _all_tricks(view):
        for order, card in enumerate(cards):
            if card[1] != cards[0][1]:
                lacking[(leader + order) % seats].add(cards[0][1])
    return lacking


def distinct_moves(view: View) -> dict[Move, Move]:
    """Map each legal move to the first legal move that is equivalent to it.

    Two cards of a suit are equivalent if no card still in play lies between them, and neither is a penalty king or
    queen.
    """
    alike = {move: move for move in view.legal}
    if view.phase == "tricks":
        dear = penalty_cards(view.contract or "trix") & (KING | QUEENS) if isinstance(view, TrixView) else 0
        live = unseen(view) | hand_of([*view.hand, *(view.trick.cards if view.trick else ())])
        for lower, higher in pairwise(view.legal):
            between = BIT[higher] - 2 * BIT[lower]
            if lower[1] == higher[1] and not (between & live or (BIT[lower] | BIT[higher]) & dear):
                alike[higher] = alike[lower]
    return alike


def split_by_outcome(view: View, trick: Trick, trump: str | None) -> tuple[list[Card], list[Card]]:
    """Split the legal cards into those that would take over the open trick and those that would not."""
    best = trick.cards[(trick.winner - trick.leader) % len(view.held)]
    threats = cards_that_beat(best, trump)
    return (
        [card for card in view.legal if BIT[card] & threats],
        [card for card in view.legal if not BIT[card] & threats],
    )


def _all_tricks(view: View) -> tuple[Trick, ...]:
    return (*view.tricks, view.trick) if view.trick else view.tricks
