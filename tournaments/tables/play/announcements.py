"""Calls to the organizer, and announcements to the room."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from engine.translation import gettext as _
from games.services import lock_game
from tournaments.clubs import access
from tournaments.common import history, live
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.common.locking import lock_tournament
from tournaments.common.names import clean_note
from tournaments.common.visitors import Visitor
from tournaments.models import Account, Table, Tournament
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import refresh, set_fields, tell_club
from tournaments.tables.scorepad import codes


@transaction.atomic
def call_organizer(*, table: Table, visitor: Visitor, calling: bool) -> None:
    """Call the organizer to a table, or clear the call if `calling` is false.

    A player can make or cancel a call, and the table's code can make one. An organizer can clear it, which is
    recorded as answering it.
    """
    lock_game(table.started_game_id)
    refresh(table)
    manages_table = access.manages_table(visitor, table)
    if not (visitor.seat_among(seats_at(table)) or (codes.writes(visitor, table) if calling else manages_table)):
        raise PermissionDenied(_("Only this table’s players can call the organizer."))
    if not (table.tournament_id or table.club_id):
        raise Conflict(_("This game is in no club, so it has no organizer."))
    if calling != bool(table.called_at):
        set_fields(table, called_at=timezone.now() if calling else None)
        if table.tournament:
            live.notify(table.tournament)
        else:
            tell_club(table)
        if manages_table and not calling:
            history.record(table.tournament, Action.CALL_ANSWERED, visitor.account, table=table)


@transaction.atomic
def announce(*, tournament: Tournament, by: Account | None, text: str) -> None:
    """Set a tournament's announcement, replacing the one before. Empty text takes it down."""
    lock_tournament(tournament)
    text = clean_note(text, "text")
    if text != tournament.announcement:
        tournament.announcement = text
        tournament.save(update_fields=["announcement"])
        history.record(tournament, Action.ANNOUNCED, by)
        tell_tables(tournament)


def tell_tables(tournament: Tournament) -> None:
    """Send a live update to every table of the latest started round, or to a league's or fixtures' running games."""
    latest = Q(round=tournament.rounds.started().last())
    tables = tournament.tables.filter(latest | Q(fixture__isnull=False, game__finished_at=None))
    for table in tables.exclude(league=True, game__finished_at__isnull=False).only("pk", "tournament"):
        live.notify(table)
