"""Play at a table: moves, ending a game, and all that follows from new events."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from random import Random

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from engine.moves import read_move
from engine.translation import gettext as _
from games.amendments import effective
from games.event_types import TALLY, LogEntry
from games.models import Game
from games.services import FAIR_SHUFFLE, MoveRefused, Writer, writing
from tournaments.common import history, live
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.stale_ratings import mark_result_stale
from tournaments.common.visitors import Visitor
from tournaments.config.celery import enqueue
from tournaments.models import Account, DailyDeal, Round, Seat, Table
from tournaments.tables.analysis import job_queue
from tournaments.tables.clocks import move_clocks
from tournaments.tables.play.league_games import require_free_to_resume
from tournaments.tables.play.no_shows import forfeit_no_shows
from tournaments.tables.play.resuming import may_go_on
from tournaments.tables.play.selectors import TableDetail, build_table_detail, seats_at
from tournaments.tables.play.table_state import refresh, set_verdict
from tournaments.tables.seats.handovers import open_seat

_TOO_EARLY_OR_LATE = ("stale", "out_of_turn", "game_over", "held", "request_reused")


class _SeatElsewhere(Conflict):
    """The move came from one of the player's devices that does not hold their seat."""


def make_move(
    *, table: Table, visitor: Visitor, move: str, seen_seq: int, request_id: str = ""
) -> tuple[TableDetail, bool]:
    """Make the visitor's move. Return their new view of the table, and whether the move is new, not a repeat."""
    try:
        return _make_move(table, visitor, move, seen_seq, request_id)
    except (PermissionDenied, _SeatElsewhere):
        # In a transaction of its own: even a refused move tells something of the hand, so the device keeps the seat.
        if not open_seat(table=table, visitor=visitor):
            raise
    return _make_move(table, visitor, move, seen_seq, request_id)


def _make_move(table: Table, visitor: Visitor, move: str, seen_seq: int, request_id: str) -> tuple[TableDetail, bool]:
    with playing(table, by=visitor) as (writer, seats):
        seat = visitor.seat_among(seats)
        if seat is None:
            raise PermissionDenied(_("This device does not hold a seat at this table."))
        if writer.game.has_hands and not visitor.holds(seat.device):
            raise _SeatElsewhere(_("Your seat is not on this device. Choose “Play here” first."), code="withheld")
        if seat.withheld_in(writer.game.deal) and not writer.state.over:
            raise Conflict(_("This device has not been given the deal in progress."), code="withheld")
        if seat.bot and not writer.state.over:
            raise Conflict(_("The bot is playing your seat. Take it back first."), code="bot_plays")
        try:
            stored = writer.move(seat=seat.number, move=read_move(move), seen_seq=seen_seq, request_id=request_id)
        except MoveRefused as error:
            kind = Conflict if error.code in _TOO_EARLY_OR_LATE else Refused
            raise kind(str(error), code=error.code) from None
        if stored and (seat.player_id or seat.label) and visitor.device not in seat.movers:
            seat.movers.append(visitor.device)
            seat.save(update_fields=["movers"])
    return build_table_detail(visitor, table, writer.game, writer.state, seats), stored


def play_out(*, table: Table, rng: Random = FAIR_SHUFFLE) -> None:
    """Have the bot play every seat to the end of the game, for the demo and simulations.

    In duplicate it plays only to the end of the deal.
    """
    with playing(table, rng, simulated=True) as (writer, _):
        while not (writer.state.over or writer.state.sealed):
            writer.bot_move()


def end_table(*, table: Table, by: Account | None) -> None:
    """End a table's game early. The finished deals stand as the result."""
    with playing(table) as (writer, seats):
        if writer.state.over:
            raise Conflict(_("This table has already finished."), code="game_over")
        end_game(table, writer, seats, by)


def end_game(table: Table, writer: Writer, seats: Sequence[Seat], by: Account | None) -> None:
    """End a game early through an open writer, and record that in the tournament's history.

    It refuses a knockout game if no deal counts yet and forfeits do not decide who goes on.
    """
    if table.round and table.match is not None and not writer.game.deals_counted:
        gone = {seats[seat].entrant_id for seat in (*writer.game.forfeited, *writer.state.forfeited)}
        if len({seat.entrant_id for seat in seats} - gone - {None}) > table.round.stage.bracket[table.match].advance:
            raise Conflict(
                _("No deal has finished, so nothing would decide who goes on. Play on, or take the start back.")
                if table.round.stage.fixtures
                else _("No deal has finished, so nothing would decide who goes on. Play on, or withdraw the round.")
            )
    if not writer.state.ending:
        writer.end()
        history.record(table.tournament, Action.TABLE_ENDED, by, table=table)


def get_seat(seats: Sequence[Seat], number: int) -> Seat:
    """Return the seat with this number, or raise Refused if the table has none."""
    if not 0 <= number < len(seats):
        raise Refused(_("This table has seats 0 to {last}.").format(last=len(seats) - 1))
    return seats[number]


def call_next(table: Table, game: Game, seats: Sequence[Seat], pauses: float = 1, present: int | None = None) -> None:
    """Start the clock of whoever is to move, or queue their bot's move.

    `present` is a seat whose player has just acted.
    """
    move_clocks.update_clock(table, game, seats, present)
    call_worker(table, game, seats, pauses)


def call_worker(table: Table, game: Game, seats: Sequence[Seat], pauses: float = 1) -> None:
    """Queue a task if the next step at this table is a bot's move, or the end of a duplicate deal."""
    if table.duplicate and table.round_id and (game.sealed or game.finished_at):
        enqueue("finish_duplicate_deal", table.round_id)
    elif game.turn is not None and seats[game.turn].bot_plays_in(game.deal):
        followed = not all(seat.bot_plays_in(game.deal) for seat in seats)
        enqueue("bot_move", table.pk, game.seq, delay=settings.BOT_PAUSE * pauses if followed else 0)


@contextmanager
def playing(
    table: Table, rng: Random = FAIR_SHUFFLE, by: Visitor | None = None, simulated: bool = False
) -> Iterator[tuple[Writer, list[Seat]]]:
    """Lock a table's game and yield its writer and seats. On exit, save the new events and act on them.

    Everything that follows from new events happens here, in their transaction: clocks, bots' turns, live updates,
    forfeits for making no move, marking ratings stale, and queuing a finished game for analysis.
    """
    if table.tournament and table.tournament.discarded_at:
        raise Conflict(_("This tournament has been discarded."))
    with writing(table.started_game_id, rng) as writer:
        game, seats = writer.game, seats_at(table)
        seq, deal_seq, deals_finished, finished_at = game.seq, game.deal_seq, game.deals_finished, game.finished_at
        writer.between_deals = lambda __: go_on(table, writer)
        writer.sealing = table.duplicate
        yield writer, seats
        if finished_at and writer.state.target is not None and not (writer.state.over or writer.state.open):
            require_free_to_resume(table, seats)
            _reopen(table, writer)
        writer.save()
        if game.seq == seq:
            return
        if table.tournament and game.finished_at and not (finished_at or simulated):
            forfeit_no_shows(table, writer, seats)
        live.notify(table, game.seq)
        new_deal = game.deals_finished > deals_finished
        if new_deal or game.deal_seq != deal_seq:
            _drop_handovers(seats)
        mover = by and by.seat_among(seats)
        # The last trick and the deal's points need time to be read.
        call_next(table, game, seats, pauses=4 if new_deal else 1, present=mover.number if mover else None)
        if table.round_id and new_deal:
            live.notify(Round(pk=table.round_id))
        if table.daily_id and new_deal:
            live.notify(DailyDeal(pk=table.daily_id))
        mark_result_stale(table, finished_at or game.finished_at)
        if table.tournament and (finished_at or game.finished_at):
            live.notify(table.tournament)
        if game.finished_at and not finished_at:
            job_queue.add_finished_game(table)
        if game.finished_at and not finished_at and _needs_confirming(table, game):
            # A league counts only what is confirmed, and an organizer's own sheet needs nobody's word.
            vouched = table.league and not table.writers.at_the_table().exists()
            set_verdict(table, Table.Confirmation.CONFIRMED if vouched else Table.Confirmation.UNCONFIRMED)


def _needs_confirming(table: Table, game: Game) -> bool:
    """Whether a game that has just finished was scored by hand, for a tournament or a club."""
    if table.kind == Table.Kind.KITCHEN:
        return bool(table.club_id and game.deals_counted)
    return bool(table.tournament) and not game.totals_only and game.events.filter(type=TALLY).exists()


def _reopen(table: Table, writer: Writer) -> None:
    """Play on after a correction has left everyone short of the target score, unless the tournament has moved on."""
    if table.tournament and not may_go_on(table):
        raise Conflict(
            _(
                "That would leave everyone short of the target score. The game cannot go on, "
                "because a later round has started or the results are published."
            )
        )
    set_verdict(table, "")
    go_on(table, writer)


def go_on(table: Table, writer: Writer, finished_at: datetime | None = None) -> None:
    """After a deal, deal the next unless the table has real cards. A deal of the day, or a game told to stop, ends."""
    refresh(table)
    may_stop = writer.state.variant.may_stop_before(writer.state.next_plan())
    if table.daily_id or (table.stop_at and table.stop_at <= (finished_at or timezone.now()) and may_stop):
        writer.end()
    elif not table.real_cards:
        writer.deal_next()
        if table.duplicate:
            writer.take_next_contract()


def last_move_by_a_person(writer: Writer) -> LogEntry | None:
    """Return the latest move in the open deal that a person made and that has not been taken back, if any."""
    by_bot = set(writer.game.events.filter(deal=writer.game.deal, by_bot=True).values_list("seq", flat=True))
    moves = [each for each in effective(writer.entries()) if each.move and each.deal > writer.game.deals_finished]
    return next((each for each in reversed(moves) if each.seq not in by_bot), None) if writer.state.open else None


def _drop_handovers(seats: Sequence[Seat]) -> None:
    """Detach the seats' handovers, which ended with their deal.

    Left in place, each would cost every later move a query.
    """
    for seat in seats:
        if seat.handover_id:
            seat.handover = None
            seat.save(update_fields=["handover"])
