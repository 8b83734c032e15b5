"""Trick play, shared by Planowanie and the penalty contracts of Trix.

Each seat plays one card, and must follow the suit led if it can. The highest trump takes the trick,
or else the highest card of the suit led, and its player leads next.
"""

from collections.abc import Sequence
from typing import Final

from engine.cards import BIT, DECK, SUIT_MASK, SUITS, Card, Hand, card_name, suit_name
from engine.errors import IllegalMove
from engine.moves import Move, out_of_place
from engine.views import Trick


def cards_that_beat(card: Card, trump: str | None) -> Hand:
    """Return the cards that would take over a trick which `card` is winning."""
    higher = SUIT_MASK[card[1]] & -(BIT[card] << 1)
    return higher if trump is None or card[1] == trump else higher | SUIT_MASK[trump]


# All that `apply` needs to know of a card, in one look-up for each choice of trump.
_FACTS: Final = {
    trump: {card: (BIT[card], SUIT_MASK[card[1]], cards_that_beat(card, trump)) for card in DECK}
    for trump in (None, *SUITS)
}
_NOT_A_CARD: Final = (0, 0, 0)
_NEXT: Final = {seats: (*range(1, seats), 0) for seats in range(2, 8)}


class TrickPlay:
    """The state of play in tricks: the hands, the cards played, and whose turn it is."""

    __slots__ = (
        "_facts",
        "_next",
        "first_leader",
        "hands",
        "leader",
        "led",
        "playable",
        "played",
        "threats",
        "turn",
        "winner",
        "winners",
    )

    def __init__(self, hands: Sequence[Hand], leader: int, trump: str | None) -> None:
        self.hands = list(hands)
        self.turn: int | None = leader
        # The cards that the seat on turn may play: none while it must do something else.
        self.playable = hands[leader]
        self.first_leader = self.leader = self.winner = leader
        self.played: list[Card] = []
        self.winners: list[int] = []
        self._facts = _FACTS[trump]
        self._next = _NEXT[len(hands)]
        # In the open trick: the suit led, and the cards that would take it over.
        self.led = self.threats = 0

    def apply(self, move: Move) -> None:
        bit, suit, threats = self._facts.get(move, _NOT_A_CARD)
        seat = self.turn
        if seat is None:
            raise out_of_place(move, "deal_over", None)
        if not bit & self.playable:
            return self._apply_other(move, seat)
        hands = self.hands
        hands[seat] -= bit
        self.played.append(move)
        leader = self.leader
        if seat == leader:
            self.led = suit
            self.winner = seat
            self.threats = threats
        elif bit & self.threats:
            self.winner = seat
            self.threats = threats
        seat = self._next[seat]
        if seat == leader:
            seat = self.leader = self.winner
            self.winners.append(seat)
            self.playable = hand = hands[seat]
            self.turn = seat if hand else None
        else:
            hand = hands[seat]
            self.playable = hand & self.led or hand
            self.turn = seat

    def _apply_other(self, move: Move, seat: int) -> None:
        """Handle a move that is not a playable card. In this base class that always raises an error."""
        if move not in BIT:
            raise out_of_place(move, "must_play", seat)
        if not BIT[move] & self.hands[seat]:
            raise IllegalMove("not_held", seat, card=card_name(move))
        lead = self.played[len(self.winners) * len(self.hands)]
        raise IllegalMove("follow_suit", seat, suit=suit_name(lead[1]))

    def tricks(self) -> tuple[Trick, ...]:
        """Return the finished tricks, in order."""
        cards = zip(*[iter(self.played)] * len(self.hands), strict=False)
        return tuple(map(Trick, [self.first_leader, *self.winners], cards, self.winners))

    def open_trick(self) -> Trick | None:
        cards = self.played[len(self.winners) * len(self.hands) :]
        return Trick(self.leader, tuple(cards), self.winner) if cards else None

    def taken(self) -> tuple[int, ...]:
        """Return the number of tricks that each seat has taken."""
        counts = [0] * len(self.hands)
        for winner in self.winners:
            counts[winner] += 1
        return tuple(counts)

    def _catch_up(self, twin: "TrickPlay") -> None:
        """Copy the state of play into `twin`.

        `copy` needs this because compiled classes can be made only through their constructors.
        """
        twin.hands, twin.played, twin.winners = self.hands[:], self.played[:], self.winners[:]
        twin.turn, twin.leader, twin.winner = self.turn, self.leader, self.winner
        twin.playable, twin.led, twin.threats = self.playable, self.led, self.threats
