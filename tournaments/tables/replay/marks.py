"""Reads where a game's confirmed mistakes are, across all its deals."""

import json
import zlib
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from games.decisions import Decision
from tournaments.models import Mistake, Table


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
    # The mistakes that the bot made in a person's place, and those that "Play on from here" copied.
    stood_in: Collection[Mark] = ()
    copied: Collection[Mark] = ()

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
    rows = list(table.analyses.order_by("deal").values_list("deal", "decisions", "par", "moved_at"))
    marks = Marks(
        decisions={deal: [*map(Decision.from_json, stored)] for deal, stored, *__ in rows},
        growing=any(moved_at for *__, moved_at in rows),
        version=f"{zlib.crc32(json.dumps(rows, default=str).encode()):x}",
    )
    made = Mistake.objects.filter(analysis__table=table).values_list(
        "analysis__deal", "number", "seat__number", "by_bot", "seat__player", "seat__guest"
    )
    for_a_person = {
        Mark(deal, number - 1, seat): by_bot and bool(player or guest)
        for deal, number, seat, by_bot, player, guest in made
    }
    # Only a deal that has been valued has its rows.
    valued = {deal for deal, __, par, __ in rows if par is not None}
    return marks._replace(
        stood_in={mark for mark, stood_in in for_a_person.items() if stood_in},
        copied={mark for mark in marks.found if mark.deal in valued and mark not in for_a_person},
    )
