"""Has the quick bot move for a player whose time has run out."""

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.common import history
from tournaments.common.history import Action
from tournaments.models import MoveClock, Table
from tournaments.tables.clocks.move_clocks import MOST_TIMEOUTS
from tournaments.tables.play import services as play_services


def running_clocks() -> QuerySet[MoveClock]:
    return MoveClock.objects.filter(deadline__isnull=False, table__tournament__discarded_at=None)


def time_out(*, table: Table) -> None:
    """Have the bot move for the player whose deadline has passed. Do nothing if the move was made meanwhile.

    After `MOST_TIMEOUTS` in a row, the bot takes over the seat.
    """
    with play_services.playing(table) as (writer, seats):
        clock = running_clocks().filter(table=table, seq=writer.seq, deadline__lte=timezone.now()).first()
        if clock is None or clock.seat is None:
            return
        clock.timeouts[clock.seat] += 1
        clock.save(update_fields=["timeouts"])
        if clock.timeouts[clock.seat] >= MOST_TIMEOUTS:
            seat = seats[clock.seat]
            seat.bot = True
            seat.save(update_fields=["bot"])
            history.record(table.tournament, Action.BOT_SEATED, None, seat.player, table=table)
        writer.bot_move(timeout=True)
