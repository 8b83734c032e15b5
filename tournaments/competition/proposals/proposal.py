"""A round before it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tournaments.competition.draw.seating_constraints import Wishes
from tournaments.competition.results.state import Course
from tournaments.models import KeptApart


@dataclass
class Proposal:
    """The last four are as in `RoundPlan`."""

    tables: list[Sequence[int]] = field(default_factory=list)
    sitting_out: list[int] = field(default_factory=list)
    joined: list[tuple[int, int]] = field(default_factory=list)
    by_lot: Sequence[int] = ()
    matches: list[Sequence[Any]] = field(default_factory=list)
    ahead: list[Sequence[Any]] = field(default_factory=list)


def wishes_of(course: Course) -> Wishes:
    fixed = {entrant: entry.fixed_table for entrant, entry in course.entries.items() if entry.fixed_table}
    return Wishes(fixed, list(KeptApart.objects.filter(one__tournament=course.tournament).values_list("one", "other")))
