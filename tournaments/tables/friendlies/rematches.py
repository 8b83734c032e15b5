"""Rematches: the same table again, after a game outside any tournament."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs import access, quotas
from tournaments.clubs.hosting import trials
from tournaments.common import live
from tournaments.common.errors import Conflict, Refused
from tournaments.common.former_members import stored_form
from tournaments.common.locking import lock_club
from tournaments.common.visitors import Visitor
from tournaments.models import Seat, Table
from tournaments.tables.friendlies import services
from tournaments.tables.friendlies.practice import start_practice
from tournaments.tables.kitchen.services import keep_score
from tournaments.tables.play.outcome import may_be_rated, rematch_of
from tournaments.tables.play.selectors import seats_at


@transaction.atomic
def rematch(*, table: Table, visitor: Visitor, by: quotas.Requester) -> Table:
    """Seat the visitor in a finished game's rematch, and return its table. The first to ask makes it.

    Online, it is dealt once everyone has asked. With real cards it starts at once, as its result must be confirmed.
    """
    if table.club_id:
        lock_club(table.club_id)
    list(Table.objects.select_for_update(no_key=True).filter(pk=table.pk).values_list("pk"))
    seats = seats_at(table)
    mine = visitor.seat_among(seats)
    if mine is None and not (table.kind == Table.Kind.KITCHEN and access.manages_table(visitor, table)):
        raise PermissionDenied(_("Only this table’s players can ask for a rematch."))
    if table.tournament:
        raise Refused(_("A tournament’s game has no rematch."))
    if table.daily_id:
        raise Refused(_("Today’s deal is played only once. There is a new one tomorrow."))
    if not table.started_game.finished_at:
        raise Conflict(_("Finish this game first."))
    again = rematch_of(table)
    if again is None:
        _drop_old_rematch(table)
        again = _new_table(table, seats, visitor, by)
        again.rematch_of = table
        again.save(update_fields=["rematch_of"])
    if mine and again.online_friendly:
        _join(again, mine, visitor)
    live.notify(table)
    return again


def _drop_old_rematch(table: Table) -> None:
    """Make way for a new rematch. One that never filled is closed, as those who agreed to it have long gone."""
    for old in Table.objects.select_for_update().filter(rematch_of=table):
        if old.game_id is None:
            services.close(old)
    Table.objects.filter(rematch_of=table).update(rematch_of=None)


def _new_table(table: Table, seats: Sequence[Seat], visitor: Visitor, by: quotas.Requester) -> Table:
    setup = {"game": table.setup["game"], "options": table.setup["options"]}
    if table.kind == Table.Kind.PRACTICE:
        level = table.setup.get("level", "easy")
        return start_practice(device=visitor.device, table_size=len(seats), level=level, by=by, **setup)
    if table.kind == Table.Kind.KITCHEN:
        players = [
            seat.player.pk if seat.player and not seat.player.erased else stored_form(seat.name) for seat in seats
        ]
        rated = may_be_rated(table) and all(isinstance(each, int) for each in players)
        return keep_score(club=table.club, visitor=visitor, players=players, rated=rated, by=by, rematch=True, **setup)
    quotas.count_rematch(by)
    host = next(seat.number for seat in seats if visitor.sits_in(seat))
    again = Table.objects.create(club=table.club, setup=setup, rated=table.rated, host=host, opened_at=timezone.now())
    trials.require_room(table.club_id, "games")
    people = {seat.number for seat in seats if seat.guest or (seat.player and not seat.player.erased)}
    bots = {seat.number for seat in seats if not (seat.player or seat.guest)}
    Seat.objects.bulk_create(
        Seat(table=again, number=seat.number, bot=seat.number in bots, reserved=seat.number in people) for seat in seats
    )
    return again


def _join(again: Table, before: Seat, visitor: Visitor) -> None:
    """Seat the visitor where they sat before or, if that seat has gone to someone else, in any that is free."""
    seats = services.lock_seats(again)
    if visitor.seat_among(seats):
        return
    own = [seats[before.number]] if seats[before.number].empty else []
    free = [*own, *(seat for seat in seats if seat.empty and not seat.reserved)]
    if not free:
        raise Conflict(_("Your seat in the rematch has gone to someone else."), code="seat_taken")
    services.sit_down(table=again, number=free[0].number, visitor=visitor, name=before.label)
