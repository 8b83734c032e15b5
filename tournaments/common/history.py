"""Adding entries to a tournament's history."""

from collections.abc import Iterable, Sequence

from tournaments.common import live
from tournaments.common.snapshots import Snapshot
from tournaments.models import Account, Entrant, HistoryEntry, Player, Table, Tournament

Action = HistoryEntry.Action


def record(
    tournament: Tournament | None,
    action: Action,
    by: Account | None = None,
    *people: Entrant | Player | Sequence[int] | None,
    table: Table | None = None,
    number: int | None = None,
    settings: Iterable[str] = (),
    values: Snapshot | None = None,
) -> None:
    """Adds to a tournament's history, and refreshes its open pages. A table outside any tournament keeps none.

    A change to anything that decides a place must give its `values`, or `verify` will report it."""
    if tournament is not None:
        sides = [
            each.player_ids if isinstance(each, Entrant) else [each.pk] if isinstance(each, Player) else list(each)
            for each in people
            if each is not None
        ]
        HistoryEntry.objects.create(
            tournament=tournament,
            action=action,
            by=by,
            people=sides,
            table=table,
            number=number,
            settings=[*settings],
            values=values,
        )
        live.notify(tournament)
