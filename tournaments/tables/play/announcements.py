"""Calls to the organizer, and announcements to the room."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from engine.translation import gettext as _
from games.services import lock_game
from tournaments.clubs import access
from tournaments.common import history, limits, live
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.common.locking import lock_tournament
from tournaments.common.names import clean_note
from tournaments.common.visitors import Visitor
from tournaments.models import Account, Seat, Table, Tournament
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import refresh, set_fields, tell_club
from tournaments.tables.scorepad import codes


@transaction.atomic
def call_organizer(*, table: Table, visitor: Visitor, calling: bool, late_deal: int | None = None) -> None:
    """Call the organizer to a table, or clear the call if `calling` is false.

    A player can make or cancel a call, and the table's code can make one. An organizer can clear it, which is
    recorded as answering it. `late_deal` is a deal that made the call, by arriving after the game was ended.
    """
    lock_game(table.started_game_id)
    refresh(table)
    manages_table, mine = access.manages_table(visitor, table), visitor.seat_among(seats_at(table))
    if not (mine or (codes.writes(visitor, table) if calling else manages_table)):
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
    if calling and table.tournament:
        _record_reason(table, mine, late_deal)


def _record_reason(table: Table, mine: Seat | None, late_deal: int | None) -> None:
    """Put why the table is calling in the history, once for each call, for the desk to read."""
    action = Action.DEAL_AFTER_END if late_deal else Action.CALLED if mine else Action.CALLED_BY_CODE
    player = mine.player if mine and not late_deal else None
    actions = (Action.CALLED, Action.CALLED_BY_CODE, Action.DEAL_AFTER_END)
    earlier = table.of_tournament.history.filter(table=table, action__in=actions)
    said = earlier.filter(at__gte=table.called_at, action=action).values_list("people", "number")
    if ([[player.pk]] if player else [], late_deal) not in list(said) and earlier.count() < limits.CALL_REASONS:
        history.record(table.tournament, action, None, player, table=table, number=late_deal)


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
