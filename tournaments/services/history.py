from tournaments.models import Account, HistoryEntry, Player, Table, Tournament
from tournaments.site import live

Action = HistoryEntry.Action


def record(
    tournament: Tournament | None,
    action: Action,
    by: Account | None = None,
    *,
    player: Player | None = None,
    table: Table | None = None,
    number: int | None = None,
) -> None:
    """Also refreshes the tournament's open pages. A table outside any tournament keeps no history."""
    if tournament is not None:
        HistoryEntry.objects.create(
            tournament=tournament, action=action, by=by, player=player, table=table, number=number
        )
        live.notify(tournament)
