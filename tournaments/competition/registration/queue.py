"""The queue for a tournament's places: its waiting list, and the registrations that wait for approval."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import Q
from django.db.models.functions import Coalesce

from tournaments.common.names import name_key
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Application, Entrant, Tournament

Status = Entrant.Status


class Queue:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def free(self) -> int | None:
        """How many places no entrant has, including the held ones. None if there is no cap."""
        cap = self.tournament.cap
        return None if cap is None else max(0, cap - Schedule(self.tournament).headcount)

    @cached_property
    def everyone(self) -> list[Entrant | Application]:
        """All who want a place, in order of registering."""
        found: list[Entrant | Application] = [*self.tournament.entrants.filter(status=Status.WAITING)]
        return sorted([*found, *self._applications()], key=lambda each: each.registered_at)

    @property
    def first(self) -> list[Entrant | Application]:
        """Those for whom there is a place. An application among them holds it until it is answered."""
        return self.everyone[: self.free]

    @cached_property
    def held(self) -> set[Application]:
        return {each for each in self.first if isinstance(each, Application)}

    @cached_property
    def positions(self) -> dict[Entrant | Application, int]:
        """The waiting list in its order, from 1."""
        return {
            each: number for number, each in enumerate((each for each in self.everyone if each not in self.held), 1)
        }

    def numbered(self, entrants: Iterable[Entrant]) -> list[Entrant]:
        """Gives each its position as `queue`, which is None unless it is waiting."""
        found = list(entrants)
        for entrant in found:
            entrant.queue = self.positions.get(entrant) if entrant.status == Status.WAITING else None  # type: ignore[attr-defined]
        return found

    @property
    def places_left(self) -> int | None:
        """For someone who registers now. None if there is no cap."""
        return None if self.free is None else 0 if self.positions else self.free - len(self.held)

    def _applications(self) -> list[Application]:
        """Those that need a place: not for someone who is entered already, nor a second in one name."""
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
