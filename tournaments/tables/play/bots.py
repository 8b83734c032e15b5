"""The bot's turns at a table, and handing it a seat."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from engine.translation import gettext as _
from engine.translation import ngettext
from games import log
from games.models import Game
from games.services import lock_game
from tournaments.clubs import access
from tournaments.common import history, limits, live
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.visitors import Visitor
from tournaments.models import Handover, Seat, Table
from tournaments.tables.analysis import job_queue
from tournaments.tables.daily.moves import daily_move
from tournaments.tables.play.selectors import overdue_seat, seats_at
from tournaments.tables.play.services import call_next, get_seat, playing
from tournaments.tables.play.table_state import refresh


def bot_move(*, table: Table, seq: int, move: str | None = None) -> None:
    """Make the bot's move at a table, or finish the deal if the bot plays every seat.

    It does nothing if the game has moved on from event `seq`, so it is safe to ask twice.
    """
    if table.tournament and table.tournament.discarded_at:
        return
    if table.daily_id:
        # Before the game is locked, since a process's first thought has to load the network.
        move = daily_move(log.load_recent(Game.objects.get(pk=table.started_game_id)).open)
    with playing(table) as (writer, seats):
        deal, turn = writer.game.deal, writer.state.turn
        if writer.seq != seq or turn is None or not seats[turn].bot_plays_in(deal):
            return
        writer.bot_move(move)
        if all(seat.bot_plays_in(deal) for seat in seats):
            while writer.state.finished_count < deal and not writer.state.sealed:
                writer.bot_move()


@transaction.atomic
def set_bot(*, table: Table, number: int, visitor: Visitor, bot: bool) -> None:
    """Hand a seat to the bot, or take it back.

    The table's organizer or host can do either. The seat's player can take it back, and outside a tournament hand it
    over. At a friendly table, any player can hand over a seat that has kept them waiting too long.
    """
    game, seats = lock_game(table.started_game_id), seats_at(table)
    refresh(table)
    seat = get_seat(seats, number)
    if table.daily_id:
        raise PermissionDenied(_("Today’s deal is yours to play to its end. You can leave it and come back."))
    manages_table = access.manages_table(visitor, table)
    own = visitor.sits_in(seat) and not (bot and table.tournament)
    absent = bot and not (own or manages_table) and table.online_friendly and bool(visitor.seat_among(seats))
    if absent and not seat.bot and overdue_seat(table, game) != number:
        raise PermissionDenied(
            ngettext(
                "The bot can play for someone else only once the table has waited {count} minute for their move.",
                "The bot can play for someone else only once the table has waited {count} minutes for their move.",
                limits.ABSENT_MINUTES,
            ).format(count=limits.ABSENT_MINUTES)
        )
    if not (manages_table or own or absent):
        raise PermissionDenied(_("Only this table’s organizers or host can do that."))
    if game.finished_at:
        raise Conflict(_("This table has already finished."), code="game_over")
    if bot and table.real_cards:
        raise Conflict(_("The bot cannot hold real cards. Switch the table to online play first."))
    if not (seat.player or seat.guest):
        raise Refused(_("That seat is the bot’s own."))
    if not manages_table and number in game.forfeited and not seat.left_id:
        raise Conflict(_("You have forfeited this game. Ask the organizer."))
    if bot == seat.bot:
        return
    seat.bot = bot
    seat.save(update_fields=["bot"])
    action = Action.BOT_SEATED if bot else Action.BOT_RELIEVED
    history.record(table.tournament, action, visitor.account if manages_table else None, seat.player, table=table)
    live.notify(table)
    if absent:
        # At once, or a player could hold up the game for ever by taking the seat back before each move.
        bot_move(table=table, seq=game.seq)
    else:
        call_next(table, game, seats, present=None if bot else number)


def overdue_bots() -> list[tuple[int, int]]:
    """Return the table id and sequence number of each bot move whose task seems to have been lost."""
    now, patience = timezone.now(), timedelta(seconds=2 + 4 * settings.BOT_PAUSE)
    # A move lies in the future if the server's clock has been set back.
    late = Q(moved_at__lt=now - patience) | Q(moved_at__gt=now + patience)
    standing_in = Q(handover__state=Handover.State.REFUSED, handover__deal=F("table__game__deal"))
    seats = Seat.objects.filter(
        Q(bot=True) | standing_in,
        table__game__in=Game.objects.filter(late, finished_at=None),
        number=F("table__game__turn"),
        table__tournament__discarded_at=None,
    )
    # Slow work is never lost, since it is looked for each time.
    seats = seats.exclude(pk__in=job_queue.seats_to_move())
    return list(seats.values_list("table", "table__game__seq"))
