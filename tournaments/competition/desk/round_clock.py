"""Services for the round's clock, extra time, and calling the last deal."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.common import history, limits
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import latest_round, lock_open
from tournaments.models import Account, Table, Tournament
from tournaments.tables.play.announcements import tell_tables
from tournaments.tables.play.table_state import lock_table, require_playing, set_fields


@transaction.atomic
def set_clock(*, tournament: Tournament, by: Account | None, minutes: int | None, more: bool = False) -> None:
    """Set the latest round's clock to end `minutes` from now, or with `more`, move its end by `minutes`.

    None removes the clock. Otherwise tables keep their extra time.
    """
    lock_open(tournament)
    round = latest_round(tournament)
    if round.stage.plan.league:
        raise Conflict(_("A league has no rounds. Its players start their own games."))
    if round.stage.fixtures:
        raise Conflict(_("Fixtures are played at different times, so their rounds have no clock."))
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
    tell_tables(tournament)


@transaction.atomic
def add_time(*, table: Table, by: Account | None, minutes: int) -> None:
    """Give one table extra minutes, or take some away if `minutes` is negative."""
    lock_table(table)
    if table.ends_at is None:
        raise Conflict(_("The round has no clock. Start it first."))
    set_fields(table, ends_at=table.ends_at + _span(minutes, more=True))
    history.record(table.tournament, Action.EXTRA_TIME, by, table=table)


@transaction.atomic
def set_stopping(*, table: Table, by: Account | None, stopping: bool) -> None:
    """Call the last deal at a table, or cancel that call.

    The game then ends with the deal, or in Trix the Kingdom, that is being played.
    """
    lock_table(table)
    require_playing(table)
    overdue = table.ends_at and table.ends_at <= timezone.now()
    if not stopping and overdue and table.of_tournament.break_seconds is not None:
        raise Conflict(_("Its time is up, so the last deal would be called again at once. Give it extra time first."))
    if stopping != bool(table.stop_at):
        set_fields(table, stop_at=timezone.now() if stopping else None)
        history.record(table.tournament, Action.STOPPING if stopping else Action.PLAYING_ON, by, table=table)


@transaction.atomic
def stop_round(*, tournament: Tournament, by: Account | None) -> None:
    """Call the last deal at every table of the latest round, apart from those that still have extra time."""
    lock_open(tournament)
    round, now = latest_round(tournament), timezone.now()
    tables = tournament.tables.playing().filter(stop_at=None)
    if round.stage.fixtures and by is None:
        # Each match has a clock of its own.
        tables = tables.filter(ends_at__lte=now)
    elif round.ends_at:
        tables = tables.filter(ends_at__lte=max(now, round.ends_at))
    if tables.update(stop_at=now):
        history.record(tournament, Action.ALL_STOPPING, by, number=round.number)
        tell_tables(tournament)


def _span(minutes: int, more: bool) -> timedelta:
    if not 1 <= (abs(minutes) if more else minutes) <= limits.ROUND_MINUTES:
        raise Refused(
            ngettext("Give 1 to {count:,} minute.", "Give 1 to {count:,} minutes.", limits.ROUND_MINUTES).format(
                count=limits.ROUND_MINUTES
            ),
            field="minutes",
        )
    return timedelta(minutes=minutes)
