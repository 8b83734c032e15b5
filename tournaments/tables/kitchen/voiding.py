"""Voids a club game outside any tournament, and undoes that."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.errors import Conflict, Refused
from tournaments.common.locking import lock_club
from tournaments.common.stale_ratings import mark_result_stale
from tournaments.common.visitors import Visitor
from tournaments.models import Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.table_state import refresh, set_fields, tell_club


@transaction.atomic
def set_void(*, table: Table, visitor: Visitor, void: bool) -> None:
    """Void a game, so that it counts nowhere, or let it count again. Voiding ends a game that is still on.

    Its log and its confirmation are kept, so undoing it brings back the same result.
    """
    if table.club_id is None or table.kind == Table.Kind.IMPORTED:
        raise Refused(_("Only a club’s own games, outside tournaments, can be voided."))
    if not access.organizes(visitor, table.club_id):
        raise PermissionDenied(_("Only this club’s organizers can do that."))
    lock_club(table.club_id)
    with play_services.playing(table) as (writer, seats):
        refresh(table)
        if void == bool(table.voided_at):
            return
        members = [seat.player_id for seat in seats if seat.player_id]
        if not void and len(set(members)) < len(members):
            raise Conflict(_("Two of its players have since been merged into one person, so it cannot count again."))
        if void and not writer.state.over:
            # Or an organizer who is ahead in a rated friendly could end it by voiding it and undoing that.
            access.require_table_manager(visitor, table)
            play_services.end_game(table, writer, seats, visitor.account)
        set_fields(table, voided_at=timezone.now() if void else None)
        mark_result_stale(table, writer.game.finished_at)
        tell_club(table)
