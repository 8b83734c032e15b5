"""What the organizer asks of the seating: fixed tables first, then people kept apart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count


@dataclass(frozen=True)
class SeatingConstraints:
    """The entrants who must stay at a fixed table, and those who must be kept apart."""

    # By entrant, the number of the table at which they stay.
    fixed: Mapping[int, int] = field(default_factory=dict)
    apart: Sequence[tuple[int, int]] = ()

    def parties(self, seated: Iterable[int]) -> list[list[int]]:
        """Group the entrants who have a fixed table by that table, largest group first."""
        found: dict[int, list[int]] = {}
        for entrant in seated:
            if entrant in self.fixed:
                found.setdefault(self.fixed[entrant], []).append(entrant)
        return sorted(found.values(), key=len, reverse=True)

    def table_numbers(self, tables: Sequence[Sequence[int]]) -> list[int]:
        """Return the number of each table.

        A table takes the number at which most of its people are fixed. The rest count up from 1.

        >>> SeatingConstraints(fixed={7: 1}).table_numbers([[4, 5], [6, 7], [8, 9]])
        [2, 1, 3]
        """
        if not self.fixed:
            return [*range(1, len(tables) + 1)]
        wanted = [[self.fixed[each] for each in table if each in self.fixed] for table in tables]
        claims = sorted((-asked.count(number), at, number) for at, asked in enumerate(wanted) for number in asked)
        numbers: dict[int, int] = {}
        taken: set[int] = set()
        for _, at, number in claims:
            if at not in numbers and number not in taken:
                numbers[at] = number
                taken.add(number)
        free = (number for number in count(1) if number not in taken)
        return [numbers.get(at) or next(free) for at in range(len(tables))]

    def moved(self, tables: Sequence[Sequence[int]]) -> list[int]:
        """Return the entrants who do not get their fixed table in this seating."""
        numbered = zip(self.table_numbers(tables), tables, strict=True) if self.fixed else ()
        return [each for number, table in numbered for each in table if self.fixed.get(each, number) != number]

    def together(self, tables: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
        """Return the pairs of entrants who share a table although they should be kept apart."""
        at = {entrant: index for index, table in enumerate(tables if self.apart else ()) for entrant in table}
        return [(one, other) for one, other in self.apart if at.get(one, -1) == at.get(other)]
