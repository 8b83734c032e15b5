"""How the strong bot plays its own Planowanie cards in a playout: so that its bid stays within the hand's reach.

It is three times as slow as the other seats' rules of thumb, and scores over a quarter more. The constants were
fitted by stochastic search against those rules, at a table of four with ten cards."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import Final

from engine.cards import BIT, DECK, SUIT_MASK, Card, Hand, cards_in
from engine.tricks import TrickPlay, beaten_by

_ABOVE: Final = {card: beaten_by(card, None) for card in DECK}
_SUITS: Final = tuple(SUIT_MASK.values())
# The share of the unseen cards that was in other hands, where the constants were fitted.
_USUAL: Final = 30 / 41


@lru_cache(maxsize=1 << 17)
def _reach(holding: Hand, others: Hand, trump: bool, crowding: float) -> tuple[float, float]:
    """Of one suit: the tricks that it will force on its holder, and those that it can be counted on for."""
    forced = sure = 0.0
    fresh = 0.7 ** (13 - (holding | others).bit_count())
    for below, card in enumerate(cards_in(holding)):
        higher = (others & _ABOVE[card]).bit_count() * crowding
        forced += 0.63 + 0.37 * 0.74**higher if trump else 0.625**higher * 0.35**below * fresh
        sure += 0.29 + 0.71 * 0.8**higher if trump else 0.71 * 0.19**higher * fresh
    return forced, sure


def crowding_at(seats: int, size: int) -> float:
    return (seats - 1) * size / max(51 - size, (seats - 1) * size) / _USUAL


def steer(play: TrickPlay, seat: int, needs: Sequence[int], live: Hand, trumps: Hand, crowding: float) -> Card:
    """`live` is every card not yet played or turned up."""
    hand, need = play.hands[seat], needs[seat]
    others, left, leading = live - hand, hand.bit_count() - 1, seat == play.leader
    reaches = [_reach(hand & suit, others & suit, suit == trumps, crowding) for suit in _SUITS]
    (f0, s0), (f1, s1), (f2, s2), (f3, s3) = reaches
    # Tricks that nobody wants come more easily, wanted or not.
    unwanted = max(-3, min(3, left + 1 - sum([each for each in needs if each > 0]))) * left / 9
    all_forced, all_sure = (
        f0 + f1 + f2 + f3 - 0.76 - 0.02 * left + 0.21 * unwanted,
        s0 + s1 + s2 + s3 + 0.72 + 0.32 * unwanted,
    )
    doubt = 0.21 + 0.072 * left
    to_come = (play.leader - seat - 1) % len(play.hands)
    # The chance that a given unseen card is held by someone still to play.
    lurking = to_come * (left + 1) / (others.bit_count() or 1)

    def prospect(need: int, forced: float, sure: float) -> float:
        if not 0 <= need <= left:
            return -0.1
        return 1 / (1 + exp((forced - need) / doubt) + (exp((need - sure) / doubt) if need else 0))

    best, choice = -1.0, ""
    for card in cards_in(play.playable):
        bit = BIT[card]
        suit = _SUITS[index := (bit.bit_length() - 1) // 13]
        forced, sure = _reach(hand & suit ^ bit, others & suit, suit == trumps, crowding)
        forced, sure = forced + all_forced - reaches[index][0], sure + all_sure - reaches[index][1]
        value = prospect(need, forced, sure)
        if leading or bit & play.threats:
            risk = (0.9 if leading or suit == play.led else 0.02) * lurking
            takes = (1 - risk) ** (others & _ABOVE[card]).bit_count()
            if trumps and suit != trumps:
                takes *= 1 - to_come * (0.015 + 0.075 * max(0, 1 - (others & suit).bit_count() / 8))
            value += takes * (prospect(need - 1, forced - 0.62, sure) - value)
        if value > best:
            best, choice = value, card
    return choice
