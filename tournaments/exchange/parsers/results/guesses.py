"""A guess at the roles of some of a sheet's columns, and the doubt that may come with it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.translation import gettext as _
from tournaments.exchange.parsers.results.columns import Column
from tournaments.exchange.parsers.results.options import (
    ROLES,
)

Roles = dict[int, str]


class Guess(NamedTuple):
    """The roles that a layout would give a sheet's columns of players and results."""

    roles: Roles
    # Why it must be confirmed, if it must.
    doubt: str = ""
    # Other ways to read it: what each means, and the roles that it changes.
    answers: Sequence[tuple[str, Roles]] = ()


def between_rivals(columns: Sequence[Column], role: str) -> tuple[str, list[tuple[str, Roles]]]:
    """Return the doubt, and its answers, for several columns that could have one role."""
    one, other = (each.title[:40] for each in columns[:2])
    doubt = _("“{one}” and “{other}” could both be the column “{role}”.")
    return doubt.format(one=one, other=other, role=_(ROLES[role])), [
        (_("Use “{heading}”").format(heading=each.title[:40]), {rival.at: "" for rival in columns} | {each.at: role})
        for each in columns[:5]
    ]
