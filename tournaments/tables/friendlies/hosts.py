"""Passes a friendly table that is still filling from an absent host to another player."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.common.visitors import Visitor
from tournaments.models import Table
from tournaments.tables.friendlies.selectors import host_due
from tournaments.tables.friendlies.services import lock_lobby
from tournaments.tables.play.table_state import set_fields


@transaction.atomic
def ask_to_host(*, table: Table, visitor: Visitor) -> None:
    """Ask to be host, or become host if such a request has gone unanswered. From the host, it is the answer."""
    mine = visitor.seat_among(lock_lobby(table))
    if mine is None:
        raise PermissionDenied(_("This device does not hold a seat at this table."))
    due = host_due(table)
    if mine.number == table.host or (due and due <= timezone.now()):
        set_fields(table, host=mine.number, host_asked_at=None)
    elif due is None:
        set_fields(table, host_asked_at=timezone.now())
