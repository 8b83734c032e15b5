"""Takes a player's answer to one of their mistakes."""

from django.db.models import F
from django.utils import timezone

from engine.moves import read_move
from engine.translation import gettext as _
from tournaments.common.errors import Refused
from tournaments.models import Mistake, Player, Retry
from tournaments.tables.retries.selectors import Position, options_in


def answer(*, mistake: Mistake, position: Position, move: str) -> None:
    """Record a try. A right one takes the mistake off the player's list, and a wrong one puts it last."""
    if (move := read_move(move)) not in position.view.legal:
        raise Refused(_("That move cannot be made in this position."), field="move")
    right = any(each.right and each.move == move for each in options_in(mistake, position))
    latest = {"move": move, "right": right, "at": timezone.now()}
    Retry.objects.update_or_create({**latest, "tries": F("tries") + 1}, {**latest, "tries": 1}, mistake=mistake)


def forget_retries(*, players: list[Player]) -> None:
    """Delete these members' tries. Call it while their practice games are still theirs."""
    Retry.objects.filter(mistake__in=Mistake.objects.made_by(players)).delete()
