"""Trick play in a batch, shared by Planowanie and the penalty contracts."""

from dataclasses import dataclass
from typing import Any, Final

import numpy as np

from engine.bots.batches.base import ACTIONS, ALL_CARDS, CALL, CARD_OF, Array, Batch, Features, one_hot
from engine.cards import BIT, DECK, SUIT_MASK, hand_of
from engine.tricks import cards_that_beat

# By action: its card's suit, and the higher cards of that suit.
_SUIT: Final = np.array([SUIT_MASK[card[1]] for card in DECK] + [0] * (ACTIONS - CALL))
_HIGHER: Final = np.array([cards_that_beat(card, None) for card in DECK] + [0] * (ACTIONS - CALL))


@dataclass
class TrickBatch(Batch):
    trumps: Array
    taken: Array
    # The open trick: its cards, who led it and in what suit, who is taking it, and what would take it over.
    trick: Array
    leader: Array
    led: Array
    winner: Array
    threats: Array
    # In each suit, the cards above a seat's last one that would have won or lost alike. They hint at what it holds.
    spared: Array

    @classmethod
    def trick_row(cls, view: Any, trump: str | None, first_leader: int) -> dict[str, Any]:
        played, spared, threats = cls.by_seat([]), cls.by_seat([]), 0
        for leader, cards, _ in filter(None, (*view.tricks, view.trick)):
            threats = ALL_CARDS
            for order, card in enumerate(cards):
                seat, wins = (leader + order) % len(view.held), BIT[card] & threats
                played[seat] |= BIT[card]
                spared[seat] &= ~SUIT_MASK[card[1]]
                spared[seat] |= cards_that_beat(card, None) & (ALL_CARDS if wins else ~threats)
                threats = cards_that_beat(card, trump) if wins else threats
        leader = view.tricks[-1].winner if view.tricks else first_leader
        return {
            "played": played,
            "spared": spared,
            "trumps": SUIT_MASK[trump] if trump else 0,
            "taken": cls.by_seat(view.taken),
            "trick": hand_of(view.trick.cards) if view.trick else 0,
            "leader": leader,
            "led": SUIT_MASK[view.trick.cards[0][1]] if view.trick else 0,
            "winner": view.trick.winner if view.trick else leader,
            "threats": threats if view.trick else ALL_CARDS,
        }

    def live(self) -> Array:
        cards: Array = self.unseen() | self.hands[self.mover] | self.trick
        return cards

    def following(self) -> Array:
        """Return the cards that the seats on turn could play by the rule of following suit."""
        hand = self.hands[self.mover]
        return np.where(hand & self.led, hand & self.led, hand)

    def play(self, actions: Array) -> None:
        """Play the cards among these actions, and move on to the next seat in those rows."""
        mover, card, suit, higher = self.mover, CARD_OF[actions], _SUIT[actions], _HIGHER[actions]
        playing, wins = card != 0, card & self.threats != 0
        self.hands[mover] -= card
        self.held[mover] -= playing
        self.played[mover] |= card
        self.barred[mover] |= self.led & ~suit * playing
        self.spared[mover] = self.spared[mover] & ~suit | np.where(wins, higher, higher & ~self.threats)
        self.trick |= card
        self.led = np.where(self.led, self.led, suit)
        self.winner = np.where(wins, self.turn, self.winner)
        self.threats = np.where(wins, higher | self.trumps & ~suit, self.threats)
        self.turn = (self.turn + playing) % self.seats
        if len(rows := np.flatnonzero(playing & (self.turn == self.leader))):
            self.gather(rows)

    def gather(self, rows: Array) -> None:
        """Give the whole tricks in these rows to their winners."""
        self.taken[rows, self.winner[rows]] += 1
        self.turn[rows] = self.leader[rows] = self.winner[rows]
        self.trick[rows] = self.led[rows] = 0
        self.threats[rows] = ALL_CARDS

    def features(self) -> Features:
        around, unseen = self.around(), self.unseen()
        mine, barred, steps = self.hands[self.mover], self.barred[around], np.arange(self.most_seats)
        before = (self.turn - self.leader) % self.seats
        after = self.seats - 1 - before
        waiting = (steps > 0) & (steps <= after[:, None])
        return Features(
            from_top=[mine, unseen, self.threats, self.trick, *(self.spared[around].T[1:] & unseen)],
            from_bottom=[mine, self.threats],
            counted=[mine, unseen, mine & self.threats, *self.played[around].T],
            flagged=[mine, self.led, *barred.T[1:], np.bitwise_or.reduce(barred * waiting, 1)],
            facts=[
                one_hot(self.held[self.mover] - 1, 14),
                self.held[self.mover] / 8,
                one_hot(before, self.most_seats),
                one_hot(after, self.most_seats),
                around[1] == self.winner[:, None],
                mine & self.led != 0,
            ],
        )
