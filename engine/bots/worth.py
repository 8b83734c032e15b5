"""What each card is worth in tricks, at a Planowanie table where everyone tries to take them."""

from functools import lru_cache
from random import Random

from engine.cards import BIT, DECK, RANK, SUIT_MASK, Card, Hand, cards_in, hand_of
from engine.tricks import TrickPlay


def card_worths(seats: int, size: int, turned: Card | None) -> dict[Hand, float]:
    """By the card's bit."""
    plain, trumps = _by_rank(seats, size, turned is not None)
    return {
        BIT[card]: (trumps if turned and card[1] == turned[1] else plain)[index % 13] for index, card in enumerate(DECK)
    }


@lru_cache(maxsize=256)
def _by_rank(seats: int, size: int, trump: bool) -> tuple[list[float], list[float]]:
    """For plain cards and for trumps: how often each rank takes a trick, in deals played from a fixed seed."""
    rng, won, dealt = Random(0), [0] * 26, [0] * 26
    for _ in range(12_000 // (seats * size)):
        deck = rng.sample(DECK, seats * size)
        play = TrickPlay([hand_of(deck[seat::seats]) for seat in range(seats)], 0, "S" if trump else None)
        while play.turn is not None:
            winners = play.playable & play.threats if play.turn != play.leader else play.playable & ~SUIT_MASK["S"]
            cards = sorted(cards_in(winners or play.playable), key=RANK.__getitem__)
            trumping = play.turn != play.leader and not winners & play.led
            play.apply(cards[-1] if winners and not trumping else cards[0])
        for leader, cards_played, winner in play.tricks():
            for order, card in enumerate(cards_played):
                kind = RANK[card] + 13 * (trump and card[1] == "S")
                dealt[kind] += 1
                won[kind] += (leader + order) % seats == winner
    rates = [wins / max(count, 1) for wins, count in zip(won, dealt, strict=True)]
    return sorted(rates[:13]), sorted(rates[13:])
