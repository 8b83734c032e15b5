"""What an event says about itself: its description, venue, dates and prizes."""

from typing import Final

from engine.translation import gettext as _
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.common.names import clean_note
from tournaments.models import Tournament

DATES: Final = ("starts_on", "ends_on")
DETAILS: Final = ("description", "venue", "prizes", *DATES)


def clean_details(tournament: Tournament) -> None:
    """Tidy a tournament's details in memory. Refuse text that is too long, and dates in the wrong order."""
    tournament.venue = clean_note(tournament.venue, "venue", limits.VENUE_LENGTH)
    tournament.description = clean_note(tournament.description, "description", limits.DESCRIPTION_LENGTH, lines=True)
    tournament.prizes = clean_note(tournament.prizes, "prizes", limits.PRIZES_LENGTH, lines=True)
    if tournament.starts_on and tournament.ends_on and tournament.ends_on < tournament.starts_on:
        raise Refused(_("The last day cannot be before the first."), field="ends_on")
