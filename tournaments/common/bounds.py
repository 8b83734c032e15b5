"""The range of each number that an organizer sets. Services enforce it, and forms and serializers advertise it."""

from collections.abc import Mapping
from typing import Any, Final, TypedDict

from django import forms

from tournaments.common import limits
from tournaments.common.errors import Refused


class Bounds(TypedDict, total=False):
    """Keywords for an `IntegerField`, of a form or of a serializer."""

    min_value: int
    max_value: int


# By the name of the field that holds the number.
BOUNDS: Final = {
    "round_minutes": Bounds(min_value=1, max_value=limits.ROUND_MINUTES),
    "cap": Bounds(min_value=1, max_value=limits.ENTRANTS),
    "grace_minutes": Bounds(min_value=0, max_value=limits.ROUND_MINUTES),
    "break_seconds": Bounds(min_value=0, max_value=limits.MOVE_SECONDS),
    "move_seconds": Bounds(min_value=1, max_value=limits.MOVE_SECONDS),
    "bank_seconds": Bounds(min_value=0, max_value=limits.MOVE_SECONDS),
    "other_points": Bounds(min_value=0),
    "best": Bounds(min_value=1, max_value=limits.SEASON_TOURNAMENTS),
}
# These only keep out the absurd. A game's rules, or the stages' checks, then say what is possible.
SCORE: Final = Bounds(min_value=-1_000_000, max_value=1_000_000)
DEAL: Final = Bounds(min_value=1, max_value=1000)
HEADCOUNT: Final = Bounds(min_value=1, max_value=limits.ENTRANTS)


def check_bounds(values: Mapping[str, Any]) -> None:
    """Refuse the first of these values that is outside its field's range."""
    for name, value in values.items():
        if name in BOUNDS:
            try:
                forms.IntegerField(required=False, **BOUNDS[name]).clean(value)
            except forms.ValidationError as error:
                raise Refused(error.messages[0], field=name) from None
