"""The queue for a tournament's places: its waiting list, and the registrations that wait for approval."""

from collections.abc import Iterable

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property

from tournaments.common.names import name_key
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Application, Entrant, Tournament

Status = Entrant.Status


class Queue:
    """The waiting entrants and pending applications of a tournament, in the order in which they get places."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def free(self) -> int | None:
        """The number of places that no entrant has, counting those held for applications. None if there is no cap."""
        cap = self.tournament.cap
        return None if cap is None else max(0, cap - Schedule(self.tournament).headcount)

    @cached_property
    def everyone(self) -> list[Entrant | Application]:
        """The waiting entrants and the applications that need a place, in order of registering."""
        found: list[Entrant | Application] = [*self.tournament.entrants.filter(status=Status.WAITING)]
        return sorted([*found, *self._applications()], key=lambda each: each.registered_at)

    @property
    def first(self) -> list[Entrant | Application]:
        """Those at the front of the queue, for whom there is a place.

        An application among them holds its place until it is answered.
        """
        return self.everyone[: self.free]

    @cached_property
    def held(self) -> set[Application]:
        """The applications for which a place is being held."""
        return {each for each in self.first if isinstance(each, Application)}

    @cached_property
    def positions(self) -> dict[Entrant | Application, int]:
        """The position on the waiting list, from 1, of each entrant or application that is on it."""
        return {
            each: number for number, each in enumerate((each for each in self.everyone if each not in self.held), 1)
        }

    def numbered(self, entrants: Iterable[Entrant]) -> list[Entrant]:
        """Set `queue` on each entrant to its position on the waiting list, or None, and return the entrants."""
        found = list(entrants)
        for entrant in found:
            entrant.queue = self.positions.get(entrant) if entrant.status == Status.WAITING else None  # type: ignore[attr-defined]
        return found

    @property
    def places_left(self) -> int | None:
        """The number of places open to someone who registers now. None if there is no cap."""
        return None if self.free is None else 0 if self.positions else self.free - len(self.held)

    def _applications(self) -> list[Application]:
        """Return the applications that need a place.

        That leaves out any for someone who is already entered, and any after the first in one name.
        """
        found = list(self.tournament.applications.order_by("registered_at", "pk"))
        if not found:
            return []
        records = self.tournament.club.players.filter(
            name_key__in={name_key(name) for each in found for name in each.names}
        )
        ids = dict(records.values_list("name_key", Coalesce("merged_into", "pk")))
        entries = self.tournament.entrants.filter(Q(player__in=ids.values()) | Q(partner__in=ids.values()))
        sides = entries.exclude(status=Status.WITHDRAWN).values_list("player", "partner")
        placed: set[int | str] = {player for side in sides for player in side}
        needing = []
        for application in found:
            people = {ids.get(key, key) for key in map(name_key, application.names)}
            if placed.isdisjoint(people):
                placed |= people
                needing.append(application)
        return needing
