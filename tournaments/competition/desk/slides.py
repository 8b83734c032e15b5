"""Dividing a list into the projector's slides and columns, so that every name is shown whole.

Lengths are in em, and projector.css gives the same ones to the parts of a row.
"""

from collections.abc import Sequence
from itertools import count, groupby
from typing import Any, Final, NamedTuple

from tournaments.common.typesetting import width, wrap

SMALL: Final = 0.7
_LINE, _PADDING, _LABELS, _GUTTER = 1.15, 0.35, 1.0, 1.2
_MOST_COLUMNS: Final = 3
# A browser does not set text exactly as it is measured here.
_SLACK: Final = 0.15


class Room(NamedTuple):
    """The space for a list. It is that of a 4:3 screen until the browser reports its own."""

    width: int = 23
    height: int = 20


class Row(NamedTuple):
    """One item of a list, with what decides the space that it needs."""

    item: Any
    # Each starts a line, and has a size.
    texts: Sequence[tuple[str, float]]
    # The width of the figures on either side of them.
    beside: float = 0
    # Rows of one section lie under one line of labels.
    section: Any = None
    # Any height that it needs between its lines.
    spacing: float = 0

    def height(self, column: float) -> float:
        """Return its height in a column of this width."""
        room = self._room(column)
        lines = sum(len(wrap(text, size, room)) * size for text, size in self.texts)
        return _LINE * lines + _PADDING + self.spacing

    def fits(self, column: float) -> bool:
        """Whether a column of this width would keep each of its words on one line."""
        return all(width(word, size) <= self._room(column) for text, size in self.texts for word in text.split())

    def _room(self, column: float) -> float:
        return max(column - self.beside - _SLACK, 2)


Column = list[Row]


class Slide(NamedTuple):
    kind: str
    # Those at the end may be empty.
    columns: Sequence[Column]


def divide(kind: str, rows: Sequence[Row], room: Room) -> list[Slide]:
    """Return the fewest slides that hold these rows, in the fewest columns that allow that."""
    ways = []
    for across in range(1, _MOST_COLUMNS + 1):
        column = (room.width - _GUTTER * (across - 1)) / across
        if across == 1 or all(row.fits(column) for row in rows):
            columns = _fill(rows, column, room.height)
            ways.append([Slide(kind, each) for each in _in_slides(columns, across, column)])
    return min(ways, key=len)


def _in_slides(columns: list[Column], across: int, column: float) -> list[list[Column]]:
    """Group columns into slides, and in a list of one section, spread the last slide's rows evenly over its width."""
    *full, last = (columns[at : at + across] for at in range(0, len(columns), across))
    rows = [row for each in last for row in each]
    if across > 1 and rows and rows[-1].section == columns[0][0].section:
        last = next(each for height in count(1) if len(each := _fill(rows, column, height)) <= across)
    return [*full, last + [[]] * (across - len(last))]


def _fill(rows: Sequence[Row], column: float, most: float) -> list[Column]:
    """Put rows into columns of this width and at most this height. A section that one column can hold is not split."""
    columns: list[Column] = [[]]
    used = 0.0
    for __, section in groupby(rows, lambda row: row.section):
        heights = [(row, row.height(column)) for row in section]
        whole = _LABELS + sum(height for __, height in heights)
        used = most if whole <= most < used + whole else used + _LABELS
        for row, height in heights:
            if columns[-1] and used + height > most:
                columns.append([])
                used = _LABELS
            columns[-1].append(row)
            used += height
    return columns
