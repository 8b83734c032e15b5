"""Checks that refuse an impossible tournament set-up when it is made, before any round depends on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.competition.draw.sizes import ImpossibleDraw
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.formats.descriptions import duplicate_only
from tournaments.competition.standings.points import Scoring


@contextmanager
def refusing_the_impossible(field: str | None = None) -> Iterator[None]:
    """Turn an `ImpossibleDraw` raised in the `with` block into a `Refused` error on `field`."""
    try:
        yield
    except ImpossibleDraw as error:
        raise Refused(str(error), code="impossible_draw", field=field) from None


def refuse_idle_finalists(faults: Sequence[str], field: str | None = None) -> None:
    """Refuse with the first of `faults`, if any. They are the messages that `idle_finalists` returns."""
    if faults:
        raise Refused(faults[0], code="impossible_draw", field=field)


def check_scoring(scoring: Scoring) -> None:
    """Refuse missing or invalid place points, and a repeated tie-break."""
    points = list(scoring.place_points)
    if scoring.ranking == "places" and not any(points):
        raise Refused(_("Say what each place is worth, from first down: for example 4, 2, 1, 0."), field="place_points")
    check_place_points(points, most=7)
    if len(set(scoring.tie_breaks)) < len(scoring.tie_breaks):
        raise Refused(_("Use each tie-break once at most."), field="tie_breaks")


def check_place_points(points: list[int], most: int) -> None:
    """Refuse place points that are out of range, that rise for a lower place, or that cover more than `most` places."""
    if any(each < 0 for each in points):
        raise Refused(
            _("A place cannot be worth less than 0. Add the same number to every place instead."), field="place_points"
        )
    if len(points) > most or not all(0 <= each <= limits.PLACE_POINTS for each in points):
        raise Refused(
            ngettext(
                "Give up to {count} place, each worth 0 to {most:,}.",
                "Give up to {count} places, each worth 0 to {most:,}.",
                most,
            ).format(count=most, most=limits.PLACE_POINTS),
            field="place_points",
        )
    if points != sorted(points, reverse=True):
        raise Refused(_("A lower place cannot be worth more than a higher one."), field="place_points")


def check_ranking(ranking: str, plans: Sequence[StagePlan]) -> None:
    """Refuse a ranking that none of the stages would use."""
    if ranking != Scoring.ranking and duplicate_only(plans):
        raise Refused(
            _("Duplicate is always ranked by percentages, so it cannot be ranked by score or by places."),
            field="ranking",
        )
