"""What happened in a deal of Trix, and what it scores.

>>> score(TrixRules(), TrixTally("diamonds", taken=((5, 0, 8, 0),)))
(-50, 0, -80, 0)
>>> score(TrixRules(partners=True), TrixTally("diamonds", taken=((5, 8),), by_side=True))
(-50, -80, 0, 0)
"""

from collections import Counter
from dataclasses import dataclass

from engine.cards import BIT, Card, card_name
from engine.errors import BadTally
from engine.rules import TrixRules
from engine.tallies import check_counts
from engine.trix.contracts import COUNTS, GOING_OUT, cost, doublable, penalties_in


@dataclass(frozen=True, slots=True)
class Double:
    """A doubled card, with the seat that doubled it and the seat that took it."""

    card: Card
    by: int
    taker: int
    # Who led that trick. It matters only when doublers take their own card.
    leader: int | None = None

    @property
    def penalty(self) -> str:
        return "king" if self.card == "KH" else "queens"


@dataclass(frozen=True, slots=True)
class TrixTally:
    """The outcome of a Trix deal: its contract, and the penalties taken or the order of going out."""

    contract: str
    # Counts by seat, for each of the contract's penalties in order.
    taken: tuple[tuple[int, ...], ...] = ()
    doubled: tuple[Double, ...] = ()
    # In the trix contract: the seats in order of going out.
    out: tuple[int, ...] = ()
    # Whether all of the above are for the two sides, 0 and 1, in place of the seats. A `leader` is then the other side
    # only if the doubler, and not their partner, took the card in a trick that it led.
    by_side: bool = False


def for_sides(rules: TrixRules, tally: TrixTally) -> TrixTally:
    """Return a possible tally as the same deal's tally by side."""
    if tally.by_side:
        return tally
    doubled = []
    for double in tally.doubled:
        by, taker = double.by % 2, double.taker % 2
        asked = by == taker and rules.self_capture == "leader_gains"
        doubled.append(Double(double.card, by, taker, _gainer(rules, double) % 2 if asked else None))
    taken = tuple((counts[0] + counts[2], counts[1] + counts[3]) for counts in tally.taken)
    return TrixTally(tally.contract, taken, tuple(doubled), tuple(seat % 2 for seat in tally.out), True)


def score(rules: TrixRules, tally: TrixTally) -> tuple[int, ...]:
    """Return a deal's points by seat. Raise BadTally if no deal can produce the tally.

    A tally by side puts each side's points on its first seat.
    """
    if tally.by_side:
        _check_sides(rules, tally)
    width = 2 if tally.by_side else 4
    taken = dict(zip(penalties_in(tally.contract), tally.taken, strict=True))
    for penalty, counts in taken.items():
        check_counts(penalty, counts, width, COUNTS[penalty])
    _check_doubles(rules, tally, taken)
    points = [0, 0, 0, 0]
    if tally.contract == "trix":
        if sorted(tally.out) != ([0, 0, 1, 1] if tally.by_side else [0, 1, 2, 3]):
            raise BadTally("tally_side_order" if tally.by_side else "tally_order")
        for seat, gain in zip(tally.out, GOING_OUT, strict=True):
            points[seat] += gain
    if tally.contract == "complex":
        _check_cards_fit(tally)
    for penalty, counts in taken.items():
        for seat, count in enumerate(counts):
            points[seat] -= count * cost(rules, penalty)
    for double in tally.doubled:
        points[double.taker] -= cost(rules, double.penalty)
        points[_gainer(rules, double)] += cost(rules, double.penalty)
    return tuple(points)


def _check_sides(rules: TrixRules, tally: TrixTally) -> None:
    if not rules.partners:
        raise BadTally("tally_no_sides")
    if any(len(counts) != 2 or min(counts) < 0 for counts in tally.taken):
        raise BadTally("tally_sides")
    for double in tally.doubled:
        if not {double.by, double.taker} <= {0, 1}:
            raise BadTally("tally_side_double", card=card_name(double.card))
        if double.by == double.taker and double.leader is None and rules.self_capture == "leader_gains":
            raise BadTally("tally_forced", card=card_name(double.card))


def _gainer(rules: TrixRules, double: Double) -> int:
    if double.taker != double.by or rules.self_capture == "single":
        return double.by
    if double.leader is None:
        raise BadTally("tally_leader", card=card_name(double.card))
    return double.leader


def _check_doubles(rules: TrixRules, tally: TrixTally, taken: dict[str, tuple[int, ...]]) -> None:
    seen: set[Card] = set()
    captures: Counter[tuple[str, int]] = Counter()
    for double in tally.doubled:
        if not BIT[double.card] & doublable(rules, tally.contract):
            raise BadTally("cannot_double", card=card_name(double.card))
        captures[double.penalty, double.taker] += 1
        if (
            double.card in seen
            or not {double.by, double.taker, double.leader or 0} <= {0, 1, 2, 3}
            or captures[double.penalty, double.taker] > taken[double.penalty][double.taker]
        ):
            raise BadTally("tally_side_double" if tally.by_side else "tally_double", card=card_name(double.card))
        seen.add(double.card)


def _check_cards_fit(tally: TrixTally) -> None:
    """Check that the penalty cards of a Complex tally fit into the tricks that each seat took.

    A trick holds four cards, and someone took the one card that is both a queen and a diamond.
    """
    king, queens, diamonds, tricks = tally.taken
    seats = range(len(tricks))
    takers = [double.taker for double in tally.doubled if double.card == "QD"] or seats
    for taker in takers:
        cards = [king[seat] + queens[seat] + diamonds[seat] - (seat == taker) for seat in seats]
        if queens[taker] and diamonds[taker] and all(cards[seat] <= 4 * tricks[seat] for seat in seats):
            return
    raise BadTally("tally_side_cards" if tally.by_side else "tally_cards")
