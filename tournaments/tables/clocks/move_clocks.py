"""Move clocks for online tournament games.

Each move has so many seconds, and whatever it takes beyond them comes out of its player's bank for the game.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Final

from django.utils import timezone

from games.models import Game
from tournaments.models import MoveClock, Seat, Table, Tournament
from tournaments.tables.clocks.downtime import uncounted_gap
from tournaments.tables.play.league_games import everyone_has_moved

# In a row, after which the bot plays on until the player returns.
MOST_TIMEOUTS: Final = 3
# For picking up a new hand.
_NEW_DEAL_SECONDS: Final = 3


def new_clock(table: Table, seats: Sequence[Seat], absent: Collection[int]) -> MoveClock:
    """Build a table's move clock, already running, without saving it.

    A player in `absent`, who was still away when their last game ended, gets one move's time to show up.
    """
    away = [seat.player_id in absent for seat in seats]
    banks = [0 if each else table.of_tournament.bank_seconds for each in away]
    clock = MoveClock(table=table, banks=banks, timeouts=[(MOST_TIMEOUTS - 1) * each for each in away])
    _advance(clock, table, table.started_game, seats)
    return clock


def clock_at(table: Table) -> MoveClock | None:
    """Return a table's move clock, or None if its moves are not timed."""
    return MoveClock.objects.filter(table=table).first() if table.tournament and table.tournament.move_seconds else None


def update_clock(table: Table, game: Game, seats: Sequence[Seat], present: int | None = None) -> None:
    """Update a table's clock: charge the turn that is over, and start timing the next.

    `present` is a seat whose player has just acted, which clears its count of timeouts.
    """
    clock = clock_at(table)
    if clock is None and _timed_from_now(table, seats):
        # A game that a player started is timed only from here.
        clock = new_clock(table, seats, ())
    if clock is None:
        return
    if present is not None:
        clock.timeouts[present] = 0
    _advance(clock, table, game, seats)
    clock.save()


def _timed_from_now(table: Table, seats: Sequence[Seat]) -> bool:
    """Return whether this is a timed league game or fixture in which every entrant has now moved."""
    if not (table.tournament and table.tournament.move_seconds):
        return False
    return everyone_has_moved([each for each in seats if each.entrant_id]) and (
        table.league or hasattr(table, "fixture")
    )


def _advance(clock: MoveClock, table: Table, game: Game, seats: Sequence[Seat]) -> None:
    turn = None if game.turn is None or seats[game.turn].bot_plays_in(game.deal) else game.turn
    if (clock.seq, clock.seat) != (game.seq, turn):
        if clock.seat is not None and _left(clock) < clock.banks[clock.seat]:
            down = uncounted_gap()
            clock.refresh_from_db(fields=["deadline"])
            clock.banks[clock.seat] = round(min(clock.banks[clock.seat], _left(clock, down)), 1)
        clock.seq, clock.seat, clock.deadline = game.seq, turn, None
        if turn is not None:
            settling = _NEW_DEAL_SECONDS * (game.seq - game.deal_seq == table.contracts_given)
            clock.allowed = (table.of_tournament.move_seconds or 0) + clock.banks[turn] + settling
            clock.deadline = timezone.now() + timedelta(seconds=clock.allowed)


def start_afresh(tournament: Tournament) -> None:
    """Restart each running move clock with its full time, so that time spent discarded is charged to nobody."""
    for clock in MoveClock.objects.filter(table__tournament=tournament).exclude(deadline=None):
        clock.deadline = timezone.now() + timedelta(seconds=clock.allowed)
        clock.save(update_fields=["deadline"])


def _left(clock: MoveClock, down: timedelta = timedelta()) -> float:
    return max((clock.deadline + down - timezone.now()).total_seconds(), 0) if clock.deadline else 0
