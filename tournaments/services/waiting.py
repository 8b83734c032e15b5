"""The cap on registration, and the waiting list behind it. Call these with the tournament locked."""

from tournaments.models import Entrant, Tournament
from tournaments.services import history
from tournaments.services.history import Action
from tournaments.services.locking import drop_preview
from tournaments.sights.waiting import Queue

Status = Entrant.Status


def status_on_entry(tournament: Tournament) -> str:
    """A name that is added once play has begun belongs to someone who has just walked in."""
    return Status.EXPECTED if tournament.check_in and not tournament.rounds.started().exists() else Status.PRESENT


def admit_waiting(tournament: Tournament) -> None:
    """In order of registering, until round 1. After that only the director knows who is still in the room."""
    if not tournament.entrants.filter(status=Status.WAITING).exists() or tournament.rounds.started().exists():
        return
    if admitted := [each for each in Queue(tournament).first if isinstance(each, Entrant)]:
        tournament.entrants.filter(pk__in=[each.pk for each in admitted]).update(status=status_on_entry(tournament))
        drop_preview(tournament)
        history.record(tournament, Action.ADMITTED, None, *admitted)
