"""One change to a tournament at a time, and only while it can take one."""

from tournaments.errors import Conflict
from tournaments.models import Tournament


def lock(tournament: Tournament) -> None:
    # A stronger lock would block a table's adding to the history, while that table's game is locked.
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))


def lock_open(tournament: Tournament) -> None:
    lock(tournament)
    require_open(tournament)


def require_open(tournament: Tournament) -> None:
    if tournament.discarded_at:
        raise Conflict("This tournament has been discarded. Restore it first.")
    if tournament.published_at:
        raise Conflict("This tournament is over: its final standings are published. Reopen it first.")


def require_round_over(tournament: Tournament) -> None:
    table = tournament.tables.playing().first()
    if table:
        raise Conflict(f"Table {table.number} is still playing. Wait for it, or end it.")
    if table := tournament.tables.unconfirmed().first():
        raise Conflict(f"The result at table {table.number} is {table.verdict}. Confirm it first.", code="unconfirmed")


def drop_preview(tournament: Tournament) -> None:
    """For any change that would give a different draw."""
    tournament.rounds.preview().delete()
