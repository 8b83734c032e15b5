"""Admitting entrants from the waiting list, up to the cap. Call these functions with the tournament locked."""

from tournaments.common import history, snapshots
from tournaments.common.history import Action
from tournaments.competition.registration.queue import Queue
from tournaments.competition.rounds.stale_previews import checking_preview
from tournaments.models import Entrant, Tournament

Status = Entrant.Status


def status_on_entry(tournament: Tournament) -> str:
    """Return a new entrant's status: expected if the tournament has check-in and has not begun, otherwise present.

    A name that is added once play has begun belongs to someone who has just walked in.
    """
    return Status.EXPECTED if tournament.check_in and not tournament.rounds.started().exists() else Status.PRESENT


def admit_waiting(tournament: Tournament) -> None:
    """Give any free places to those on the waiting list, in order of registering.

    It does nothing once round 1 has started, because only the organizer then knows who is still in the room.
    """
    if not tournament.entrants.filter(status=Status.WAITING).exists() or tournament.rounds.started().exists():
        return
    if first := [each.pk for each in Queue(tournament).first if isinstance(each, Entrant)]:
        with checking_preview(tournament):
            admitted = tournament.entrants.filter(pk__in=first).set_status(status_on_entry(tournament))
        history.record(tournament, Action.ADMITTED, None, *admitted, values=snapshots.of_entrants(admitted, "status"))
