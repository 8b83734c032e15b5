"""Plays a sampled deal of Trix to its end, fast. Each seat goes by its own hand and what lies face up.

The quick bot's rules of thumb would do, but it needs a view built for every move."""

from typing import Final

from engine.bots.laying import order_out
from engine.bots.quick import quick_move
from engine.cards import BIT, DECK, RANKS, SUIT_MASK, Card, Hand, all_of_rank, cards_in
from engine.moves import Move
from engine.tricks import cards_that_beat
from engine.trix import scoring
from engine.trix.contracts import KING, QUEENS, penalties_in, penalty_cards
from engine.trix.deal import TrixDeal
from engine.trix.layout import Layout
from engine.trix.penalties import PenaltyPlay

_ROW: Final = 0x1FFF
_OF_RANK: Final = (0, *map(all_of_rank, RANKS))
# By a hand's `bit_length`: its last card.
_LAST: Final = ("", *DECK)


def play_out(start: TrixDeal, move: Move) -> float:
    """Make a move in a copy of the deal, play to the end, and return the points of the mover's side.

    If the move chooses a contract, the points are relative to an average side's in that contract.
    """
    seat, deal = start.turn, start.copy()
    assert seat is not None
    deal.apply(move)
    while deal.play is None:
        deal.apply(quick_move(deal.view(deal.turn)))
    if isinstance(deal.play, Layout):
        tally = scoring.TrixTally(deal.contract, out=order_out(deal.play))
    else:
        _penalties(deal.play, deal.contract)
        tally = deal.tally()
    points = scoring.score(deal.rules, tally)
    side = points[seat % 2 :: 2] if deal.rules.partners else [points[seat]]
    # Every contract must be played some time, so what it costs everyone is no reason to put it off.
    return sum(side) - (0 if start.contract else sum(points) * len(side) / 4)


def _highest(cards: Hand) -> Card:
    return _LAST[
        (cards & _OF_RANK[((cards | cards >> 13 | cards >> 26 | cards >> 39) & _ROW).bit_length()]).bit_length()
    ]


def _lowest(cards: Hand) -> Card:
    ranks = (cards | cards >> 13 | cards >> 26 | cards >> 39) & _ROW
    return _LAST[(cards & _OF_RANK[(ranks & -ranks).bit_length()]).bit_length()]


def _penalties(play: PenaltyPlay, contract: str) -> None:
    costly, apply = penalty_cards(contract), play.apply
    dear, tricks_cost = costly & (KING | QUEENS), "tricks" in penalties_in(contract)
    # Cards that may have to take a dear one.
    exposed = sum(cards_that_beat(card, None) for card in cards_in(dear)) & ~dear if dear != KING | QUEENS else 0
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
