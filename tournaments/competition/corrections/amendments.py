"""What a correction has done to a game's sheet, whether in a tournament or at a kitchen table."""

from typing import NamedTuple

from games.models import DealResult
from tournaments.models import Correction


class DealChange(NamedTuple):
    """A finished deal's line of the score sheet, before and after a correction."""

    before: DealResult
    after: DealResult


class Amendment(NamedTuple):
    correction: Correction
    # Only if it corrects or voids a finished deal.
    deal: DealChange | None
