"""The cap on registration, and the waiting list behind it. Call these with the tournament locked."""

from tournaments.models import Entrant, Tournament
from tournaments.services import history
from tournaments.services.history import Action
from tournaments.services.locking import drop_preview
from tournaments.sights.schedule import Schedule

Status = Entrant.Status


def status_on_entry(tournament: Tournament) -> str:
    """A name that is added once play has begun belongs to someone who has just walked in."""
    return Status.EXPECTED if tournament.check_in and not tournament.rounds.started().exists() else Status.PRESENT


def places_left(tournament: Tournament) -> int | None:
    """None if there is no cap."""
    return None if tournament.cap is None else max(0, tournament.cap - Schedule(tournament).headcount)


def admit_waiting(tournament: Tournament) -> None:
    """In order of registering, until round 1. After that only the director knows who is still in the room."""
    waiting = tournament.entrants.filter(status=Status.WAITING)
    if not waiting.exists() or tournament.rounds.started().exists():
        return
    if admitted := list(waiting[: places_left(tournament)]):
        waiting.filter(pk__lte=admitted[-1].pk).update(status=status_on_entry(tournament))
        drop_preview(tournament)
        history.record(tournament, Action.ADMITTED, None, *admitted)
