"""Running the room: real cards or online, the clock, calls and announcements."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import kinds
from games.services import lock as lock_game
from tournaments import access, limits
from tournaments.errors import Conflict, Refused
from tournaments.models import Account, Round, Table, Tournament
from tournaments.names import clean_note
from tournaments.services import history, play
from tournaments.services.history import Action
from tournaments.services.locking import lock, lock_open
from tournaments.sights.table import seats_at
from tournaments.site import live
from tournaments.visitors import Visitor


@transaction.atomic
def set_real_cards(*, table: Table, by: Account | None, real_cards: bool) -> None:
    """An online deal in which someone has moved is played out first."""
    _lock(table)
    if real_cards == table.real_cards:
        return
    if real_cards and table.seats.filter(bot=True).exists():
        raise Conflict("The bot cannot hold real cards. Give its seat to a person first.")
    if table.game_id is None:
        play.set_fields(table, real_cards=real_cards)
        # The history cannot refer to a table that a new draw would delete.
        history.record(table.tournament, Action.CHANGED, by, settings=["real cards at a table"])
        return
    with play.playing(table) as (writer, _):
        _require_playing(table)
        play.set_fields(table, real_cards=real_cards, draft=None)
        if real_cards and writer.progress.open and not play.last_move_by_a_person(writer):
            writer.amend(kinds.GATHERED)
        elif not (real_cards or writer.progress.open):
            writer.deal_next(keep_first=False)
    history.record(table.tournament, Action.REAL_CARDS if real_cards else Action.ONLINE, by, table=table)


@transaction.atomic
def set_clock(*, tournament: Tournament, by: Account | None, minutes: int | None, more: bool = False) -> None:
    """So many minutes from now, or so many `more`; None takes the clock away. Tables keep their extra time."""
    lock_open(tournament)
    round = _latest_round(tournament)
    if minutes is None:
        round.ends_at = None
        round.tables.update(ends_at=None)
    elif round.ends_at is None:
        round.ends_at = timezone.now() + _span(minutes, more=False)
        round.tables.update(ends_at=round.ends_at)
    else:
        shift = _span(minutes, more) + (timedelta() if more else timezone.now() - round.ends_at)
        round.ends_at += shift
        round.tables.update(ends_at=F("ends_at") + shift)
    round.save(update_fields=["ends_at"])
    history.record(tournament, Action.CLOCK_SET, by, number=round.number)
    _tell_tables(tournament)


@transaction.atomic
def add_time(*, table: Table, by: Account | None, minutes: int) -> None:
    _lock(table)
    if table.ends_at is None:
        raise Conflict("The round has no clock. Start it first.")
    play.set_fields(table, ends_at=table.ends_at + _span(minutes, more=True))
    history.record(table.tournament, Action.EXTRA_TIME, by, table=table)


@transaction.atomic
def set_stopping(*, table: Table, by: Account | None, stopping: bool) -> None:
    """The game ends with the deal, or in Trix the Kingdom, that is being played."""
    _lock(table)
    _require_playing(table)
    if stopping != bool(table.stop_at):
        play.set_fields(table, stop_at=timezone.now() if stopping else None)
        history.record(table.tournament, Action.STOPPING if stopping else Action.PLAYING_ON, by, table=table)


@transaction.atomic
def stop_round(*, tournament: Tournament, by: Account | None) -> None:
    """At every table, apart from those that still have extra time."""
    lock_open(tournament)
    round, now = _latest_round(tournament), timezone.now()
    tables = round.tables.playing().filter(stop_at=None)
    if round.ends_at:
        tables = tables.filter(ends_at__lte=max(now, round.ends_at))
    if tables.update(stop_at=now):
        history.record(tournament, Action.ALL_STOPPING, by, number=round.number)
        _tell_tables(tournament)


@transaction.atomic
def call_director(*, table: Table, visitor: Visitor, calling: bool) -> None:
    """A player calls, or thinks better of it. A director answers."""
    lock_game(table.started_game_id)
    play.refresh(table)
    directs = access.directs(visitor, table)
    if not (visitor.seat_among(seats_at(table)) or (directs and not calling)):
        raise PermissionDenied("Only this table’s players can call the director.")
    if calling != bool(table.called_at):
        play.set_fields(table, called_at=timezone.now() if calling else None)
        live.notify(table.of_tournament)
        if directs and not calling:
            history.record(table.tournament, Action.CALL_ANSWERED, visitor.account, table=table)


@transaction.atomic
def announce(*, tournament: Tournament, by: Account | None, text: str) -> None:
    """It replaces the one before. Empty text takes it down."""
    lock(tournament)
    text = clean_note(text, "text")
    if text != tournament.announcement:
        tournament.announcement = text
        tournament.save(update_fields=["announcement"])
        history.record(tournament, Action.ANNOUNCED, by)
        _tell_tables(tournament)


def _lock(table: Table) -> None:
    lock_open(table.of_tournament)
    if not Table.objects.filter(pk=table.pk).exists():
        raise Conflict("Someone has changed this round’s draw. Look at the new preview first.")
    table.refresh_from_db(fields=["game"])
    if table.game_id:
        lock_game(table.game_id)
    play.refresh(table)


def _require_playing(table: Table) -> None:
    if not Table.objects.playing().filter(pk=table.pk).exists():
        raise Conflict("This table is not playing.", code="game_over")


def _latest_round(tournament: Tournament) -> Round:
    round = tournament.rounds.started().last()
    if round is None:
        raise Conflict("No round has started yet.")
    return round


def _span(minutes: int, more: bool) -> timedelta:
    if not 1 <= (abs(minutes) if more else minutes) <= limits.ROUND_MINUTES:
        raise Refused(f"Give 1 to {limits.ROUND_MINUTES:,} minutes.", field="minutes")
    return timedelta(minutes=minutes)


def _tell_tables(tournament: Tournament) -> None:
    for table in tournament.tables.filter(round=tournament.rounds.started().last()).only("pk", "tournament"):
        live.notify(table)
