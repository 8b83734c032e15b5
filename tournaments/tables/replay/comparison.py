"""Compares what the tables of a duplicate round did with the same cards."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Final, NamedTuple

from engine.rules import by_side, side_scores
from games.models import DealResult
from tournaments.competition.standings.duplicate import percentages
from tournaments.models import Table
from tournaments.tables.selectors import with_seats

_MOST_SHOWN: Final = 30


class Outcome(NamedTuple):
    """One table's result in a duplicate deal."""

    table: Table
    tally: dict[str, Any]
    # These three are by side.
    names: Sequence[str]
    points: Sequence[int]
    percentages: Sequence[Fraction]


def comparison(table: Table, deal: int) -> list[Outcome]:
    """Return a duplicate deal's results at the round's tables: this table first, then the lowest numbered.

    The list is empty unless the table is duplicate, and the deal counts at two tables or more.
    """
    if not table.duplicate:
        return []
    partners, results = (
        table.of_tournament.partners,
        DealResult.objects.filter(game__table__round=table.round_id, number=deal, voided=False),
    )
    rows = list(results.order_by("game__table__number").values_list("game__table", "tally", "points"))
    shares = percentages({pk: side_scores(points, partners) for pk, _, points in rows})
    shown = sorted(rows, key=lambda row: row[0] != table.pk)[:_MOST_SHOWN] if shares else []
    tables = with_seats(Table.objects.all()).in_bulk([pk for pk, *_ in shown])
    return [
        Outcome(
            tables[pk],
            tally,
            [" / ".join(side) for side in by_side([seat.name for seat in tables[pk].seats.all()], partners)],
            side_scores(points, partners),
            shares[pk],
        )
        for pk, tally, points in shown
    ]
