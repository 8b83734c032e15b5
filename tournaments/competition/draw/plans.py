"""The items of a `RoundPlan`'s lists. Each is stored as a JSON list, so the order of its fields must not change."""

from collections.abc import Sequence
from typing import NamedTuple


class Newcomer(NamedTuple):
    """An entrant who joins a stage."""

    entrant: int
    group: int


class LineUp(NamedTuple):
    """Who is due at one match of a knockout."""

    match: int
    # None where nobody came through.
    entrants: Sequence[int | None]
    # Those of them who were not there.
    gone: Sequence[int]


class PlannedRound(NamedTuple):
    """One group's seating in a later round of a rotation."""

    group: int
    tables: Sequence[Sequence[int]]
    sitting_out: Sequence[int]
