"""The names that rounds have in place of their numbers."""

from django.utils import translation

from tournaments.competition.draw.titles import round_titles
from tournaments.models import Stage


def round_names(stage: Stage) -> dict[int, str]:
    """Return the English names of a drawn knockout's rounds, by their number within it.

    They have names only with fixtures or after a league, where nobody counts rounds. A numbered title is left out.
    """
    if not (stage.bracket and (stage.fixtures or stage.tournament.plans[0].league)):
        return {}
    with translation.override("en"):
        return {number: title for number, title in round_titles(stage.bracket).items() if not title[-1:].isdecimal()}
