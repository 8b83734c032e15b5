"""Whether a tournament has moved on so far that one of its finished games cannot be taken up again."""

from django.db.models import Q

from tournaments.models import Seat, Table


def may_go_on(table: Table) -> bool:
    """Return whether the table is in no tournament, or in the latest round of one that is not published.

    A fixture may be in any round of the latest stage, unless one of its sides is playing or has gone on from it.
    """
    if (tournament := table.tournament) is None:
        return True
    latest = tournament.rounds.started().select_related("stage").last()
    if tournament.published_at or not (latest and table.round) or table.round.withdrawn_at:
        return False
    if not latest.stage.fixtures or latest.stage_id != table.round.stage_id:
        return table.round == latest
    others = tournament.tables.standing().exclude(pk=table.pk)
    later = Q(round__number__gt=table.round.number, match__isnull=False)
    sides = table.seats.exclude(entrant=None).values("entrant")
    return not Seat.objects.filter(
        entrant__in=sides, table__in=others.filter(later | Q(game__finished_at=None))
    ).exists()
