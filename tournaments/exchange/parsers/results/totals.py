"""The rows that only add other rows up, in a sheet that has a row for each game."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Final

from engine.translation import gettext as _
from tournaments.exchange.parsers.faults import RowErrors
from tournaments.exchange.parsers.grids import Row
from tournaments.exchange.parsers.headings import is_total, words_in
from tournaments.exchange.parsers.layout import Layout
from tournaments.exchange.parsers.results.options import COLUMNS, LABELS
from tournaments.exchange.parsers.results.scores import number_in

_SUMMARY_WORDS: Final = set(
    words_in(
        "average avg mean wins won games played best worst max min rank ranking place score points "
        "średnia wygrane miejsce gry punkty المعدل المتوسط الفوز الترتيب"
    )
)
_ROUNDING: Final = 0.051

# By column.
Scores = Mapping[int, float]


def split_off_totals(layout: Layout, rows: Sequence[Row], faults: RowErrors) -> tuple[list[Row], list[Row]]:
    """Return the rows that may hold games, and the rows of totals. One that is nearly a total is added to `faults`."""
    stamps = layout.columns("date", *LABELS)
    results = set(layout.columns(*{*layout.roles} - {"", "date", *LABELS}))
    games, totals, in_all, evening, summing = [], [], _Sums(), _Sums(), False
    for row in rows:
        at, first = next(row.filled())
        labelled, stamped = at not in results and _labels_a_total(first), any(map(row.cell, stamps))
        # Below a total come the wins and the averages, until a date or label begins more games.
        summing = labelled or (summing and bool(stamps) and not stamped and any(row.cells[at + 1 :]))
        if not summing and layout.kind == COLUMNS:
            scores = {
                at: score for at, cell in row.filled() if at in results and (score := number_in(cell)) is not None
            }
            if stamped or not scores:
                evening = _Sums() if any(map(row.cell, layout.columns("date"))) or not scores else evening
            elif in_all.match(scores) or evening.match(scores):
                summing = True
            elif stamps and (in_all.nearly_match(scores) or evening.nearly_match(scores)):
                cause = _(
                    "this is nearly the sum of the rows above. Write “Total” beside it, or the date if it is a game"
                )
                faults.add(layout.grid.where(row), cause)
            for sums in () if summing else (in_all, evening):
                sums.add(scores)
        if summing:
            totals.append(row)
            evening, summing = _Sums(), labelled
        else:
            games.append(row)
    return games, totals


def _labels_a_total(cell: str) -> bool:
    if cell[0].isdecimal():
        return False
    words = words_in(cell[:40])
    return is_total(cell) or (bool(words) and all(word in _SUMMARY_WORDS or is_total(word) for word in words))


class _Sums:
    """Each player's total so far, by which a row of totals is known when it has no label."""

    def __init__(self) -> None:
        self._totals: defaultdict[int, float] = defaultdict(float)
        self._games: Counter[int] = Counter()
        self._rows, self._last = 0, dict[int, float]()

    def add(self, scores: dict[int, float]) -> None:
        for at, score in scores.items():
            self._totals[at] += score
            self._games[at] += 1
        self._rows, self._last = self._rows + bool(scores), scores

    def match(self, scores: Scores) -> bool:
        """Return whether these are the totals, or the means, of several rows."""
        if self._rows < 2 or scores == self._last or not any(scores.values()):
            return False
        means = any(score % 1 for score in scores.values())
        return all(abs(scores.get(at, 0) - total) < _ROUNDING for at, total in self._totals.items()) or (
            means
            and all(abs(scores.get(at, 0) - total / self._games[at]) < _ROUNDING for at, total in self._totals.items())
        )

    def nearly_match(self, scores: Scores) -> bool:
        """Return whether these are the totals but for one small slip."""
        if self._rows < 2 or scores.keys() != self._totals.keys() or min(map(abs, scores.values())) < 20:
            return False
        slips = [abs(1 - total / scores[at]) for at, total in self._totals.items() if scores[at] != total]
        return len(slips) == 1 < len(scores) and slips[0] < 0.15
