"""The strong bot's model of how seats play the trix contract: in the quick bot's order of preference.

A card's worth depends only on the cards beyond it, which cannot be laid first. So the order never changes.
"""

from functools import lru_cache
from math import exp
from typing import Final

from engine.bots.quick_trix import worth_laying
from engine.cards import BIT, SUIT_MASK, Hand, cards_in
from engine.trix.layout import JACKS, OPENS, Layout
from engine.views import TrixView

# Each card that a seat laid, with the others that would have fitted.
Choices = list[tuple[Hand, Hand]]

# How often a seat lays any card that fits.
_WHIMSY: Final = 0.1
_OPENS: Final = {BIT[card]: opened for card, opened in OPENS.items()}
_SPADES, _HEARTS, _CLUBS, _DIAMONDS = SUIT_MASK.values()


@lru_cache(maxsize=1 << 15)
def _appeals_in_suit(holding: Hand) -> dict[Hand, float]:
    cards = cards_in(holding)
    return {BIT[card]: exp(worth_laying(cards, card)) for card in cards}


def _appeals(hand: Hand) -> dict[Hand, float]:
    """Map each card's bit to a weight in proportion to the chance that the card is preferred."""
    of = _appeals_in_suit
    return {**of(hand & _SPADES), **of(hand & _HEARTS), **of(hand & _CLUBS), **of(hand & _DIAMONDS)}


@lru_cache(maxsize=16)
def _preferences(hand: Hand) -> list[Hand]:
    appeals = _appeals(hand)
    return sorted(appeals, key=appeals.__getitem__, reverse=True)


def choices_made(view: TrixView) -> list[Choices]:
    """Return, for each seat, the cards that it laid, each with the others that would have fitted.

    The viewer's list is empty, since its own choices tell it nothing.
    """
    fits = JACKS
    choices: list[Choices] = [[] for _ in range(4)]
    for seat, card in view.turns:
        if card:
            if seat != view.seat:
                choices[seat].append((BIT[card], fits - BIT[card]))
            fits += OPENS[card] - BIT[card]
    return choices


def likelihood(dealt: Hand, choices: Choices) -> float:
    """Return the probability that a seat dealt this hand would make these choices."""
    chance, appeals = 1.0, _appeals(dealt) if choices else {}
    for laid, fitting in choices:
        if passed_over := dealt & fitting:
            count, total = passed_over.bit_count() + 1, appeals[laid]
            while passed_over:
                total += appeals[bit := passed_over & -passed_over]
                passed_over -= bit
            chance *= (1 - _WHIMSY) * appeals[laid] / total + _WHIMSY / count
    return chance


def order_out(play: Layout) -> tuple[int, ...]:
    """Simulate the rest of the trix contract, and return the seats in order of going out.

    This is several times as fast as applying each card.
    """
    if play.turn is None:
        return play.out
    hands, out, seat = play.hands[:], play.out, play.turn
    preferences = [*map(_preferences, hands)]
    fits = JACKS + sum(map(OPENS.__getitem__, cards_in(play.laid)))
    while True:
        if playable := hands[seat] & fits:
            if playable & playable - 1:
                for bit in preferences[seat]:
                    if bit & playable:
                        playable = bit
                        break
            fits |= _OPENS[playable]
            hands[seat] -= playable
            if not hands[seat]:
                out += (seat,)
                if len(out) == 3:
                    return (*out, hands.index(max(hands)))
        seat = (seat + 1) % 4
