"""Plays a sampled deal to its end, fast. Each seat goes by its own hand and what lies face up.

The quick bot's rules of thumb would do, but it needs a view built for every move."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from engine import planowanie
from engine.bots.quick import quick_move
from engine.bots.quick_trix import worth_laying
from engine.bots.steering import crowding_at, steer
from engine.bots.worth import card_worths
from engine.cards import BIT, DECK, RANKS, SUIT_MASK, Card, Hand, all_of_rank, cards_in
from engine.deal import Deal
from engine.planowanie import PlanowanieDeal
from engine.tricks import beaten_by
from engine.trix import scoring
from engine.trix.contracts import KING, QUEENS, penalties_in, penalty_cards
from engine.trix.deal import TrixDeal
from engine.trix.layout import Layout
from engine.trix.penalties import PenaltyPlay

# Of 256: how often another seat plays any card, so that the search cannot count on knowing their minds.
_WHIMSY: Final = 96
_ROW: Final = 0x1FFF
_OF_RANK: Final = (0, *map(all_of_rank, RANKS))
# By a hand's `bit_length`: its last card.
_LAST: Final = ("", *DECK)
_SUIT_OF: Final = {card: SUIT_MASK[card[1]] for card in DECK}


def play_out(deal: Deal, thinker: int, whims: bytes) -> Sequence[int]:
    """Gives the points by seat. `thinker` is the seat that is choosing, and `whims` a random byte for each card."""
    if isinstance(deal, PlanowanieDeal):
        return _planowanie(deal, thinker, whims)
    assert isinstance(deal, TrixDeal)
    while deal.play is None:
        deal.apply(quick_move(deal.view(deal.turn)))
    if isinstance(deal.play, Layout):
        _layout(deal.play)
    else:
        _penalties(deal.play, deal.contract)
    return scoring.score(deal.rules, deal.tally())


def _highest(cards: Hand) -> Card:
    return _LAST[
        (cards & _OF_RANK[((cards | cards >> 13 | cards >> 26 | cards >> 39) & _ROW).bit_length()]).bit_length()
    ]


def _lowest(cards: Hand) -> Card:
    ranks = (cards | cards >> 13 | cards >> 26 | cards >> 39) & _ROW
    return _LAST[(cards & _OF_RANK[(ranks & -ranks).bit_length()]).bit_length()]


@lru_cache(maxsize=64)
def _worths(seats: int, size: int, turned: Card | None) -> dict[Card, float]:
    by_bit = card_worths(seats, size, turned)
    return {card: by_bit[bit] for card, bit in BIT.items()}


def _planowanie(deal: PlanowanieDeal, thinker: int, whims: bytes) -> list[int]:
    hands, winners, apply, rules = deal.hands, deal.winners, deal.apply, deal.rules
    worth, trumps = _worths(len(hands), deal.size, deal.turned), _SUIT_OF.get(deal.turned or "", 0)
    strength = [sum(map(worth.__getitem__, cards_in(hand))) for hand in hands]
    while not deal.playable and deal.turn is not None:
        bids, wanted = deal.legal_moves(), strength[deal.turn] - 0.15
        apply(min(bids, key=lambda bid: abs(int(bid) - wanted)))
    tally = deal.tally()
    needs = [bid - taken for bid, taken in zip(tally.bids, tally.tricks, strict=True)]
    plain, crowding = ~trumps, crowding_at(len(hands), deal.size)
    live = (1 << len(DECK)) - 1 - sum(map(BIT.__getitem__, deal.played)) - BIT.get(deal.turned or "", 0)
    while (seat := deal.turn) is not None:
        cards, need = deal.playable, needs[seat]
        last = (seat + 1 - deal.leader) % len(hands) == 0
        # Tricks that the hand is worth beyond those that it needs. The thresholds did best in self-play.
        spare = strength[seat] - need
        if not cards & cards - 1:
            card = _LAST[cards.bit_length()]
        elif seat == thinker and need >= 0:
            card = steer(deal, seat, needs, live, trumps, crowding)
        elif seat != thinker and (whim := whims[len(deal.played)]) < _WHIMSY:
            card = cards_in(cards)[whim % cards.bit_count()]
        elif seat == deal.leader:
            if need <= 0 or spare > 1.5:
                card = _lowest(cards & plain or cards)
            else:
                card = _highest(cards if need >= cards.bit_count() - 1 else cards & plain or cards)
        else:
            takers = cards & deal.threats
            losers = cards - takers
            if takers and need > 0 and (spare < 0.4 or not losers):
                cheaply = (last or not takers & deal.led) and spare < 0
                card = _LAST[(takers & -takers if cheaply else takers).bit_length()]
            elif not losers:
                card = _LAST[(takers if last else takers & -takers).bit_length()]
            elif need > 0 and spare < 0.6:
                card = _lowest(losers & plain or losers)
            else:
                card = _highest(losers & trumps or losers)
        strength[seat] -= worth[card]
        live -= BIT[card]
        apply(card)
        if last:
            needs[winners[-1]] -= 1
    return [planowanie.points_for(rules, bid, bid - need) for bid, need in zip(tally.bids, needs, strict=True)]


def _penalties(play: PenaltyPlay, contract: str) -> None:
    costly, apply = penalty_cards(contract), play.apply
    dear, tricks_cost = costly & (KING | QUEENS), "tricks" in penalties_in(contract)
    # Cards that may have to take a dear one.
    exposed = sum(beaten_by(card, None) for card in cards_in(dear)) & ~dear if dear != KING | QUEENS else 0
    left, trick = sum(play.hands), sum(map(BIT.__getitem__, play.played[len(play.winners) * 4 :]))
    while (seat := play.turn) is not None:
        cards = play.playable
        if seat == play.leader:
            others, trick = left - play.hands[seat], 0
            live = sum(mask for mask in SUIT_MASK.values() if others & mask)
            card = _lowest(cards & live & ~dear or cards & live or cards)
        elif not cards & cards - 1:
            card = _LAST[cards.bit_length()]
        else:
            takers, last = cards & play.threats, (seat + 1) % 4 == play.leader
            losers = cards - takers
            if last and takers & ~costly and not (tricks_cost or trick & costly or losers & dear):
                card = _highest(takers & ~costly)
            elif losers:
                card = _highest(losers & dear or losers & exposed or losers & costly or losers)
            else:
                card = (_highest if last else _lowest)(takers & ~dear or takers)
        left -= BIT[card]
        trick += BIT[card]
        apply(card)


@lru_cache(maxsize=1 << 16)
def _laying(holding: Hand, card: Card) -> float:
    return worth_laying(cards_in(holding), card)


def _layout(play: Layout) -> None:
    while (seat := play.turn) is not None:
        cards, hand = cards_in(play.playable), play.hands[seat]
        play.apply(max(cards, key=lambda card: _laying(hand & _SUIT_OF[card], card)) if cards[1:] else cards[0])
