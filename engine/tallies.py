"""Checks shared by both games' tallies."""

from collections.abc import Sequence

from engine.errors import BadTally


def check_counts(what: str, counts: Sequence[int], seats: int, total: int | None = None) -> None:
    """`what` is "bids", or the name of a Trix penalty."""
    if len(counts) != seats or min(counts) < 0:
        raise BadTally("tally_seats", what=what, seats=seats)
    if total is not None and sum(counts) != total:
        raise BadTally("tally_sum", what=what, total=total, found=sum(counts))
