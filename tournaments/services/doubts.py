"""The director decides on an advancement that a correction has made wrong."""

from django.db import transaction

from tournaments.errors import Conflict
from tournaments.models import Account, RoundPlan, Tournament
from tournaments.services import attendance, history
from tournaments.services.history import Action
from tournaments.services.locking import lock


@transaction.atomic
def decide(*, tournament: Tournament, by: Account | None, number: int, put_right: bool) -> None:
    """On who went through to round `number`. Putting it right changes only the games still to be drawn."""
    lock(tournament)
    plan = RoundPlan.objects.filter(round__in=tournament.rounds.filter(number=number)).first()
    if plan is None or not any(doubt["missed"] or doubt["lucky"] for doubt in plan.doubts):
        raise Conflict("There is nothing to decide about that round.")
    swaps = [swap for doubt in plan.doubts for swap in zip(doubt["lucky"], doubt["missed"], strict=False)]
    plan.doubts = [{**doubt, "missed": [], "lucky": []} for doubt in plan.doubts]
    plan.save(update_fields=["doubts"])
    for lucky, missed in swaps if put_right else ():
        attendance.replace_qualifier(leaver=tournament.entrants.get(pk=lucky), by=by, entrant=missed, withdraw=False)
    if not put_right:
        history.record(tournament, Action.LET_STAND, by, number=number)
