"""Row locks on a club, and checks that a tournament can be changed.

A club takes one change at a time, apart from play. On PostgreSQL, locks are taken in this order: club, player, game,
and then whatever belongs to the game.
"""

from engine.translation import gettext as _
from tournaments.common.errors import Conflict
from tournaments.models import Club, Round, Table, Tournament


def lock_club(club_id: int) -> None:
    """Lock a club's row until the transaction ends."""
    # A stronger lock would block a table's adding rows that refer to it, while that table's game is locked.
    list(Club.objects.select_for_update(no_key=True).filter(pk=club_id).values_list("pk"))


def lock_tournament(tournament: Tournament) -> None:
    """Lock the tournament's club, and reload the tournament from the database."""
    lock_club(tournament.club_id)
    tournament.refresh_from_db()


def lock_open(tournament: Tournament) -> None:
    """Lock and reload a tournament, and raise `Conflict` if it is discarded or published."""
    lock_tournament(tournament)
    require_open(tournament)


def require_open(tournament: Tournament) -> None:
    """Raise `Conflict` if the tournament is discarded, or its final standings are published."""
    if tournament.discarded_at:
        raise Conflict(_("This tournament has been discarded. Restore it first."))
    if tournament.published_at:
        raise Conflict(_("This tournament is over: its final standings are published. Reopen it first."))


def require_round_over(tournament: Tournament) -> None:
    """Raise `Conflict` if any table is still playing, or has an unconfirmed or disputed result."""
    table = tournament.tables.playing().first()
    if table and _played_any_time(table):
        raise Conflict(_("{table}: it is still being played. Wait for it, or end it.").format(table=table.title))
    if table:
        raise Conflict(_("Table {number} is still playing. Wait for it, or end it.").format(number=table.number))
    if table := tournament.tables.unconfirmed().first():
        if _played_any_time(table):
            cause = _("{table}: the result is not confirmed. Confirm it first.").format(table=table.title)
            raise Conflict(cause, code="unconfirmed")
        cause = (
            _("The result at table {number} is disputed. Confirm it first.").format(number=table.number)
            if table.verdict == Table.Confirmation.DISPUTED
            else _("The result at table {number} is unconfirmed. Confirm it first.").format(number=table.number)
        )
        raise Conflict(cause, code="unconfirmed")


def pause_schedule(tournament: Tournament) -> None:
    """Pause a tournament that runs by itself, so that it does not at once redo what its organizer has undone."""
    if (tournament.break_seconds if tournament.rounds.started().exists() else tournament.starts_at) is not None:
        tournament.paused = True
        tournament.save(update_fields=["paused"])


def latest_round(tournament: Tournament) -> Round:
    """Return the last round that has started, or raise `Conflict`."""
    round = tournament.rounds.started().last()
    if round is None:
        raise Conflict(_("No round has started yet."))
    return round


def _played_any_time(table: Table) -> bool:
    """Return whether it is a league's or a fixture's table, which its number alone does not identify."""
    return bool(table.league or (table.round and table.round.stage.fixtures))
