"""The neural network's input features, called signs: numbered facts that describe a Planowanie move.

They use only the mover's own hand and what lies face up. After any change here, fit the weights again.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from math import floor
from typing import Any, Final

from engine.bots.table import TableMemory
from engine.cards import BIT, SUIT_MASK, Card, Hand, cards_in
from engine.tricks import cards_that_beat

Signs = tuple[int, ...]

_NUMBERS: Final = count()


def _kind(*sizes: int) -> Any:
    """Build nested lists of these sizes, with a new sign number for each combination of answers."""
    return [_kind(*sizes[1:]) for _ in range(sizes[0])] if sizes else next(_NUMBERS)


# Of a suit, and of each card kept in it. The first answer is whether it is trumps.
_FROM_TOP: Final = _kind(2, 10, 3)
_FROM_BOTTOM: Final = _kind(2, 8, 3)
_LENGTH: Final = _kind(2, 6, 11)
_ENDS: Final = _kind(2, 4, 4, 3)
_RUN_OUT: Final = _kind(2, 2, 2, 3)
# Of the mover and the table.
_NEED: Final = _kind(22)
_LEFT: Final = _kind(22)
_ENDGAME: Final = _kind(6, 6)
_SEATS: Final = _kind(6)
_SPARE: Final = _kind(20)
_CROWDING: Final = _kind(6)
_UNWANTED: Final = _kind(9, 3)
# Of each other seat. The first answer is whether it sits next, across or before.
_THEIR_NEED: Final = _kind(3, 5, 3)
_THEIR_STRENGTH: Final = _kind(3, 9)
# Of a bid.
_BIDS_TO_COME: Final = _kind(4)
_BIDS_MADE: Final = _kind(4)
# Of a card. All but the first tell whether it will hold the trick.
_PLAY: Final = _kind(3, 2, 2, 4)
_HIGHER: Final = _kind(3, 10, 2)
_LOWER: Final = _kind(2, 8)
_FOLLOWERS: Final = _kind(3, 11)
_TO_PLAY: Final = _kind(3, 2, 2, 2)
SIGNS: Final = next(_NUMBERS)

_ABOVE: Final = {card: cards_that_beat(card, None) for card in BIT}


def signs_by_move(table: TableMemory, others: Hand) -> Iterator[Signs]:
    """Yield the signs of each legal move, in the order of the legal moves.

    `others` is the cards that the other seats may hold.
    """
    deal, seat = table.deal, table.seat
    hand, seats = deal.hands[seat], len(deal.hands)
    held, to_come = hand.bit_count(), (deal.leader - seat - 1) % seats
    strength = sum(map(table.worth.__getitem__, cards_in(hand)))
    unwanted = held - sum([need for other, need in table.needs.items() if need > 0 and other != seat])
    # The share of those cards that was dealt, in sixths.
    dealt, undealt = (seats - 1) * deal.size, others.bit_count() + held - sum(deal.hands).bit_count()
    setting: Signs = (_SEATS[seats - 2], _CROWDING[6 * dealt // (dealt + undealt + 1)])
    suits = {name: _suit(table, seat, hand, others, suit) for name, suit in SUIT_MASK.items()}
    if not deal.playable:
        setting += (_BIDS_TO_COME[min(to_come, 3)], _BIDS_MADE[min(len(table.bids), 3)])
        setting = sum(suits.values(), setting + _rivals(table, seat, 0, None))
        for bid in map(int, deal.legal_moves()):
            unbid = floor(unwanted - bid - to_come * held / seats + 0.5)
            yield (*setting, *_prospects(bid, held, strength), _UNWANTED[_within(unbid + 4, 8)][2])
        return
    aim, leading = table.aim(seat), seat == deal.leader
    demand = _UNWANTED[_within(unwanted - aim + 4, 8)]
    rivals: dict[bool, Signs] = {}
    for card in cards_in(deal.playable):
        bit, suit = BIT[card], SUIT_MASK[card[1]]
        takes = leading or bit & deal.threats > 0
        if takes not in rivals:
            rivals[takes] = (*setting, demand[takes], *_rivals(table, seat, to_come, None if takes else deal.winner))
        kept = suits | {card[1]: _suit(table, seat, hand - bit, others, suit)}
        yield sum(
            kept.values(),
            rivals[takes]
            + _prospects(aim - (takes and not to_come), held - 1, strength - table.worth[card])
            + _card(table, seat, card, others, takes, to_come),
        )


def _within(value: int, most: int) -> int:
    return 0 if value < 0 else most if value > most else value


def _prospects(need: int, left: int, strength: float) -> Signs:
    return (
        _NEED[_within(need + 1, 21)],
        _LEFT[_within(left, 21)],
        _ENDGAME[_within(need + 1, 5)][_within(left, 5)],
        _SPARE[_within(floor((strength - need) * 3 + 10), 19)],
    )


def _rivals(table: TableMemory, seat: int, to_come: int, winner: int | None) -> Signs:
    seats, signs = len(table.lacking), []
    for other, need in table.needs.items():
        if after := (other - seat) % seats:
            place = 0 if after == 1 else 2 if after == seats - 1 else 1
            signs.append(_THEIR_NEED[place][_within(need + 1, 4)][1 if after <= to_come else 2 * (other == winner)])
            signs.append(_THEIR_STRENGTH[place][_within(floor(table.unspent[other] * 2 + 2), 8)])
    return tuple(signs)


def _suit(table: TableMemory, seat: int, hand: Hand, others: Hand, suit: Hand) -> Signs:
    trump = suit == table.trumps
    signs, exit = _holding(hand & suit, others & suit, trump)
    for other, lacking in enumerate(table.lacking):
        if lacking & suit and other != seat:
            signs += (_RUN_OUT[trump][table.needs[other] > 0][not table.trumps & ~lacking][exit],)
    return signs


@lru_cache(maxsize=1 << 14)
def _holding(holding: Hand, others: Hand, trump: bool) -> tuple[Signs, int]:
    """Return the signs of a holding in one suit, and a code for how it can lose a trick in that suit.

    The code is 0 with no card in the suit, 1 with a low card, and 2 with neither.
    """
    length, unseen = holding.bit_count(), others.bit_count()
    highers = [(others & _ABOVE[card]).bit_count() for card in cards_in(holding)]
    signs = [_LENGTH[trump][min(length, 5)][min(unseen, 10)]]
    for below, higher in enumerate(highers):
        signs.append(_FROM_TOP[trump][min(higher, 9)][min(length - 1 - below, 2)])
        signs.append(_FROM_BOTTOM[trump][min(unseen - higher, 7)][min(below, 2)])
    if not holding:
        return tuple(signs), 0
    lower = unseen - highers[0]
    return (*signs, _ENDS[trump][min(highers[-1], 3)][min(lower, 3)][min(length, 3) - 1]), 1 + (lower >= 2)


def _card(table: TableMemory, seat: int, card: Card, others: Hand, takes: bool, to_come: int) -> Signs:
    suit, leading = SUIT_MASK[card[1]], seat == table.deal.leader
    trump, led = suit == table.trumps, suit if leading else table.deal.led
    signs: Signs = (_PLAY[0 if leading else 1 if suit == led else 2][trump][takes][min(to_come, 3)],)
    if takes and to_come:
        higher, kind = (others & _ABOVE[card]).bit_count(), trump if suit == led else 2
        signs += (
            _HIGHER[kind][min(higher, 9)][to_come > 1],
            _LOWER[trump][min((others & suit).bit_count() - higher, 7)],
            _FOLLOWERS[kind][min((others & led).bit_count(), 10)],
        )
        for step in range(1, to_come + 1):
            lacking = table.lacking[other := (seat + step) % len(table.lacking)]
            signs += (_TO_PLAY[kind][lacking & led > 0][not table.trumps & ~lacking][table.needs[other] > 0],)
    return signs
