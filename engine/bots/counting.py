"""What an attentive player works out from the tricks so far."""

from engine.cards import BIT, DECK, Card, Hand, hand_of
from engine.tricks import beaten_by
from engine.views import Trick, View


def unseen(view: View) -> Hand:
    """The cards neither in this hand nor played."""
    played = [card for trick in _all_tricks(view) for card in trick.cards]
    return (1 << len(DECK)) - 1 - hand_of([*view.hand, *played])


def voids(view: View) -> list[set[str]]:
    """By seat, the suits it has failed to follow."""
    seats = len(view.held)
    lacking: list[set[str]] = [set() for _ in range(seats)]
    for leader, cards, _ in _all_tricks(view):
        for order, card in enumerate(cards):
            if card[1] != cards[0][1]:
                lacking[(leader + order) % seats].add(cards[0][1])
    return lacking


def split_by_outcome(view: View, trick: Trick, trump: str | None) -> tuple[list[Card], list[Card]]:
    """The legal cards that would take over the open trick, and those that would not."""
    best = trick.cards[(trick.winner - trick.leader) % len(view.held)]
    threats = beaten_by(best, trump)
    return (
        [card for card in view.legal if BIT[card] & threats],
        [card for card in view.legal if not BIT[card] & threats],
    )


def _all_tricks(view: View) -> tuple[Trick, ...]:
    return (*view.tricks, view.trick) if view.trick else view.tricks
