"""What each card is worth in tricks, roughly: how often its rank takes one when everyone plays at random."""

from functools import lru_cache
from random import Random

from engine.cards import DECK, RANK, Card, cards_in, hand_of
from engine.tricks import TrickPlay


@lru_cache(maxsize=256)
def card_worths(seats: int, size: int, trump: str | None) -> dict[Card, float]:
    """Map each card to its rough worth in tricks, for this table size, hand size and trump."""
    plain, trumps = _by_rank(seats, size, trump is not None)
    return {card: (trumps if card[1] == trump else plain)[RANK[card]] for card in DECK}


@lru_cache(maxsize=256)
def _by_rank(seats: int, size: int, trump: bool) -> tuple[list[float], list[float]]:
    """Return how often each rank takes a trick, for plain cards and for trumps, in deals from a fixed seed."""
    rng, won, dealt = Random(0), [0] * 26, [0] * 26
    for _ in range(20_000 // (seats * size)):
        deck = rng.sample(DECK, seats * size)
        play = TrickPlay([hand_of(deck[seat::seats]) for seat in range(seats)], 0, "S" if trump else None)
        while play.turn is not None:
            play.apply(rng.choice(cards_in(play.playable)))
        for leader, cards_played, winner in play.tricks():
            for order, card in enumerate(cards_played):
                kind = RANK[card] + 13 * (trump and card[1] == "S")
                dealt[kind] += 1
                won[kind] += (leader + order) % seats == winner
    rates = [wins / max(count, 1) for wins, count in zip(won, dealt, strict=True)]
    return sorted(rates[:13]), sorted(rates[13:])
