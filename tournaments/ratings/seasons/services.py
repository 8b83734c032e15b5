"""Setting a season up, and deleting one."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from engine.translation import gettext as _
from tournaments.common import limits
from tournaments.common.bounds import check_bounds
from tournaments.common.errors import Refused
from tournaments.common.names import clean_name
from tournaments.competition.setup.checks import check_place_points
from tournaments.models import Season


@transaction.atomic
def save_season(*, season: Season, tournaments: Sequence[str] | None = None, **settings: Any) -> Season:
    """Validate and save a new or changed season.

    `tournaments` are tournament keys. Whatever is left out stays as it is.
    """
    check_bounds(settings)
    for name, value in settings.items():
        setattr(season, name, value)
    season.name = clean_name(season.name)
    if not any(season.place_points):
        raise Refused(_("Say what each place is worth, from first down."), field="place_points")
    check_place_points(season.place_points, most=limits.SEASON_PLACES)
    if season.other_points > season.place_points[-1]:
        raise Refused(_("That is more than the last of the places above gets."), field="other_points")
    season.save()
    if tournaments is not None:
        found = season.club.tournaments.filter(key__in=tournaments[: limits.SEASON_TOURNAMENTS])
        if len(tournaments) > limits.SEASON_TOURNAMENTS or len(found) < len(set(tournaments)):
            raise Refused(
                _("Choose up to {most} of this club’s tournaments.").format(most=limits.SEASON_TOURNAMENTS),
                field="tournaments",
            )
        season.tournaments.set(found)
    return season


def delete_season(*, season: Season) -> None:
    """Delete a season. Its tournaments stay."""
    season.delete()
