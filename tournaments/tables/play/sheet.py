"""A game's score sheet."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.models import DealResult
from games.sides import is_by_side


class SheetLine(NamedTuple):
    """One deal's line on a score sheet, with the running totals."""

    number: int
    # The dealer, or the Kingdom's owner.
    first: int
    size: int
    kingdom: int | None
    tally: dict[str, Any]
    points: Sequence[int]
    totals: Sequence[int]
    voided: bool

    @property
    def by_side(self) -> bool:
        """Whether only what each pair took is known. Each pair's points are then on its first seat."""
        return is_by_side(self.tally)


def sheet_of(game_id: int | None) -> list[SheetLine]:
    """Return a game's score sheet: a line for each finished deal, with running totals that leave out penalties."""
    lines: list[SheetLine] = []
    for result in DealResult.objects.filter(game=game_id):
        before = lines[-1].totals if lines else [0] * len(result.points)
        totals = [total + points for total, points in zip(before, result.points, strict=True)]
        lines.append(
            SheetLine(
                result.number,
                result.first,
                result.size,
                result.kingdom,
                result.tally,
                result.points,
                totals,
                result.voided,
            )
        )
    return lines
