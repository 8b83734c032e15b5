"""Resolving advancement conflicts, which arise when a correction changes who should have gone through."""

from django.db import transaction

from engine.translation import gettext as _
from tournaments.common import history, snapshots
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.common.locking import lock_tournament
from tournaments.competition.corrections.conflict_selectors import open_conflicts, undecided
from tournaments.competition.entrants import attendance
from tournaments.models import Account, RoundPlan, Tournament


@transaction.atomic
def decide(*, tournament: Tournament, by: Account | None, number: int, put_right: bool) -> None:
    """Resolve the conflict over who went through to round `number`, by putting it right or letting it stand.

    Putting it right changes only the games still to be drawn.
    """
    lock_tournament(tournament)
    conflict = next((each for each in open_conflicts(tournament) if each.round == number), None)
    if conflict is None:
        raise Conflict(_("There is nothing to decide about that round."))
    if put_right and not conflict.can_put_right:
        raise Conflict(_("They have no games still to be drawn in which to change places, so it can only stand."))
    plan = RoundPlan.objects.get(round__in=tournament.rounds.filter(number=number))
    swaps = list(zip(*undecided(plan.doubts), strict=False))
    plan.doubts = [{**conflict, "missed": [], "lucky": []} for conflict in plan.doubts]
    plan.save(update_fields=["doubts"])
    values = snapshots.of_rounds(tournament.rounds.filter(number=number), "doubts")
    history.record(tournament, Action.PUT_RIGHT if put_right else Action.LET_STAND, by, number=number, values=values)
    for missed, lucky in swaps if put_right else ():
        attendance.replace_qualifier(leaver=tournament.entrants.get(pk=lucky), by=by, entrant=missed, withdraw=False)
