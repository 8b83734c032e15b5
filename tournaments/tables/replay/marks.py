"""Reads where a game's confirmed mistakes are, across all its deals."""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.decisions import Decision
from tournaments.models import Table


class Mark(NamedTuple):
    """The position before a mistake, and the seat that went on to make it."""

    deal: int
    move: int
    seat: int


class Marks(NamedTuple):
    """A game's analysis, as far as it has got."""

    # By deal.
    decisions: Mapping[int, Sequence[Decision]]
    # Whether any deal is still being analysed.
    growing: bool
    # Changes whenever any deal's analysis does.
    version: str

    @property
    def found(self) -> list[Mark]:
        """The mistakes, in the order of play."""
        return sorted(
            Mark(deal, each.number - 1, each.seat)
            for deal, decisions in self.decisions.items()
            for each in decisions
            if each.mistake
        )


def get_marks(table: Table) -> Marks:
    rows = list(table.analyses.order_by("deal").values_list("deal", "decisions", "moved_at"))
    return Marks(
        decisions={deal: [*map(Decision.from_json, stored)] for deal, stored, __ in rows},
        growing=any(moved_at for *__, moved_at in rows),
        version=f"{zlib.crc32(json.dumps(rows, default=str).encode()):x}",
    )
