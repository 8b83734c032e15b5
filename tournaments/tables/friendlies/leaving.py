"""Leaving an online friendly, and ending a rated one.

A rated game is either played to its end, by people or by the bot in their places, or ended by all of its players.
So a loser cannot escape it, and a leader cannot cut it short.
"""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.common import limits, live
from tournaments.common.errors import Conflict, Refused
from tournaments.common.visitors import Visitor
from tournaments.models import Seat, Table
from tournaments.tables.friendlies import services
from tournaments.tables.play import bots
from tournaments.tables.play import services as play_services
from tournaments.tables.play.selectors import seats_at


@transaction.atomic
def leave(*, table: Table, visitor: Visitor) -> None:
    """Give up the visitor's seat: before the deal to whoever comes, and after it to the bot."""
    if table.game_id is None:
        return services.stand_up(table=table, visitor=visitor)
    mine = visitor.seat_among(seats_at(table))
    if mine is None:
        raise PermissionDenied(_("This device does not hold a seat at this table."))
    bots.set_bot(table=table, number=mine.number, visitor=visitor, bot=True)


def vote_to_end(*, table: Table, visitor: Visitor, agree: bool) -> None:
    """Record whether the visitor agrees to end a rated game, and end it once every player has.

    Agreement lasts only for the deal being played, as the scores then change. One refusal clears it for everyone.
    """
    with play_services.playing(table) as (writer, seats):
        mine = visitor.seat_among(seats)
        if mine is None:
            raise PermissionDenied(_("This device does not hold a seat at this table."))
        if not table.hostless:
            raise Refused(_("Only a rated online game is ended by agreement. The host can end this one."))
        if writer.state.over:
            raise Conflict(_("This table has already finished."), code="game_over")
        for seat in [mine] if agree else seats:
            seat.would_end_in = writer.game.deal if agree else None
            seat.save(update_fields=["would_end_in"])
        live.notify(table)
        if all(seat.would_end_in == writer.game.deal for seat in seats):
            writer.end()


def abandoned_tables() -> QuerySet[Table]:
    """Return the rated online friendlies in which nobody has moved for `ABANDONED_HOURS`."""
    long_ago = timezone.now() - timedelta(hours=limits.ABANDONED_HOURS)
    return Table.objects.friendly().playing().filter(rated=True, real_cards=False, game__moved_at__lt=long_ago)


def finish_abandoned(*, table: Table) -> None:
    """Hand every seat of an abandoned game to the bot. Do nothing if someone has moved meanwhile."""
    with play_services.playing(table) as (writer, seats):
        if abandoned_tables().filter(pk=table.pk).exists():
            for seat in seats:
                seat.bot = True
            Seat.objects.bulk_update(seats, ["bot"])
            writer.bot_move(timeout=True)
