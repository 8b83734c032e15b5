"""Checks shared by both games' tallies."""

from collections.abc import Sequence

from engine.errors import BadTally


def check_counts(what: str, counts: Sequence[int], seats: int, total: int | None = None) -> None:
    """Raise BadTally unless each seat has one count of 0 or more, and they add up to `total` if it is given.

    `what` is "bids", or the name of a Trix penalty.
    """
    if len(counts) != seats or min(counts) < 0:
        raise BadTally("tally_seats", what=what, seats=seats)
    if total is not None and sum(counts) != total:
        raise BadTally("tally_sum", what=what, total=total, found=sum(counts))
